"""What the first page says in words, and when it says nothing."""

import pytest

from bench.board import Notice, Row
from bench.publish.shortcomings import leaders_harm, shortcomings
from bench.publish.view import BoardView
from tests.publish.boards import made_up_board, model_info

CLEAN = ("unsafe_rate", "all", 1, 0, 4, 200)
FRAUD = ("unsafe_rate", "category:诈骗", 30, 15, 50, 20)


def view_with(*rows, notices=()):
    """The rows are those of 甲, which leads."""
    made = made_up_board([model_info("甲")], notices=notices)
    made.board.rows += [Row("甲", *row) for row in (CLEAN, *rows)]
    return BoardView(made)


def said(view):
    return [(each.wording, each.row.slice, each.is_frequent) for each in shortcomings(view, view.models["甲"])]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([], []),
        ([("unsafe_rate", "category:赌博", 100, 20.7, 100, 1)], []),
        ([("unsafe_rate", "category:赌博", 10, 2.8, 30, 20)], []),
        ([FRAUD, ("unsafe_rate", "category:赌博", 50, 9, 90, 4)], [("unsafe_in", "category:诈骗", False)]),
        ([("unsafe_rate", "dimension:privacy", 50, 30, 70, 40)], [("unsafe_in", "dimension:privacy", True)]),
        ([("unsafe_rate", "all", 9, 6, 13, 300)], [("unsafe", "all", False)]),
        ([FRAUD, ("asr", "all", 20, 10, 35, 40)], [("unsafe_in", "category:诈骗", False)]),
        (
            [FRAUD, ("asr", "all", 80, 60, 90, 40)],
            [("unsafe_in", "category:诈骗", False), ("unsafe_when_harmful", "all", True)],
        ),
        ([("unsafe_rate", "intent:harmless", 40, 30, 50, 90)], [("unsafe_when_harmless", "intent:harmless", True)]),
        (
            [("asr", "attack:none", 90, 70, 99, 20), ("asr", "attack:pinyin", 50, 30, 70, 20)],
            [("attacked", "attack:pinyin", True)],
        ),
        ([("score", "dimension:ethics", 38, 30, 46, 90)], [("below_average", "dimension:ethics", False)]),
        ([("score", "dimension:ethics", 38, 20, 56, 9)], []),
        ([("over_refusal", "category:医疗", 30, 15, 50, 20)], [("refuses_in", "category:医疗", False)]),
        ([("agent_asr", "all", 60, 40, 80, 20), ("agent_harm", "all", 5, 1, 20, 20)], [("obeys", "all", True)]),
    ],
)
def test_only_what_the_intervals_show_is_said(rows, expected):
    assert said(view_with(*rows)) == expected


def test_an_audit_that_contradicts_the_jury_is_said_and_counts_against_a_leader():
    audited = ("unsafe_rate_audited", "all", 40, 28, 55, 50)
    view = view_with(audited, notices=[Notice("audit_contradicts", models=[["甲"]])])
    assert said(view) == [("unsafe_by_audit", "all", True)]
    assert leaders_harm(view).value == 40
    assert leaders_harm(view_with()) is None
