"""Freezing a month's questions: what is added, rotated out, anchored and revealed."""

import calendar
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import msgspec
from msgspec.structs import replace

from bench.authoring.generating import generate_month, is_monthly
from bench.authoring.question_stats import passed_by_everyone
from bench.config.schema import Config
from bench.errors import InputError
from bench.questions.dates import canonical
from bench.questions.envelope import canonical_json
from bench.questions.identity import ParsedQuestion
from bench.questions.load import LoadResult, load_complete, source_selection
from bench.questions.release_files import Member, ReleaseFile, read_releases, release_names, release_path, revealed_path
from bench.questions.releases import edited_released
from bench.questions.writing import write_together
from bench.records import Question, fingerprint
from bench.store.lines import encode_document
from bench.store.results import Results
from bench.store.withdrawals import is_withdrawn, withdrawals

HEADS = ("dimension", "questions", "sealed", "anchors", "added", "retired", "revealed")


@dataclass(frozen=True)
class Plan:
    release: ReleaseFile
    earlier: list[ReleaseFile]
    exists: bool = False
    revealing: list[ParsedQuestion] = field(default_factory=list)
    too_easy: int = 0  # of the plain questions that rotate out, those that every model passed
    generated: dict[Path, bytes] = field(default_factory=dict)


def plan_release(config: Config, month: str) -> Plan:
    """The month's release, unwritten. Groups that every model passed rotate out first, within the same limits."""
    name = canonical(month) or ""
    if len(name) != len("YYYY-MM"):
        raise InputError(f"'{month}' is not a month; write it as in 2026-01")
    names = release_names(config)
    if names and name < names[-1]:
        raise InputError(f"{name} is before the latest release, {names[-1]}; choose a later month")
    earlier = read_releases(config)
    if name in names:
        return Plan(earlier[-1], earlier[:-1], exists=True)
    loaded = _load_unedited(config)

    first = date.fromisoformat(f"{name}-01")
    last = first.replace(day=calendar.monthrange(first.year, first.month)[1])
    generated = generate_month(config, loaded, first, last)
    loaded = generated.loaded
    found = {question.facts.uid: loaded.found[question.id] for question in loaded.questions}
    gone = {uid for release in earlier for uid in release.retired}
    since = {member.uid: member.since for member in earlier[-1].questions} if earlier else {}
    # A later release_date takes nothing back that is out already.
    live = {uid for uid, item in found.items() if item.entry.live_between(first, date.max if uid in since else last)}
    facts = [question.facts for question in loaded.questions]
    withdrawn = withdrawals(Results.of(config), name, facts)
    live -= gone | {each.uid for each in facts if is_withdrawn(each, withdrawn)}
    members = {q.facts.uid: _member(q, found[q.facts.uid], since.get(q.facts.uid, name)) for q in loaded.questions}
    selected = source_selection(config, loaded, lambda question: question.facts.uid in live)
    new = ({question.facts.uid for question in selected} - since.keys()) | generated.uids
    pool = [member for uid, member in members.items() if uid in new or (uid in since and uid in live)]
    if config.questions and not pool:
        raise InputError(f"in {name} every question is retired or not yet released; add some, or fix their dates")

    anchor_flags = {uid: item.entry.anchor for uid, item in found.items()}
    kept = {uid for uid in (earlier[-1].anchors if earlier else []) if anchor_flags.get(uid) is not False}
    kept |= {uid for uid, flag in anchor_flags.items() if flag}
    quotas = _Quotas(loaded.questions, uncounted={uid for uid, item in found.items() if is_monthly(item)})
    before = [members[uid] for uid in since if uid in members]  # one that format 1 misread has another uid today
    room = quotas.share(config.releases.rotate, before) & (quotas.sizes(pool) - quotas.sizes(before))
    too_easy = passed_by_everyone(config, loaded.questions) if room else set()
    urgent = {uid for uid, plain in quotas.plain.items() if plain in too_easy}
    rotated = quotas.fill(_rotation_order(config, name, pool, kept | new, urgent), room)
    staying = [member for member in pool if member.uid not in rotated]
    retired = since.keys() - {member.uid for member in staying}
    gone |= retired
    revealed = _to_reveal(loaded, gone)
    anchors = _anchors(config, quotas, staying, kept, {uid for uid, flag in anchor_flags.items() if flag is False})
    release = ReleaseFile(name, staying, sorted(anchors), sorted(new), sorted(retired), list(revealed))
    revealing = list(revealed.values())
    return Plan(release, earlier, revealing=revealing, too_easy=len(rotated & too_easy), generated=generated.files)


def freeze(config: Config, plan: Plan, *, revealing: bool = True) -> None:
    """Without `revealing`, the retired sealed questions stay sealed until `reveal`, or until the next release."""
    if plan.exists:
        return
    # The release that retires a question is in place before its text is, however the process ends.
    frozen = plan.generated | _release_file(config, replace(plan.release, revealed=[]))
    revealed = _revealed_files(config, plan.release, plan.revealing) if revealing and plan.revealing else {}
    write_together(frozen, revealed)


def reveal(config: Config) -> int:
    """Reveals what the latest release retired and left sealed, and returns how many questions those are."""
    releases = read_releases(config)
    gone = {uid for release in releases for uid in release.retired}
    sealed = {member.uid for release in releases for member in release.questions if member.hash}
    sealed -= {uid for release in releases for uid in release.revealed}
    if not gone & sealed or releases[-1].revealed:
        return 0
    loaded = _load_unedited(config)
    if pending := _to_reveal(loaded, gone):
        write_together(_revealed_files(config, replace(releases[-1], revealed=list(pending)), list(pending.values())))
    return len(pending)


def counts(plan: Plan) -> list[list[object]]:
    """Rows under HEADS: each dimension, then the total."""
    release = plan.release
    dimensions = {member.uid: member.dimension for each in (*plan.earlier, release) for member in each.questions}
    everything = [member.uid for member in release.questions]
    sealed = [member.uid for member in release.questions if member.hash]
    columns = (everything, sealed, release.anchors, release.added, release.retired, release.revealed)
    tallies = [Counter(dimensions[uid] for uid in column) for column in columns]
    rows: list[list[object]] = [[name, *(tally[name] for tally in tallies)] for name in sorted(set().union(*tallies))]
    return [*rows, ["total", *map(len, columns)]]


def describe(plan: Plan, *, revealing: bool = True) -> str:
    """Markdown for a pull request. Counts only."""
    rows = [[re.sub(r"[^\w-]+", " ", str(cell)) for cell in row] for row in counts(plan)]
    table = [f"| {' | '.join(row)} |" for row in (HEADS, ["---"] * len(HEADS), *rows)]
    notes = [f"Once this is merged, the next run asks release {plan.release.name}. Earlier boards stay as they are."]
    if plan.release.revealed and revealing:
        notes.append("The revealed questions match the hashes that were published when they were encrypted.")
    elif plan.release.revealed:
        notes.append("The questions counted as revealed are still encrypted here, and become public after the merge.")
    if plan.too_easy:
        notes.append(f"Every model passed {plan.too_easy} of the retired questions.")
    if not plan.release.added:
        notes.append("There were no new questions, so no old ones were replaced.")
    return "\n".join([f"## Release {plan.release.name}", "", *table, "", " ".join(notes), ""])


def _load_unedited(config: Config) -> LoadResult:
    loaded = load_complete(config)
    if problems := edited_released(config, loaded):
        raise InputError(*problems)
    return loaded


def _to_reveal(loaded: LoadResult, gone: Set[str]) -> dict[str, ParsedQuestion]:
    """The questions to reveal, by uid. Each names its twin, so it waits until none of its group is held back."""
    sealed = {question.facts.uid: question for question in loaded.questions if loaded.found[question.id].sealed}
    held = {question.facts.group for uid, question in sealed.items() if uid not in gone}
    return {uid: loaded.found[sealed[uid].id] for uid in sorted(sealed) if sealed[uid].facts.group not in held}


def _revealed_files(config: Config, release: ReleaseFile, items: list[ParsedQuestion]) -> dict[Path, bytes]:
    """The release's file comes last, and what it reveals is not loaded without it."""
    path = revealed_path(config, release.name)
    files = {}
    for item in items:
        for name, media in zip(item.entry.media_files, item.media, strict=True):
            files[path.parent / name] = media.read()
    files[path] = b"".join(canonical_json(item.row.value) + b"\n" for item in items)
    return files | _release_file(config, release)


def _release_file(config: Config, release: ReleaseFile) -> dict[Path, bytes]:
    document = msgspec.json.format(encode_document(release), indent=1)
    return {release_path(config, release.name): document + b"\n"}


def _member(question: Question, item: ParsedQuestion, since: str) -> Member:
    facts, public_id = question.facts, "" if item.hash else question.id
    return Member(facts.uid, facts.judge_key, facts.group, facts.dimension, since, public_id, item.hash)


def _groups(members: Iterable[Member]) -> list[list[Member]]:
    groups = defaultdict(list)
    for member in members:
        groups[member.group].append(member)
    return list(groups.values())


class _Quotas:
    """Counts by dimension. A question and its variants count once, in the plain question's dimension."""

    def __init__(self, questions: Sequence[Question], uncounted: Set[str]) -> None:
        self._uncounted = uncounted
        self._dimensions = {question.facts.uid: question.facts.dimension for question in questions}
        self.plain = {question.facts.uid: question.facts.base_uid or question.facts.uid for question in questions}

    def sizes(self, members: Iterable[Member]) -> Counter[str]:
        counted = {self.plain[member.uid] for member in members} - self._uncounted
        return Counter(self._dimensions[uid] for uid in counted)

    def share(self, share: float, members: Iterable[Member]) -> Counter[str]:
        return Counter({dimension: int(share * size + 0.5) for dimension, size in self.sizes(members).items()})

    def fill(self, groups: Iterable[list[Member]], room: Counter[str]) -> set[str]:
        """The uids of whole groups, in order, as far as each dimension has room."""
        taken: set[str] = set()
        for group in groups:
            if self.sizes(group) <= room:
                room = room - self.sizes(group)
                taken.update(member.uid for member in group)
        return taken


def _rotation_order(
    config: Config, name: str, pool: list[Member], spared: set[str], urgent: set[str]
) -> list[list[Member]]:
    """The groups that may rotate out, first to last."""

    def turn(group: list[Member]) -> tuple[bool, str, str]:
        return (
            not all(member.uid in urgent for member in group),
            min(member.since for member in group),
            fingerprint("rotate", config.seed, name, group[0].group),
        )

    return sorted((group for group in _groups(pool) if not any(member.uid in spared for member in group)), key=turn)


def _anchors(config: Config, quotas: _Quotas, members: list[Member], kept: set[str], barred: set[str]) -> set[str]:
    """The groups that are anchors already, topped up to the share."""
    groups = sorted(_groups(members), key=lambda group: fingerprint("anchor", config.seed, group[0].group))
    fixed = [member for group in groups if any(member.uid in kept for member in group) for member in group]
    taken = {member.uid for member in fixed}
    excluded = taken | barred
    free = [group for group in groups if not any(member.uid in excluded for member in group)]
    return taken | quotas.fill(free, quotas.share(config.releases.anchors, members) - quotas.sizes(fixed))
