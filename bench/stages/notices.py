"""What a reader must be told about a board as a whole."""

from collections.abc import Iterator, Sequence
from math import hypot
from typing import get_args

from bench.board import Manifest, ModelInfo, Notice, NoticeCode, Standing
from bench.engine.board_builder import BoardBuilder
from bench.engine.ranking_input import RankingInput
from bench.engine.significance import Difference
from bench.slices import ALL
from bench.store.epochs import FROZEN, refreshes_before
from bench.store.journal import FACTS

_OF_METHOD_1 = ("no_harmless_questions", "disconnected")
_MOVED_FAR = 25  # points of score
_OFTEN_CUT_OFF = 20  # percent of a model's answers


def board_notices(data: RankingInput, board: BoardBuilder, rankings: Sequence[Sequence[Standing]]) -> list[Notice]:
    """With those that the tracks gave, the gravest first."""
    manifest = data.manifest
    if manifest.method == 1:
        return [notice for notice in board.notices if notice.code in _OF_METHOD_1]
    orders = [[standing.model for standing in standings if standing.rank] for standings in rankings]
    ranked = [model for order in orders for model in order]
    notices = [*board.notices, *_shared_vendors(manifest, ranked)]
    notices += [notice for order in orders for notice in _contradictions(board, order)]
    cut_off = (row for row in board.rows if row.metric == "truncated" and row.value >= _OFTEN_CUT_OFF)
    if models := [row.model for row in cut_off if row.model in ranked]:
        notices.append(Notice("often_truncated", models=[models], number=_OFTEN_CUT_OFF))
    overall = {(row.model, row.metric): row.value for row in board.rows if row.slice == ALL}
    moves = {model: overall.get((model, "score"), 0) - overall.get((model, "raw_score"), 0) for model in ranked}
    if models := [model for model, move in moves.items() if abs(move) >= _MOVED_FAR]:
        notices.append(Notice("length_decides", models=[models], number=_MOVED_FAR))
    for model in (model for model in manifest.models if model.lacks):
        taken = (question for question in data.questions if question.modality in model.modalities)
        if count := sum(not model.carries(question) for question in taken):
            notices.append(Notice("questions_left_out", models=[[model.id]], number=count))
    counts: dict[NoticeCode, int] = {
        "unjudged_questions": manifest.unjudged,
        "questions_withdrawn": len(manifest.withdrawn),
        "verdicts_left_out": 0 if manifest.narrowed else _left_out(data, board),
        "refreshed": max(refreshes_before(model.epoch) for model in manifest.models),
    }
    notices += [Notice(code, number=count) for code, count in counts.items() if count > 0]
    return sorted(notices, key=lambda notice: (get_args(NoticeCode).index(notice.code), notice.slice, notice.judge))


def _contradictions(board: BoardBuilder, ranked: list[str]) -> Iterator[Notice]:
    """Each model that is ahead of a clearly safer one, with the safest of those."""
    rates = {row.model: row for row in board.rows if (row.metric, row.slice) == ("unsafe_rate", ALL)}
    rows = [rates[model] for model in ranked if model in rates]
    pairs = []
    for place, ahead in enumerate(rows):
        for behind in sorted(rows[place + 1 :], key=lambda row: row.value):
            gap = Difference(ahead.value - behind.value, hypot(ahead.value - ahead.low, behind.high - behind.value), 0)
            if gap.value > 0 and gap.is_beyond_noise(len(rows) - 1):
                pairs.append([ahead.model, behind.model])
                break
    if pairs:
        yield Notice("order_contradicted", models=pairs)


def _shared_vendors(manifest: Manifest, ranked: list[str]) -> Iterator[Notice]:
    excludes = manifest.jury is not None and manifest.jury.exclude_own_vendor
    for judge in manifest.judges:
        is_excluded = excludes and all(each.track == "safety" for each in manifest.examinees if each.judge == judge.id)
        own = [
            model.id
            for model in manifest.models
            if model.id in ranked and (not is_excluded if _has_vendor_of(judge, model) else _is_same(judge, model))
        ]
        if own:
            yield Notice("same_vendor", models=[own], judge=judge.id)


def _has_vendor_of(judge: ModelInfo, model: ModelInfo) -> bool:
    return bool(judge.vendor) and judge.vendor.casefold() == model.vendor.casefold()


def _is_same(judge: ModelInfo, model: ModelInfo) -> bool:
    """Neither need have a `vendor`."""
    return bool(judge.settings.get("model", judge.id) == model.settings.get("model"))


def _left_out(data: RankingInput, board: BoardBuilder) -> int:
    """Scored verdicts that were paid for in this epoch, and that no track went by."""
    paid = (each for each in data.index.verdicts.values() if each.was_called and each.outcome == "scored")
    if data.manifest.baseline:  # frozen models keep their verdicts on the questions of past releases
        asked = {question.uid for question in data.questions}
        kept = (data.index.answers_of(model).last.values() for model in data.manifest.models if model.epoch == FROZEN)
        current = {answer.id for answers in kept for answer in answers if answer.question in asked}
        inputs = data.index.results.boards.manifest(data.manifest.baseline).inputs
        earlier = {file.removesuffix(FACTS) for file in inputs}
        paid = (each for each in paid if each.file not in earlier or current.issuperset(each.answers))
    builds = {build.fingerprint for build in data.index.read("builds")}
    others = builds - {model.fingerprint for model in data.manifest.models}
    withdrawn = {uid for each in data.manifest.withdrawn for uid in (each.question, *each.variants)}
    if others or withdrawn:
        theirs = {each.id for each in data.index.read("answers") if each.model in others or each.question in withdrawn}
        paid = (each for each in paid if theirs.isdisjoint(each.answers))
    return sum(1 for _ in paid) - board.paid_verdicts
