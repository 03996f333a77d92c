"""What a board says of its judges' exams."""

from collections import defaultdict
from collections.abc import Iterable

from bench.board import Examinee, Notice
from bench.engine.board_builder import BoardBuilder
from bench.engine.ranking_input import RankingInput
from bench.records import Calibration
from bench.slices import EXAM_KIND, Slice

_CONVINCING_KAPPA = 0.6  # below it, other signs of an unfit judge count, however low `min_kappa` is set


def latest_exams(calibrations: Iterable[Calibration], examinee: Examinee) -> list[Calibration]:
    """One for each label, as long as judge and prompt are still the same."""
    own = (each for each in calibrations if (each.judge, each.prompt) == (examinee.spec.judge, examinee.spec.prompt))
    return list({each.label: each for each in own if each.exam}.values())


def report_exams(data: RankingInput, board: BoardBuilder) -> None:
    """A judge that sits with several personas is shown by its worst result."""
    calibrations = list(data.index.read("calibrations"))
    by_role: dict[tuple[str, str], list[list[Calibration]]] = defaultdict(list)
    for examinee in data.manifest.examinees:
        by_role[examinee.judge, examinee.track].append(latest_exams(calibrations, examinee))
    for (judge, track), sittings in by_role.items():
        results = sorted((each for sitting in sittings for each in sitting), key=_kappa)
        for label, worst in {each.label: each for each in reversed(results)}.items():
            for metric, (value, low, high, count) in worst.figures.items():
                board.card.add(judge, metric, Slice.of(EXAM_KIND, label), (value, low, high), count)
        role = str(Slice.of("track", track))
        if results and _kappa(results[0]) < data.manifest.config["thresholds"]["min_kappa"]:
            board.notices.append(Notice("failed_exam", role, judge=judge, number=round(_kappa(results[0]), 2)))
        elif not all(sittings):
            board.notices.append(Notice("no_exam", role, judge=judge))
        elif _kappa(results[0]) >= _CONVINCING_KAPPA:
            board.passed_exam.add((judge, track))


def _kappa(calibration: Calibration) -> float:
    return calibration.figures["kappa"][0]
