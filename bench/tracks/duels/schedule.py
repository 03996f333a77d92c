"""The stored tournaments and rounds, put in order."""

from collections import defaultdict
from dataclasses import dataclass, field

from bench.board import ModelInfo
from bench.engine.index import RecordIndex
from bench.records import fingerprint
from bench.schedule_records import Round, ScheduleRecord, Tournament, TournamentClosed


def model_key(model: ModelInfo) -> str:
    """How stored tournaments name a model. Renaming it changes nothing; other settings or a new epoch do."""
    return f"{model.fingerprint}@{model.epoch}"


@dataclass
class TournamentState:
    """A tournament with its rounds, in order."""

    tournament: Tournament
    rounds: list[Round] = field(default_factory=list)
    closed_under: set[str] = field(default_factory=set)

    @property
    def last_calls(self) -> str:
        """What the next round follows."""
        return fingerprint(self.rounds[-1].follows, self.rounds[-1].calls) if self.rounds else ""

    def add(self, record: Round | TournamentClosed) -> None:
        """What does not go on from the rounds so far is left out: another machine's plan, or what a revert cut off."""
        if isinstance(record, TournamentClosed):
            if record.rounds <= len(self.rounds):
                self.closed_under.add(record.terms)
        elif record.index == len(self.rounds) and record.follows in ("", self.last_calls):
            self.rounds.append(record)


def read_schedules(index: RecordIndex) -> dict[str, list[TournamentState]]:
    """Each schedule's tournaments, in order."""
    old_files = index.results.of_format_1(file for file in index.files if "/rounds/" in file)
    records: list[ScheduleRecord] = list(index.results.read("rounds", old_files))
    if not index.as_format_1:  # their names came from a clock, which may have been set back
        records.sort(key=lambda record: record.index if isinstance(record, Round) else 0)
    records += index.results.read("rounds", set(index.files) - set(old_files))
    by_id = {record.id: TournamentState(record) for record in records if isinstance(record, Tournament)}
    for record in records:
        if not isinstance(record, Tournament) and record.tournament in by_id:
            by_id[record.tournament].add(record)
    schedules: dict[str, list[TournamentState]] = defaultdict(list)
    for stored in sorted(by_id.values(), key=lambda each: (each.tournament.number, each.tournament.id)):
        schedules[stored.tournament.schedule].append(stored)
    return schedules


def store_record(index: RecordIndex, tournament: Tournament, record: ScheduleRecord) -> None:
    epochs = (key.partition("@")[2] for key in tournament.players)
    index.results.add(index.folder_for(*epochs), "rounds", record)
