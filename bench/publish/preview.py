"""Serves a built site to this machine alone, as a static host such as GitHub Pages would."""

from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import quote, unquote

from bench.errors import InputError


class _StaticHost(SimpleHTTPRequestHandler):
    def __init__(self, *args: Any, base_path: str, **options: Any) -> None:
        self.base_path = unquote(base_path)
        super().__init__(*args, **options)

    @property
    def asked_path(self) -> str:
        return unquote(self.path.partition("?")[0])

    def send_head(self) -> BytesIO | BinaryIO | None:
        if self.asked_path.startswith(self.base_path):
            return super().send_head()
        if self.asked_path in ("/", self.base_path.rstrip("/")):
            self.send_response(HTTPStatus.FOUND)
            self.send_header("Location", quote(self.base_path))
            self.end_headers()
        else:
            self.send_error(HTTPStatus.NOT_FOUND)
        return None

    def translate_path(self, path: str) -> str:
        return super().translate_path(quote(self.asked_path.removeprefix(self.base_path.rstrip("/"))))

    def list_directory(self, path: object) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        if code != HTTPStatus.NOT_FOUND:
            super().send_error(code, message, explain)
            return
        page = Path(self.directory, "404.html").read_bytes()
        self.send_response(code)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(page)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(page)

    def log_message(self, format: str, *args: object) -> None:
        pass


def preview_server(folder: Path, port: int, base_path: str = "/") -> ThreadingHTTPServer:
    """The site is at `base_path`, which begins and ends with a slash."""
    try:
        return ThreadingHTTPServer(
            ("127.0.0.1", port), partial(_StaticHost, directory=str(folder), base_path=base_path)
        )
    except OSError as error:
        raise InputError(f"port {port} cannot be used ({error.strerror}); choose another with --port") from error
