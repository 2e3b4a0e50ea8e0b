"""Shadow Journal. The public surface is the command line, the log notation and the JSON files.

Every module in this package is internal; see docs/architecture.md.
"""
