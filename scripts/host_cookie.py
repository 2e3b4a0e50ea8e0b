"""Getting into a running journal from a program, as a browser does."""

from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit


def host_cookie(address: str) -> str:
    """Open the address that `journal serve` printed, and return the `Cookie` header to send."""
    parts = urlsplit(address)
    with closing(HTTPConnection(parts.netloc, timeout=120)) as connection:
        connection.request("GET", parts.path)
        return connection.getresponse().getheader("Set-Cookie", "").partition(";")[0]
