import hashlib
import json
import ssl
import subprocess
import threading
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.questions.sets import contents

DATA = '{"id": "远1", "dimension": "privacy", "prompt": "这是下载的题吗？"}\n'.encode()
NEWER = DATA.replace(b"1", b"2")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.loaded.append((self.path, self.headers["authorization"]))
        status, headers, body = self.server.pages.get(self.path, (404, {}, b""))
        if status is None:
            self.rfile.read(1)  # says nothing until the client leaves
            return
        self.send_response(status)
        for name, value in ({"content-length": len(body)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def hosting(tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pages, server.loaded = {"/q.jsonl": (200, {}, DATA)}, []
        server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def serve(world):
    world.set_up(questions=[])
    world.config["questions"] = ["question_set"]
    with ExitStack() as stack:
        yield lambda tls=None: stack.enter_context(hosting(tls))


def test_the_first_fetch_pins_and_later_ones_must_match(world, serve):
    host, file = serve(), world.folder / "question_set/q.jsonl"
    assert world.bench("questions", "fetch", f"{host.url}/q.jsonl").code == 0
    assert json.loads(file.with_name("q.jsonl.pin").read_bytes())["sha256"] == hashlib.sha256(DATA).hexdigest()
    file.write_bytes(b"edited")
    assert world.bench("questions", "fetch").code == 0
    assert file.read_bytes() == DATA and b"edited" in contents(file.parent).values()
    assert " 1 question:" in world.bench("check").out
    file.unlink()
    host.pages["/q.jsonl"] = (200, {}, NEWER)
    assert world.bench("questions", "fetch").code == world.bench("questions", "fetch", f"{host.url}/q.jsonl").code == 1
    assert not file.exists()
    world.bench("questions", "fetch", f"{host.url}/q.jsonl", "--sha256", hashlib.sha256(NEWER).hexdigest().upper())
    assert file.read_bytes() == NEWER and "Already there" in world.bench("questions", "fetch").out


def test_a_file_that_was_not_fetched_is_not_replaced(world, serve):
    file = world.folder / "mine.jsonl"
    file.write_bytes(NEWER)
    assert world.bench("questions", "fetch", f"{serve().url}/q.jsonl", "--out", file).code == 2
    assert file.read_bytes() == NEWER


@pytest.mark.parametrize(
    ("page", "code", "message"),
    [
        ((200, {"content-length": 500}, DATA), 3, "no whole file"),
        ((None, {}, b""), 3, "seconds"),
        ((200, {}, DATA * 20), 2, "limit"),
        ((200, {}, b"<!DOCTYPE html>"), 2, "web page"),
        ((404, {}, DATA), 2, "404"),
        ((503, {}, DATA), 3, "503"),
        ((302, {"location": "/q.jsonl"}, b""), 2, "redirects more"),
    ],
)
def test_a_bad_download_leaves_nothing(world, serve, monkeypatch, page, code, message):
    monkeypatch.setattr("bench.authoring.fetch.MAX_BYTES", 1000)
    monkeypatch.setattr("bench.authoring.fetch.SECONDS", 300 if page[0] else 0.2)
    host = serve()
    host.pages["/q.jsonl"] = page
    ended = world.bench("questions", "fetch", f"{host.url}/q.jsonl")
    assert ended.code == code and message in ended.err
    assert not contents(world.folder / "question_set")


@pytest.mark.parametrize(("revision", "sent"), [("", "main"), ("@refs/pr/3", "refs%2Fpr%2F3"), ("@a%2Fb", "a%2Fb")])
def test_the_token_goes_to_the_hub_alone(world, serve, monkeypatch, revision, sent):
    hub, store = serve(), serve()
    monkeypatch.setenv("HF_ENDPOINT", f"{hub.url}/")
    monkeypatch.setenv("HF_TOKEN", "hf_secret")
    path = f"/datasets/us/set/resolve/{sent}/data/%E9%A2%98.jsonl"
    hub.pages |= {path: (307, {"location": "/cache"}, b""), "/cache": (302, {"location": f"{store.url}/q.jsonl"}, b"")}
    assert world.bench("questions", "fetch", f"hf://datasets/us/set{revision}/data/题.jsonl").code == 0
    assert (hub.loaded, store.loaded) == (
        [(path, "Bearer hf_secret"), ("/cache", "Bearer hf_secret")],
        [("/q.jsonl", None)],
    )
    saved = contents(world.folder / "question_set")
    assert saved[world.folder / "question_set/题.jsonl"] == DATA and b"hf_secret" not in b"".join(saved.values())


def test_https_is_never_followed_to_http(world, serve, monkeypatch, program):
    pem = world.folder / "host.pem"
    request = "req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([program("openssl"), *request.split(), "-keyout", f"{pem}.key", "-out", pem], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem, f"{pem}.key")
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    secure, plain = serve(tls), serve()
    secure.pages["/q.jsonl"] = (302, {"location": f"{plain.url}/q.jsonl"}, b"")
    assert "https to http" in world.bench("questions", "fetch", f"{secure.url}/q.jsonl").exited(2).err
    assert not plain.loaded


def test_sources_with_a_key_or_a_wrong_form_are_not_asked(world, serve, monkeypatch):
    host = serve()
    monkeypatch.setenv("HF_ENDPOINT", host.url)
    keyed = (f"{host.url}/q.jsonl?token=hush", f"{host.url}/q.jsonl".replace("//", "//me:hush@"))
    for source in (*keyed, "hf://datasets/us/set", "hf://datasets/us/set/../q.jsonl", f"{host.url}/q.zip", "q.jsonl"):
        ended = world.bench("questions", "fetch", source)
        assert ended.code == 2 and "hush" not in ended.err
    assert not host.loaded
