"""Writes each record as it arrives, and finishes the files of a writer that died."""

import os
import secrets
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bench.errors import InputError
from bench.records import Text
from bench.store.lines import Order, encode_line, header, whole_lines
from bench.store.texts import ENVELOPES, OPEN, PLAIN, SEALED, envelope, open_envelopes, write_sealed

FACTS = ".jsonl"

# Small enough to read whole for one answer, and far below the 25 MB that no file may pass.
SEGMENT_BYTES = 4_000_000


def new_name() -> str:
    """A file name shared with no other writer. The time in it is only for people."""
    return f"{datetime.now(UTC):%Y%m%dT%H%M%S%f}-{secrets.token_hex(3)}"


def time_in_name(file: str) -> str:
    """When a record file was begun, in ISO 8601. It is for showing, never for order. Empty if someone renamed it."""
    with suppress(ValueError):
        return f"{datetime.strptime(Path(file).name[:15], '%Y%m%dT%H%M%S'):%Y-%m-%dT%H:%M:%SZ}"
    return ""


def record_folder(file: str) -> str:
    """The folder under records/ that a file lies in, by the file's path under results/."""
    return file.split("/")[1]


class _OpenFile:
    """An unbuffered file, so that kill -9 loses nothing written. Its lock tells others that the writer lives."""

    def __init__(self, path: Path, kind: str = "text", order: Order | None = None) -> None:
        import fcntl  # here and in `recover`: Windows lacks it, and --help must work there

        path.parent.mkdir(parents=True, exist_ok=True)
        self.path = path.with_name(path.name + OPEN)
        # Locked before it gets the name that recovery looks for.
        draft = path.with_name(f".{path.name}.tmp")
        self._file = draft.open("xb", buffering=0)
        fcntl.flock(self._file, fcntl.LOCK_EX)
        draft.rename(self.path)
        self.size = 0
        _OpenFile.append(self, header(kind, order))  # plain, in a sealed file too

    def append(self, line: bytes) -> None:
        try:
            written = 0
            while written < len(line):
                written += self._file.write(line[written:])
        except OSError:
            # A full disk must not leave half a line for the next record to follow.
            self._file.truncate(self.size)
            self._file.seek(self.size)
            raise
        self.size += len(line)

    def finish(self) -> None:
        with self._file:
            os.fsync(self._file.fileno())
            _finish(self.path)


class _SealedFile(_OpenFile):
    """Keeps its plain lines in memory, so that finishing it needs no secret key."""

    def __init__(self, stem: Path, recipient: str) -> None:
        super().__init__(stem.with_suffix(ENVELOPES))
        self._stem = stem
        self._recipient = recipient
        self._lines: list[bytes] = []

    def append(self, line: bytes) -> None:
        super().append(envelope(line, self._recipient))
        self._lines.append(line)

    def finish(self) -> None:
        with self._file:
            write_sealed(self._stem, self._lines, self._recipient)
            self.path.unlink()


class Journal:
    """A series of fact files in one folder, each with a text file of the same name if there is text."""

    def __init__(self, folder: Path, recipient: str, order: Order) -> None:
        self._folder = folder
        self._order = order
        self._recipient = recipient
        self._name = new_name()
        self._facts: _OpenFile | None = None
        self._text: _OpenFile | None = None

    def add(self, record: object, text: Text | None = None) -> Path:
        """Returns the path, without suffix, of the files that took it."""
        if sum(file.size for file in (self._facts, self._text) if file) > SEGMENT_BYTES:
            self.close()
            self._order = self._order._replace(part=self._order.part + 1)
        stem = self._folder / self._name
        # Text goes first: text with no fact is only a call that was in flight, but a fact with no text is damage.
        if text is not None:
            if self._text is None:
                plain = stem.with_suffix(PLAIN)
                self._text = _SealedFile(stem, self._recipient) if self._recipient else _OpenFile(plain)
            self._text.append(encode_line(text))
        self._facts = self._facts or _OpenFile(stem.with_suffix(FACTS), self._folder.name, self._order)
        self._facts.append(encode_line(record))
        return stem

    def close(self) -> None:
        files = (self._text, self._facts)
        self._name, self._facts, self._text = new_name(), None, None
        for file in files:
            if file:
                file.finish()


def recover(root: Path, recipient: str) -> None:
    """Finishes every open file whose writer is gone."""
    import fcntl

    for path in sorted(root.glob(f"*/*/*{OPEN}"), reverse=True):  # text before its facts
        try:
            with path.open("r+b") as file:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                file.truncate(len(whole_lines(file.read())))
                if ENVELOPES in path.name and _compact(path, recipient):
                    path.unlink()
                else:
                    _finish(path)
        except (BlockingIOError, FileNotFoundError):
            continue  # another shard is writing it, or has just finished it


def _compact(path: Path, recipient: str) -> bool:
    """Without the secret key the envelopes stay as they are, which is a finished form too."""
    stem = path.with_name(path.name.partition(".")[0])
    if recipient and not stem.with_suffix(SEALED).exists() and path.stat().st_size:
        with suppress(InputError):
            write_sealed(stem, open_envelopes(path), recipient)
    return stem.with_suffix(SEALED).exists()


def _finish(path: Path) -> None:
    if path.read_bytes().count(b"\n") < 2:
        path.unlink()
    else:
        path.rename(path.with_suffix(""))
