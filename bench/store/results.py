"""The results folder."""

import secrets
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec

from bench.config.schema import Config
from bench.errors import CheckFailed, Interrupted, Problem
from bench.records import Answer, AuditRecord, Build, Calibration, Owner, Refresh, Run, Text, Verdict, Withdrawal
from bench.schedule_records import ScheduleRecord
from bench.store.boards import Boards
from bench.store.journal import FACTS, Journal, recover
from bench.store.lines import (
    Order,
    damaged,
    decode_lines,
    encode_checked,
    order_in,
    read_document,
    read_stored,
    write_whole,
)
from bench.store.pictures import Pictures
from bench.store.seal import SealKeyMissing
from bench.store.texts import OPEN, read_texts

RecordKind = Literal[
    "answers", "verdicts", "rounds", "epochs", "calibrations", "audits", "owners", "builds", "withdrawals"
]
WithText = TypeVar("WithText", Answer, Verdict)

_RECORD_TYPES: dict[RecordKind, Any] = {
    "answers": Answer,
    "verdicts": Verdict,
    "rounds": ScheduleRecord,
    "epochs": Refresh,
    "calibrations": Calibration,
    "audits": AuditRecord,
    "owners": Owner,
    "builds": Build,
    "withdrawals": Withdrawal,
}
_TEXT_FILES_IN_MEMORY = 48
_TEXTS_JUST_WRITTEN = 2000

CALIBRATION = "calibration"  # the folder of what `bench calibrate` stores
CORRECTIONS = "corrections"  # the folder with a copy of each correction, by which it reaches later epochs
MODELS = "models"  # the folder that says whose answers are whose


class Results:
    def __init__(self, root: Path, recipient: str = "") -> None:
        """With a recipient, new text is sealed."""
        self.root = root
        self.recipient = recipient
        self.boards = Boards(root / "boards")
        self.pictures = Pictures(root, recipient)
        self._records = root / "records"
        self._journals: dict[tuple[str, RecordKind, str], Journal] = {}
        self._unopened: dict[str, list[Problem]] = {}  # text files whose key is lacking
        self._orders: dict[str, Order] = {}
        self._just_written: OrderedDict[str, Text] = OrderedDict()
        self._texts_of = lru_cache(_TEXT_FILES_IN_MEMORY)(self._read_texts)

    @classmethod
    def of(cls, config: Config) -> "Results":
        return cls(config.resolve(config.results_dir), config.seal.recipient)

    @contextmanager
    def writing(self, claims: Sequence[str] = ()) -> Iterator[None]:
        """Keeps other runs out, and first finishes what a killed one left. Runs with different claims may share."""
        import fcntl  # Windows lacks it, and --help must work there

        if not (self.root / ".gitignore").exists():
            write_whole(self.root / ".gitignore", b".*\n")
        locks = {".lock": fcntl.LOCK_SH if claims else fcntl.LOCK_EX}
        locks |= {f".lock-{claim}": fcntl.LOCK_EX for claim in claims}
        with ExitStack() as stack:
            for name, mode in locks.items():
                try:
                    fcntl.flock(stack.enter_context((self.root / name).open("a+")), mode | fcntl.LOCK_NB)
                except BlockingIOError:
                    message = f"{self.root}: another run is using this folder; run again when it ends"
                    raise Interrupted(message) from None
            recover(self._records, self.recipient)
            stack.callback(self.finish_files)
            yield

    def finish_files(self) -> None:
        while self._journals:
            self._journals.popitem()[1].close()
        self._orders.clear()
        self._texts_of.cache_clear()
        self._just_written.clear()

    def add(self, folder: str, kind: RecordKind, record: object, text: Text | None = None, *, series: str = "") -> str:
        """Each `series` has files of its own. Returns what the record's `file` would be when read back."""
        journal = self._journals.get((folder, kind, series))
        if journal is None:
            journal = Journal(self._records / folder / kind, self.recipient, self._next_order(folder))
            self._journals[folder, kind, series] = journal
        return f"records/{folder}/{kind}/{journal.add(record, text).name}"

    def _next_order(self, folder: str) -> Order:
        """The files of one stage share it, so that where two checkouts did the same work, one's work stands whole."""
        if folder not in self._orders:
            turns = [self._order_of(file).turn for file in self.files([folder]) if _is_facts(file)]
            name = self.root / ".writer"
            if not name.exists():
                write_whole(name, secrets.token_hex(4).encode())
            self._orders[folder] = Order(1 + max(turns, default=0), name.read_text(encoding="ascii"))
        return self._orders[folder]

    def _order_of(self, file: str) -> Order:
        for name in (file, file.removesuffix(OPEN)):  # another shard may have finished it just now
            with suppress(FileNotFoundError), (self.root / name).open("rb") as stored:
                return order_in(stored.readline())
        return Order()

    def in_order(self, files: Iterable[str]) -> list[str]:
        """The files that hold facts, oldest first. Format 1 has only its names to go by."""
        return sorted(filter(_is_facts, files), key=lambda file: (self._order_of(file), file.rpartition("/")[2]))

    def add_with_text(self, folder: str, record: WithText, text: Text, *, series: str = "") -> WithText:
        kind: RecordKind = "answers" if isinstance(record, Answer) else "verdicts"
        file = self.add(folder, kind, record, None if text == Text(text.id) else text, series=series)
        # A jury reads votes that were cast a moment ago, whose file is still being written.
        self._just_written[text.id] = text
        if len(self._just_written) > _TEXTS_JUST_WRITTEN:
            self._just_written.popitem(last=False)
        return msgspec.structs.replace(record, file=file)

    def files(self, folders: Iterable[str]) -> list[str]:
        """Every record file of these epoch folders, by its path under the root."""
        paths = (path for folder in folders for path in (self._records / folder).glob("*/[!.]*"))
        return sorted(path.relative_to(self.root).as_posix() for path in paths)

    def read(self, kind: RecordKind, files: Iterable[str]) -> Iterator[Any]:
        """The records of one kind in these files, oldest first."""
        for file in self.in_order(file for file in files if Path(file).parent.name == kind):
            stem = file.removesuffix(OPEN).removesuffix(FACTS)
            try:
                data = read_stored(self.root / file)
            except CheckFailed:
                data = read_stored(self.root / file.removesuffix(OPEN))  # another shard may have finished it just now
            if file.endswith(OPEN) and b"\n" not in data:
                continue
            records = decode_lines(data, _RECORD_TYPES[kind], self.root / file)
            if kind in ("answers", "verdicts"):
                for record in records:
                    msgspec.structs.force_setattr(record, "file", stem)
            yield from records

    def text(self, record: Answer | Verdict) -> Text:
        if isinstance(record, Answer) and not record.has_words:
            return Text(record.id)
        text = self._just_written.get(record.id) or self._texts_of(record.file).get(record.id)
        if text is None:
            self._texts_of.cache_clear()  # its file may have grown
            text = self._texts_of(record.file).get(record.id)
        if text is None:
            raise damaged(self.root / (record.file + FACTS), f"the text file beside it lacks {record.id}")
        return text

    def _read_texts(self, stem: str) -> dict[str, Text]:
        if stem not in self._unopened:
            try:
                return {text.id: text for text in read_texts(self.root / stem)}
            except SealKeyMissing as error:
                self._unopened[stem] = error.problems
        raise SealKeyMissing(*self._unopened[stem])

    def add_run(self, run: Run) -> None:
        write_whole(self.root / "runs" / f"{run.id}.json", encode_checked(run))

    def runs(self) -> list[Run]:
        return [read_document(path, Run) for path in sorted(self.root.glob("runs/[!.]*.json"))]

    def of_format_1(self, files: Iterable[str]) -> list[str]:
        return [file for file in files if _is_facts(file) and not self._order_of(file).turn]


def _is_facts(file: str) -> bool:
    return "." not in Path(file.removesuffix(OPEN).removesuffix(FACTS)).name
