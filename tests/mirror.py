"""A loopback web server that can misbehave in the ways that real ones do."""

import gzip
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

REFUSALS = {"busy": 503, "forbidden": 403}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, name = self.server, self.path.lstrip("/")
        server.requests.append(name)
        fault = server.faults.pop(0) if server.faults else None
        if fault in REFUSALS or name not in server.files:
            self.send_response(REFUSALS.get(fault, 404))
            self.send_header("Retry-After", "0" if fault == "forbidden" else "7")
            return self.end_headers()
        start = 0 if fault == "no ranges" else int(self.headers.get("Range", "bytes=0-")[6:-1])
        server.starts.append(start)
        body = gzip.compress(server.files[name]) if fault == "packed" else server.files[name][start:]
        half = body[: len(body) // 2]
        body = {"page": b"<html>Please sign in</html>", "altered": body[::-1], "unannounced cut": half}.get(
            fault, body
        )
        self.send_response(206 if start else 200)
        if fault in ("packed", "called packed"):
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(half if fault in ("cut", "stall") else body)
        if fault == "stall":
            server.closing.wait(30)

    def log_message(self, *_):
        pass


@contextmanager
def serving(files, faults=()):
    """Serve `files` (name -> bytes). Each of the first requests meets the next of `faults`."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.files, server.faults, server.requests, server.starts = files, list(faults), [], []
    server.closing, server.url = threading.Event(), f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield server
    finally:
        server.closing.set()
        server.shutdown()
        server.server_close()
