"""A small HTTP server on threads of its own, so that it still answers when the event loop does not."""

import errno
import logging
import socket
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any

from bot.base.errors import UserError

log = logging.getLogger(__name__)

CLIENT_TIMEOUT_S = 5
STOP_POLL_S = 0.2
_REMEDIES = {
    errno.EADDRINUSE: "the port is in use. Stop the program that has it, or choose another monitoring.port",
    errno.EACCES: "this user may not open that port. Choose a monitoring.port above 1023",
}


@dataclass(frozen=True, slots=True)
class HttpResponse:
    status: HTTPStatus
    body: bytes
    content_type: str = "text/plain"


Routes = Mapping[str, Callable[[], HttpResponse]]


@contextmanager
def listen(host: str, port: int, routes: Routes) -> Iterator[None]:
    where = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    try:
        server = _Server(host, port, routes)
    except OSError as error:
        remedy = _REMEDIES.get(error.errno or 0, f"{error.strerror}. Check that monitoring.host is this machine's")
        raise UserError(f"cannot serve metrics and health on {where}: {remedy}.") from None
    with server:
        threading.Thread(target=server.serve_forever, args=[STOP_POLL_S], name="monitoring", daemon=True).start()
        log.info("Serving /health and /metrics at http://%s", where)
        try:
            yield
        finally:
            server.shutdown()


class _Server(ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # there it would let two programs share the port
    request_queue_size = 64

    def __init__(self, host: str, port: int, routes: Routes) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.routes = routes
        super().__init__((host, port), _Handler)

    def handle_error(self, request: Any, client_address: Any) -> None:
        log.exception("A request for metrics or health failed")


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = CLIENT_TIMEOUT_S

    def handle(self) -> None:
        with suppress(ConnectionError):  # a checker that gave up waiting
            super().handle()

    def do_GET(self) -> None:
        route = self.server.routes.get(self.path.partition("?")[0].rstrip("/"))
        page = (
            route()
            if route
            else HttpResponse(HTTPStatus.NOT_FOUND, f"Try {' or '.join(self.server.routes)}\n".encode())
        )
        self.send_response(page.status)
        self.send_header("Content-Type", page.content_type)
        self.send_header("Content-Length", str(len(page.body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(page.body)

    do_HEAD = do_GET

    def log_message(self, format: str, *args: Any) -> None:
        """Silences the access log, which health checks would flood."""
