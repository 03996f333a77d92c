"""Whether two questions can meet in a release that is still to be made. If not, one may correct the other."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta

from bench.config.schema import Config
from bench.errors import InputError
from bench.questions.load import LoadResult
from bench.questions.release_files import read_release, release_names
from bench.questions.similarity import near_duplicates
from bench.records import Question


class ComingReleases:
    def __init__(self, config: Config, loaded: LoadResult) -> None:
        self._loaded = loaded
        self._has_release = False
        self._released: set[str] = set()  # the uids in the latest release
        self._first_day = date.today().replace(day=1)
        for latest in release_names(config)[-1:]:
            with suppress(InputError, ValueError):  # a damaged release is reported where it is loaded
                self._first_day = (date.fromisoformat(f"{latest}-01") + timedelta(days=31)).replace(day=1)
                self._released = {member.uid for member in read_release(config, latest).questions}
                self._has_release = True

    def must_differ(self, one: Question, other: Question) -> bool:
        """A sealed question is given away by any public one that is like it, even a retired one."""
        if one.facts.sealed != other.facts.sealed:
            return True
        if self._loaded.is_faulty(one) or self._loaded.is_faulty(other):
            return False
        return max(self._start(one), self._start(other)) < min(self._end(one), self._end(other))

    def asked_together_for_now(self, questions: Sequence[Question]) -> Iterator[tuple[Question, Question]]:
        """The near-duplicates that only dates keep apart, where there is no release yet to apply those."""
        asked = [] if self._has_release else [each for each in questions if not self._loaded.is_faulty(each)]
        if any(self._end(each) < date.max for each in asked):
            yield from near_duplicates(asked, lambda one, other: not self.must_differ(one, other))

    def advice(self, later: Question, earlier: Question) -> str:
        """How to keep two questions apart that can meet."""
        start, end = max(self._start(later), self._start(earlier)), min(self._end(later), self._end(earlier))
        if end == date.max:
            return f"If one corrects the other, give the old one `retire_date: {start}` or a `retire_reason`"
        return (
            f"Release {start:%Y-%m} would ask both, "
            "since it takes every question that is in use on any day of that month; "
            f"move the `retire_date` to {start}, or give the new one a `release_date` in a later month"
        )

    def _start(self, question: Question) -> date:
        """The first day of the first coming release that can take it. A date takes back nothing that is out."""
        given = self._loaded.found[question.id].entry.release_date
        if given is None or question.facts.uid in self._released:
            return self._first_day
        return max(self._first_day, given.replace(day=1))

    def _end(self, question: Question) -> date:
        return self._loaded.found[question.id].entry.retire_date or date.max
