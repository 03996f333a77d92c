"""The results that git does not have yet, and whether they may leave this machine."""

from collections.abc import Iterator
from pathlib import Path

from bench.config.schema import Config
from bench.errors import CheckFailed, InputError, Problem
from bench.git import git_paths
from bench.privacy.boards import PublicBoards, public_run
from bench.privacy.gate import UNSEALED_ADVICE, Gate
from bench.records import Answer, Run, Verdict
from bench.schedule_records import Tournament
from bench.store.archives import archived
from bench.store.journal import FACTS
from bench.store.lines import read_document
from bench.store.pictures import PICTURES
from bench.store.results import Results
from bench.store.texts import PLAIN, has_texts, read_texts

_COPY_AGAIN = "a copy into the results folder seems to have been cut short; copy it again, or remove this"


class Outgoing:
    def __init__(self, config: Config, results: Results) -> None:
        """The caller holds the results folder."""
        self.results = results
        self.gate = Gate(config)
        self.untracked = _untracked(results.root)
        self.boards = sorted({file.split("/")[1] for file in self.untracked if file.startswith("boards/")})
        self._boards = PublicBoards(config, self.gate)

    def files(self) -> list[str]:
        """The files to send. Raises unless every one is whole and may be public."""
        files = [file for file in self.untracked if not self.is_stray(file) and not self._is_of_trial(file)]
        if errors := list(self._incomplete(files)):
            raise CheckFailed("\n".join(f"{self.results.root / error}; {_COPY_AGAIN}" for error in errors))
        boards = [f"boards/{name}" for name in self.private_boards() if not self._boards.is_private(name)]
        if private := [*self.on_sealed_questions(), *self.private_runs(), *boards]:
            message = "holds what is no longer public, such as a question that was encrypted after it was asked"
            raise InputError(Problem(f"{message}; run `bench seal` to take it out", self.results.root / private[0]))
        audited = self.gate.objected_to(self.results.read("audits", files))
        for file in (file for file in files if file.endswith(PLAIN)):
            if not all(self.gate.allows_unsealed(each, audited) for each in self._records_with_text(_facts_of(file))):
                older = "run `bench seal`, since it was written before encryption was set up"
                advice = older if self.results.recipient else UNSEALED_ADVICE
                message = f"holds unencrypted answers to harmful questions, or other text that is private; {advice}"
                raise InputError(Problem(message, self.results.root / file))
        return files

    def pictures(self, *, into_git: bool) -> list[str]:
        new = git_paths(self.results.root, "ls-files", "--others", PICTURES)
        return sorted(file for file in new if "/." not in file and self.gate.allows_picture(file, into_git=into_git))

    def is_stray(self, file: str) -> bool:
        """Text whose facts were never written, or a report whose board is gone. Nothing says that it may be public."""
        root = self.results.root
        if file.startswith("reports/"):
            return not (root / "boards" / file.split("/")[1]).is_dir()
        return file.endswith(PLAIN) and not (root / _facts_of(file)).exists()

    def _is_of_trial(self, file: str) -> bool:
        """A trial's answers and verdicts do go, so that nobody pays for them again."""
        return file.startswith(("boards/", "reports/")) and self._boards.is_private(file.split("/")[1])

    def private_boards(self) -> list[str]:
        return [name for name in self.boards if not self._boards.is_public(name)]

    def private_runs(self) -> dict[str, Run]:
        """The public form of each run that is not public as it stands, by file."""
        files = [file for file in self.untracked if file.startswith("runs/")]
        runs = {file: read_document(self.results.root / file, Run) for file in files}
        return {file: public for file, run in runs.items() if (public := public_run(self.gate, run)) != run}

    def on_sealed_questions(self) -> dict[str, set[str]]:
        """By file, the ids of the answers and tournaments on questions that were sealed since, or withdrawn uids."""
        found: dict[str, set[str]] = {}
        for file in self.untracked:
            answers = self.results.read("answers", [file])
            tournaments = (each for each in self.results.read("rounds", [file]) if isinstance(each, Tournament))
            ids = {each.id for each in answers if not self.gate.allows_facts_on(each.question)}
            ids |= {each.id for each in tournaments if not all(map(self.gate.allows_facts_on, each.questions))}
            withdrawn = (each.question for each in self.results.read("withdrawals", [file]))
            ids |= {uid for uid in withdrawn if not self.gate.allows_facts_on(uid)}
            if ids:
                found[file] = ids
        return found

    def _records_with_text(self, facts_file: str) -> list[Answer | Verdict]:
        return [*self.results.read("answers", [facts_file]), *self.results.read("verdicts", [facts_file])]

    def _incomplete(self, files: list[str]) -> Iterator[str]:
        root, moved = self.results.root, archived(self.results.root)
        moved_stems = {file.partition(".text.")[0] for file in moved}
        for file in (file for file in files if file.startswith("records/")):
            if file.endswith((FACTS, PLAIN)) and not (root / file).read_bytes().endswith(b"\n"):
                yield f"{file}: ends in the middle of a line"
            elif file.endswith(FACTS) and file.removesuffix(FACTS) not in moved_stems and self._lacks_text(file):
                yield f"{file}: lacks its text"
        for name in (name for name in self.boards if not self._boards.is_private(name)):
            if self.results.boards.errors(name):
                yield f"boards/{name}: does not match its checksums"
            elif not all((root / file).exists() or file in moved for file in self.results.boards.manifest(name).inputs):
                yield f"boards/{name}: lacks some of its records"

    def _lacks_text(self, facts_file: str) -> bool:
        """Sealed text cannot be looked into without the key."""
        stem = self.results.root / facts_file.removesuffix(FACTS)
        worded = {record.id for record in self._records_with_text(facts_file) if record.has_words}
        if worded and stem.with_suffix(PLAIN).exists() and not self.results.recipient:
            return not worded <= {text.id for text in read_texts(stem)}
        return bool(worded) and not has_texts(stem)


def _untracked(root: Path) -> list[str]:
    staged = git_paths(root, "diff", "--cached", "--name-only", "--relative", "--diff-filter=A")
    listed = {*git_paths(root, "ls-files", "--others"), *staged}
    folders = ("records/", "runs/", "boards/", "reports/", "archives/")
    ours = [file for file in listed if file.startswith(folders) and "/." not in file]
    moved = archived(root)  # text that was copied back to be read stays out of git
    return sorted(file for file in ours if (root / file).is_file() and file not in moved)


def _facts_of(text_file: str) -> str:
    return text_file.removesuffix(PLAIN) + FACTS
