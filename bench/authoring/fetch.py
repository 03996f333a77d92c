"""Downloading question files, each pinned by its checksum."""

import asyncio
import hashlib
import re
import time
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qsl, quote, unquote, urljoin, urlsplit

import msgspec

from bench.config.schema import Config
from bench.environment import variable
from bench.errors import BenchError, CheckFailed, InputError, Interrupted, Problem
from bench.files import MAX_BYTES, read_text
from bench.providers.transport import NoResponse, download
from bench.providers.wire import Response
from bench.questions.formats.containers import SUFFIXES
from bench.questions.source_files import question_folder, source_paths
from bench.questions.writing import write_together
from bench.store.lines import sha256

PIN = ".pin"  # no reader takes this ending
SECONDS = 300.0  # for one file, redirects included
MAX_REDIRECTS = 10

_HUB = "https://huggingface.co"
# Like the Hub's own client, it lets the revisions of pull requests and conversions keep their slashes.
_HUB_PATH = re.compile(r"hf://datasets/(\w[\w.-]*/\w[\w.-]*)(?:@(refs/pr/\d+|refs/convert/\w+|[^/]+))?/(.+)", re.A)
_CREDENTIAL = re.compile("token|secret|passw|signature|credential|^sig$|(^|api|access)[-_]?key", re.I)


class Pin(msgspec.Struct):
    source: str
    sha256: str


@dataclass(frozen=True)
class Fetched:
    file: Path
    sha256: str
    downloaded: bool
    put_aside: Path | None = None  # a copy that had been edited


def fetch(config: Config, source: str, checksum: str = "", out: Path | None = None) -> Fetched:
    """A `checksum` replaces the pin. Without one the pin must hold, and the first fetch makes it."""
    source, checksum = source.strip(), checksum.strip().lower()
    if checksum and not re.fullmatch("[0-9a-f]{64}", checksum):
        raise InputError("--sha256 takes 64 hexadecimal digits, as `sha256sum` prints them")
    url, headers = _request(source)
    name = Path(unquote(urlsplit(url).path)).name
    file = out / name if out and out.is_dir() else out or question_folder(config) / name
    if file.suffix.lower() not in SUFFIXES or file.name.startswith(".") or not file.name.isprintable():
        raise InputError("give --out a file name that ends in the file's format, such as .jsonl or .csv")
    pin_file = file.with_name(file.name + PIN)
    pinned = _read_pin(pin_file).sha256 if pin_file.exists() else ""
    wanted, present = checksum or pinned, sha256(file) if file.exists() else ""

    files: dict[Path, bytes] = {}
    aside = None
    if not wanted or present != wanted:
        data = asyncio.run(_download(url, headers))
        digest = hashlib.sha256(data).hexdigest()
        if wanted and digest != wanted:
            advice = "if you trust the new file, fetch it with that as --sha256"
            raise CheckFailed(f"{file}: the download's SHA-256 is {digest}, not {wanted}. Nothing was saved; {advice}")
        if present not in ("", digest, pinned):
            if not pinned:
                raise InputError(Problem("exists, and was not fetched; move it, or give another --out", file))
            aside = file.with_name(f"{file.name}.{present[:8]}.edited")
            files[aside] = file.read_bytes()
        files[file], wanted = data, digest
    write_together(files | {pin_file: msgspec.json.format(msgspec.json.encode(Pin(source, wanted))) + b"\n"})
    return Fetched(file, wanted, file in files, aside)


def pin_files(config: Config) -> list[Path]:
    """The pins in the sources' folders, and beside the sources that are files."""
    paths = source_paths(config)
    found = {pin for path in paths for pin in (*path.rglob(f"[!.]*{PIN}"), Path(f"{path}{PIN}"))}
    return sorted(pin for pin in found if pin.is_file())


def restore(config: Config, pin_file: Path) -> Fetched:
    try:
        return fetch(config, _read_pin(pin_file).source, out=pin_file.with_suffix(""))
    except InputError as error:
        raise InputError(*(Problem(each.message, each.file or pin_file) for each in error.problems)) from None


def _read_pin(file: Path) -> Pin:
    try:
        pin = msgspec.json.decode(read_text(file, 2**16), type=Pin)
        if re.fullmatch("[0-9a-f]{64}", pin.sha256):
            return pin
    except (msgspec.DecodeError, RecursionError):
        pass
    raise InputError(Problem("must give a source and a sha256; restore it from git, or delete it", file))


def _request(source: str) -> tuple[str, dict[str, str]]:
    """The address, and the headers that only its own server may see."""
    if not source.startswith("hf:"):
        _origin(source)
        if any(_CREDENTIAL.search(name) for name, _ in parse_qsl(urlsplit(source).query)):
            raise InputError(
                "the address holds a key, which would be published with the file's checksum; "
                "download this file yourself"
            )
        return source, {}
    match = _HUB_PATH.fullmatch(source)
    if not match or ".." in source.replace("@", "/").split("/"):
        raise InputError("write a Hugging Face file as hf://datasets/OWNER/NAME[@REVISION]/PATH")
    dataset, revision, path = match.groups("main")
    hub = variable("HF_ENDPOINT").rstrip("/") or _HUB
    _origin(hub, "HF_ENDPOINT")
    token = variable("HF_TOKEN")
    if not re.fullmatch("[!-~]*", token):
        raise InputError("HF_TOKEN holds a space or a character outside ASCII; copy it again")
    url = f"{hub}/datasets/{dataset}/resolve/{quote(unquote(revision), safe='')}/{quote(path)}"
    return url, {"authorization": f"Bearer {token}"} if token else {}


def _origin(url: str, what: str = "the source") -> tuple[str, str, int]:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and "@" not in parts.netloc:
            return parts.scheme, parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)
    except ValueError:
        pass
    raise InputError(f"{what} must be an http:// or https:// address with no login in it")


async def _download(url: str, headers: dict[str, str]) -> bytes:
    return _body(await follow_redirects(url, headers), _origin(url)[1])


async def follow_redirects(url: str, headers: dict[str, str]) -> Response:
    """Messages name the host only, because a redirect's address may be signed."""
    deadline = time.monotonic() + SECONDS
    for _ in range(MAX_REDIRECTS + 1):
        origin = _origin(url)
        try:
            response = await download(url, headers, timeout=deadline - time.monotonic(), limit=MAX_BYTES)
        except NoResponse as failure:
            raise _no_response(failure.code, origin[1]) from None
        if response.status not in (301, 302, 303, 307, 308) or "location" not in response.headers:
            return response
        try:
            url = urljoin(url, response.headers["location"])
        except ValueError:
            url = ""
        onward = _origin(url, f"the redirect from {origin[1]}")
        if (origin[0], onward[0]) == ("https", "http"):
            raise InputError(f"{origin[1]} redirects from https to http, which is not followed; find another source")
        if onward != origin:
            headers = {}
    raise InputError(f"the source redirects more than {MAX_REDIRECTS} times; check the address")


def _no_response(code: str, host: str) -> BenchError:
    if code == "oversized":
        return InputError(f"the file at {host} is larger than the limit of {MAX_BYTES / 2**20:g} MB; take a part of it")
    cause = f"it took over {SECONDS:g} seconds" if code == "timeout" else code.replace("_", " ")
    return Interrupted(f"no whole file came from {host} ({cause}). Nothing was saved; run again")


def _body(response: Response, host: str) -> bytes:
    if response.status == 429 or response.status >= 500:
        raise Interrupted(f"{host} answered HTTP {response.status}. Nothing was saved; run again later")
    if response.status != 200:
        advice = "check the address; a private or gated Hugging Face dataset needs HF_TOKEN"
        raise InputError(f"{host} answered HTTP {response.status}; {advice}")
    if not response.body or re.match(rb"\s*<(!doctype html|html)", response.body, re.I):
        raise InputError(f"{host} sent a web page or nothing, not a question file; give the raw file's address")
    return response.body
