"""The records that say which duels are planned."""

from bench.records import Record


class Tournament(Record, frozen=True, tag="tournament"):
    """Duels over the pairs and questions that no earlier tournament of its schedule could use."""

    id: str
    schedule: str
    number: int
    players: tuple[str, ...]  # fingerprint@epoch
    questions: tuple[str, ...]
    absent: tuple[tuple[int, ...], ...]  # for each model, the questions that it had no usable answer to
    share: float  # of the budget


class Round(Record, frozen=True, tag="round"):
    """Judge calls, stored before any is made."""

    tournament: str
    index: int
    calls: tuple[tuple[int, int, int], ...]  # model A, model B and question, as indices into the tournament's lists
    second_tries: bool = True  # false for the budget's very last call
    follows: str = ""  # the fingerprint of the calls before, since two machines may each have planned a round


class TournamentClosed(Record, frozen=True, tag="closing"):
    """A tournament was played out under these terms, and only other terms reopen it."""

    tournament: str
    terms: str
    rounds: int = 0  # how many there were


ScheduleRecord = Tournament | Round | TournamentClosed
