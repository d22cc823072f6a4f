"""A loopback web server that can misbehave in the ways that real ones do."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, name = self.server, self.path.lstrip("/")
        server.requests.append(name)
        fault = server.faults.pop(0) if server.faults else None
        if fault == "busy" or name not in server.files:
            return self.send_error(503 if fault else 404)
        body = server.files[name]
        half = body[: len(body) // 2]
        body = {"page": b"<html>Please sign in</html>", "altered": body[::-1], "unannounced cut": half}.get(
            fault, body
        )
        self.send_response(200)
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
    server.files, server.faults, server.requests = files, list(faults), []
    server.closing, server.url = threading.Event(), f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield server
    finally:
        server.closing.set()
        server.shutdown()
        server.server_close()
