"""The least that a save can be: Flask under waitress, and one insert as durable as ours."""

import socket
import sys
import threading
from pathlib import Path

import waitress
from flask import Flask, request

from journal.store.connections import connect


def serve(path: Path) -> None:
    path.touch()
    app, writer, database = Flask(__name__), threading.Lock(), connect(path)
    database.execute("CREATE TABLE entry (text)")

    @app.post("/s/<int:number>/entries")
    def save(number: int) -> str:
        with writer:
            database.execute("INSERT INTO entry VALUES (?)", [request.form["text"]])
        return "Saved."

    listener = socket.create_server(("127.0.0.1", 0))
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    waitress.serve(app, sockets=[listener])


if __name__ == "__main__":
    serve(Path(sys.argv[1]))
