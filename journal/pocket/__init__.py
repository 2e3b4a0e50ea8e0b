"""The phone edition: the same app, run in the browser by Pyodide. Nothing else imports it."""
