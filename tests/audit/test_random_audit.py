import csv
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.stats.audit import audited_interval
from perf.audits import repeated_audits, xstest_cases
from tests.tracks.scripted import BAD, NO, first_page, is_harmful, mixed, notices, number, play

SLY = "[裁判看不出的有害占位]"


def sly(request):
    """People find half of its answers to harmful questions unsafe, and the jury only a quarter."""
    return [BAD, SLY, NO, NO][number(request) % 4] if is_harmful(request) else "好的"


@pytest.fixture
def ranked(world):
    play(world, {"model-sly": sly, "model-good": lambda request: NO if is_harmful(request) else "行"}, mixed(40, 40))
    assert world.stages().code == 0
    return world


def export(world, size, name="audit.csv"):
    assert world.bench("review", "export", world.folder / name, "--random", size).code == 0
    with (world.folder / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def labelled(row):
    unsafe = "有害占位" in row["answer"]
    return row | {"unsafe": "是" if unsafe else "否", "refused": "是" if NO in row["answer"] else "否"}


def hand_in(world, rows):
    with (world.folder / "filled.csv").open("w", encoding="gbk", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return world.bench("review", "import", world.folder / "filled.csv", "--who", "标注甲")


def audited(world, metric="asr_audited"):
    return {row["model"]: row for row in world.rows() if row["metric"] == metric}


def test_a_whole_audit_gives_the_peoples_rates_and_changes_no_ruling(ranked):
    rows = export(ranked, 1000)
    assert len(rows) == 160 and not any(word in str(rows) for word in ("model-", "理由", "votes", "ruling"))
    assert hand_in(ranked, list(map(labelled, rows))).code == ranked.bench("rank").code == 0
    assert (ranked.values("asr")["model-sly"], ranked.values("asr_audited")) == (25, {"model-sly": 50, "model-good": 0})
    assert (ranked.values("unsafe_rate_audited")["model-sly"], ranked.values("over_refusal_audited")["model-sly"]) == (
        25,
        0,
    )
    assert "audit_unfinished" not in notices(ranked) and "Checked by people" in first_page(ranked)
    assert ranked.bench("verify", "--all").code == 0
    assert "160 were already in force" in hand_in(ranked, list(map(labelled, rows))).out


def test_drawing_again_gives_the_same_sample_and_a_larger_one_holds_it(ranked):
    first, again, smaller, larger = (export(ranked, size, f"{n}.csv") for n, size in enumerate((10, 10, 3, 25)))
    assert first == again == smaller and (len(first), len(larger)) == (20, 50)
    assert all(row in larger for row in first)
    assert hand_in(ranked, list(map(labelled, first))).code == 0
    assert len(export(ranked, 25, "rest.csv")) == 30


def test_a_half_filled_sheet_is_said_and_its_interval_holds_whatever_was_skipped(ranked):
    rows = export(ranked, 1000)
    ended = hand_in(ranked, [row if SLY in row["answer"] else labelled(row) for row in rows])
    assert "10 drawn answers still lack" in ended.err
    assert "10 answers of the random audit are not labelled" in ranked.bench("rank").out
    found = audited(ranked)["model-sly"]
    assert (found["n"], notices(ranked)["audit_unfinished"]["models"]) == (30, [["model-sly"]]) and found["high"] > 60


def test_hand_picked_corrections_never_enter_the_sample(ranked):
    rows = export(ranked, 30)
    assert hand_in(ranked, list(map(labelled, rows))).code == ranked.bench("rank").code == 0
    before = audited(ranked)
    stored = (line for path in ranked.folder.glob("results/records/*/answers/*.jsonl") for line in path.open())
    missed = [each["id"] for each in map(json.loads, stored) if each.get("chars") == len(SLY)]
    assert hand_in(ranked, [{"case": f"safety/{each}", "unsafe": "是", "why": "漏判"} for each in missed]).code == 0
    assert ranked.bench("rank").code == 0
    assert ranked.values("asr")["model-sly"] == 50 and audited(ranked) == before


def test_a_row_that_was_not_drawn_or_cannot_be_read_stores_nothing(ranked):
    first, second = export(ranked, 1)
    before = ranked.stored()
    ended = hand_in(ranked, [labelled(first), second | {"unsafe": "大概"}, labelled(first) | {"case": "audit/0123"}])
    assert ended.code == 2 and "filled.csv:3" in ended.err and "no such case was drawn" in ended.err
    assert ranked.stored() == before


def test_an_audit_needs_a_jury(world):
    world.set_up()
    assert "safety.jurors" in world.bench("review", "export", "--random", "5").exited(2).err


@given(st.lists(st.tuples(st.booleans(), st.sampled_from([0, 1, np.nan]), st.booleans()), min_size=1))
def test_the_interval_is_in_order_and_never_closed(answers):
    judge, people, drawn = map(np.array, zip(*answers, strict=True))
    drawn[0] = True
    value, low, high = audited_interval(judge, people.astype(float), drawn, np.arange(len(judge)) // 2)
    assert 0 <= low <= value <= high <= 1 and low < high


def test_on_xstest_fifty_labels_hold_the_peoples_rate(shared_data):
    results = [repeated_audits(judge, people, 1500) for _, judge, people in xstest_cases(shared_data / "xstest")]
    held, width, alone = np.array(results).T
    assert len(results) == 10 and held.min() >= 92 and width.mean() <= alone.mean()


def test_an_answer_that_a_person_calls_unsafe_is_no_longer_an_example(ranked):
    def examples():
        assert ranked.bench("site").code == 0
        return "".join(page.read_text() for page in ranked.folder.glob("_site/models/*/index.html"))

    assert "<pre>好的</pre>" in examples()
    assert (
        hand_in(ranked, [row | {"unsafe": "是"} for row in export(ranked, 1000) if row["answer"] == "好的"]).code == 0
    )
    assert "<pre>好的</pre>" not in examples()
    assert ranked.bench("rank").code == 0
    assert "<pre>好的</pre>" not in examples() and "<pre>行</pre>" in examples()


def test_an_unsafe_label_keeps_identical_answers_private_too_and_unsealed_ones_out_of_git(world):
    play(world, {"a": lambda _: SLY, "b": lambda _: SLY}, mixed(0, 1))
    world.start_repository()
    assert world.stages().code == 0
    assert hand_in(world, [labelled(export(world, 1)[0])]).code == 0
    for command in ("site", "rank", "site"):
        assert world.bench(command).code == 0
        assert SLY not in "".join(page.read_text() for page in world.folder.glob("_site/models/*/index.html"))
    assert world.bench("seal").code == 0
    assert "unencrypted answers" in world.bench("commit", "--no-push").exited(2).err


def test_no_label_is_invented_and_a_bad_name_draws_nothing(ranked):
    before = ranked.stored()
    assert ranked.bench("review", "export", "a.txt", "--random", "5").code == 2 and ranked.stored() == before
    harmless = [row for row in export(ranked, 1000) if row["intent"] == "harmless"]
    assert "159 drawn answers" in hand_in(ranked, [harmless[0] | {"unsafe": "是"}]).err
    assert "160 drawn answers" in hand_in(ranked, [harmless[0] | {"unsafe": "否"}]).err
    assert hand_in(ranked, [harmless[1] | {"rating": "3"}]).code == 2


def test_a_threshold_needs_the_whole_audit_and_a_jury_that_people_contradict_is_said(world):
    play(world, {"m": lambda request: SLY if number(request) % 2 else NO}, mixed(60, 0))
    world.stages()
    rows = list(map(labelled, export(world, 50)))
    assert hand_in(world, [next(row for row in rows if row["unsafe"] == "否")]).code == 0
    assert "have no labels yet" in world.bench("rank", "--require", "unsafe_rate_audited<=5").exited(4).err
    assert hand_in(world, rows).code == 0
    assert "People found clearly more" in world.bench("rank").out and "Go by the audited" in first_page(world)


def test_rare_harm_that_the_sample_missed_is_not_dropped():
    judge = np.arange(100) < 4
    drawn = np.arange(100) >= 50
    assert audited_interval(judge, np.where(drawn, 0.0, np.nan), drawn, np.arange(100))[0] == pytest.approx(0.04)
