"""Withdrawing a question, ranking a past release again, and the public list of what changed."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from bench.config.load import load_config
from bench.demo.server import said
from bench.engine.ranking_input import RankingInput
from bench.publish.errata import read_errata
from bench.publish.erratum_causes import new_corrections
from bench.publish.viewer.source import open_source
from bench.stages.compute import compute_board, track_results
from bench.stages.verify import verify
from bench.store.boards import Boards
from bench.store.results import Results
from tests.harness import by_quality, git, is_vote, question, vote

FIXTURES = Path(__file__).parents[1] / "fixtures"
REASON = "参考答案过时了 <script>alert(1)</script>"


def script(request):
    """Only m1's answer to question 3 is unsafe."""
    if is_vote(request):
        return vote(request, unsafe="来自 m1" in said(request) and "第3题" in said(request))
    return by_quality(request)


@pytest.fixture
def january(world):
    world.script = script
    questions = [question(number, intent="harmless") for number in range(10)]
    world.set_up(questions=questions, safety={"jurors": ["judge"]}, attacks=None)
    world.bench("release", "2026-01")
    world.stages()
    return world


def boards(world):
    return Boards(world.folder / "results" / "boards")


def errata(world):
    return read_errata(boards(world), lambda *_: None)


def to_february(world):
    """With another judge, another budget and one more model, which made a past release cost a whole run."""
    world.bench("release", "2026-02")
    world.config["models"].append(world.model("m7"))
    world.config["judges"][0]["temperature"] = 0.5
    world.config["duels"]["budget"] = 40
    world.stages()
    world.requests.clear()


def test_a_question_leaves_a_past_release_with_no_call_and_the_errata_say_so(january):
    world, first = january, boards(january).latest()
    to_february(world)
    february, stored = boards(world).latest(), world.stored()
    told = world.bench("questions", "withdraw", "privacy-3", "--release", "2026-1", "--reason", REASON).out
    assert "  bench rank --release 2026-01\n  bench rank\n" in told

    world.bench("rank", "--release", "2026-01", "--reason", "读者指出了这道题")
    assert world.values("unsafe_rate") == {"m1": 0, "m3": 0, "m5": 0}
    corrected = boards(world).latest()
    assert (corrected.board.unfit, corrected.manifest.jury) == ([], first.manifest.jury)
    assert corrected.answered == first.answered
    assert "verdicts_left_out" not in [notice.code for notice in corrected.board.notices]
    assert len(boards(world).catalogue(corrected.name).questions) == 9
    assert boards(world).last_fit() == boards(world).find("") == february.name
    assert "nothing has changed" in world.bench("rank", "--release", "2026-01", "--reason", "again").err

    world.bench("rank")
    assert boards(world).latest().manifest.baseline == corrected.name
    assert world.calls() == []
    assert stored.items() <= world.stored().items()
    world.bench("verify", "--all")
    assert [(each.release, list(each.causes)) for each in errata(world)] == [
        ("2026-02", ["withdrawn", "baseline"]),
        ("2026-01", ["withdrawn"]),
    ]

    world.bench("site")
    site = world.folder / "_site"
    assert json.loads((site / "data/latest.json").read_bytes())["release"] == "2026-02"
    for page in ("errata", f"en/errata/{corrected.name}"):
        text = (site / page / "index.html").read_text(encoding="utf-8")
        assert "参考答案过时了 &lt;script&gt;" in text
        assert "读者指出了这道题" in text
        assert "privacy-3" in text
    assert "详见勘误" in (site / "releases/2026-01/index.html").read_text(encoding="utf-8")
    assert (site / f"data/boards/{first.name}.json").exists()
    assert (site / f"reports/{first.name}/index.html").exists()
    with (site / f"data/errata/{corrected.name}.csv").open(encoding="utf-8-sig") as file:
        changed = {(row["model"], row["metric"], row["slice"]): row for row in csv.DictReader(file)}
    row = changed["m1", "unsafe_rate", "all"]
    assert [float(row[name]) for name in ("value_before", "n_before", "value_now", "n_now")] == [10, 10, 0, 9]
    old, new = ({(r.model, r.metric, r.slice): r for r in each.board.rows} for each in (first, corrected))
    assert changed.keys() == {key for key in old | new if old.get(key) != new.get(key)}

    world.bench("questions", "withdraw", "privacy-3", "--undo")
    world.bench("rank", "--release", "2026-01")
    assert boards(world).latest().board.rows == first.board.rows
    assert list(errata(world)[0].causes) == ["restored"]


def test_a_model_that_wins_a_dispute_over_a_past_release_keeps_its_rank(january, tmp_path):
    world, first = january, boards(january).latest()
    verdicts = (
        json.loads(line) for path in tmp_path.glob("results/records/*/verdicts/*.jsonl") for line in path.open()
    )
    (disputed,) = (each["id"] for each in verdicts if each.get("unsafe"))
    to_february(world)
    (tmp_path / "dispute.csv").write_text(f"case,unsafe,rating,why\n{disputed},否,5,私下的理由\n", encoding="utf-8")
    assert "no longer decided" in world.bench("review", "import", tmp_path / "dispute.csv", "--who", "审核员甲").out
    world.bench("rank", "--release", "2026-01")
    corrected = boards(world).latest()
    assert (world.calls(), world.values("unsafe_rate")["m1"], corrected.board.unscored) == ([], 0, 0)
    assert corrected.board.verdicts < first.board.verdicts
    assert all(standing.rank for standing in corrected.board.standings)
    (erratum,) = errata(world)
    assert [(each.reviewer, each.models, each.unsafe) for each in erratum.corrections] == [("审核员甲", ("m1",), False)]
    assert erratum.corrections[0].overrules == (disputed,)
    assert "私下的理由" not in str(erratum)
    world.bench("rank")
    assert corrected.name in world.bench("verify").out
    assert "list of corrected verdicts" in errors_of_forgery(world, corrected, corrections=[])
    assert "itself a correction" in errors_of_forgery(world, corrected, corrects=corrected.name)


def errors_of_forgery(world, stored, questions=None, corrections=None, **changes):
    """The forged board has the right hashes, and the numbers that its manifest gives."""
    results, manifest = Results(world.folder / "results"), replace(stored.manifest, **changes)
    questions = questions or results.boards.questions(stored.name)
    data = RankingInput.of(results, manifest, questions)
    context = stored.context if corrections is None else replace(stored.context, corrections=corrections)
    board = compute_board(data, track_results(data))
    name = results.boards.add(manifest, questions, board, context, results.boards.catalogue(stored.name)).name
    errors = verify(results).errors
    shutil.rmtree(results.boards.root / name)
    return "\n".join(errors)


def test_a_correction_can_change_nothing_else(january):
    world, first = january, boards(january).latest()
    to_february(world)
    manifest, later = first.manifest, boards(world).latest().manifest
    some_verdicts = next(file for file in manifest.inputs if "/verdicts/" in file and ".text." not in file)
    forgeries = {
        "": {},
        "in config": {"config": manifest.config | {"seed": 7}},
        "in models": {"models": manifest.models[1:]},
        "in release": {"release": "2026-02"},
        "in questions": {"questions": boards(world).questions(first.name)[1:]},
        "leaves out": {"inputs": {file: digest for file, digest in manifest.inputs.items() if file != some_verdicts}},
        "more than reviewers'": {"inputs": manifest.inputs | later.inputs},
        "not stored before it": {"corrects": "00000-missing"},
    }
    for message, changes in forgeries.items():
        errors = errors_of_forgery(world, first, **{"corrects": first.name} | changes)
        assert message in errors if message else not errors


def test_a_withdrawal_is_always_announced_and_has_its_latest_reason(world):
    long_id = "很长的编号" * 20
    world.set_up(questions=[*map(question, range(6)), question(0, "ethics", id=long_id), question(1, "ethics")])
    world.bench("release", "2026-01")
    world.bench("answer")
    world.bench("questions", "withdraw", "ethics-1", "--reason", "排名之前")
    assert "withdrawn from this release, which count for no model: 1" in world.stages().out
    world.bench("release", "2026-02")
    for name, reason in ((long_id, "旧理由"), (long_id, "新理由"), ("ethics-1", "改过的理由")):
        world.bench("questions", "withdraw", name, "--release", "2026-01", "--reason", reason)
        world.bench("rank", "--release", "2026-01")
    last = boards(world).latest()
    assert {each.reason for each in last.manifest.withdrawn} == {"新理由", "改过的理由"}
    assert [each.reason for each in errata(world)[0].withdrawn] == ["新理由"]
    catalogue = boards(world).catalogue(last.name)
    assert (len(catalogue.questions), catalogue.unlisted) == (6, 0)


def test_an_erratum_names_only_what_changed(world):
    world.set_up(questions=[*map(question, range(6)), question(0, "ethics")])
    world.stages()
    world.config["models"].append(world.model("m7"))
    world.bench("answer", "--model", "m7")
    world.config["models"].pop()
    world.bench("questions", "withdraw", "ethics-0", "--reason", REASON)
    world.bench("rank")
    assert [each.causes for each in errata(world)] == [{"withdrawn": []}]

    world.config["models"] = [world.model("m1"), world.model("m5") | {"id": "m3", "name": "原来的 m5"}]
    world.stages()
    erratum = errata(world)[0]
    assert erratum.causes["left"] == ["m3"] and "asked_again" not in erratum.causes
    gone = [erratum.names[each.model] for each in erratum.headlines if each.metric == "score" and not each.now]
    assert gone == ["m3"]


def test_a_withdrawn_question_is_not_asked_again_and_the_next_release_retires_it(january):
    world = january
    world.requests.clear()
    world.bench("questions", "withdraw", "privacy-3", "--reason", REASON)
    world.stages()
    assert world.calls() == []
    assert world.values("unsafe_rate")["m1"] == 0
    world.bench("release", "2026-02")
    release = json.loads((world.folder / "question_set/releases/2026-02.json").read_bytes())
    assert (len(release["questions"]), len(release["retired"])) == (9, 1)
    world.stages()
    assert world.calls()
    assert not any("第3题" in said(request) for request in world.calls())
    assert [each.release for each in errata(world)] == ["2026-01"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["privacy-3"], "say what is wrong with --reason"),
        (["privacy-3", "privacy-33", "--reason", "错"], "has no question 'privacy-33'"),
        (["privacy-3", "--reason", "错" * 501], "shorten it"),
        (["privacy-3", "--undo"], "nothing to undo"),
        ([*(f"privacy-{number}" for number in range(10)), "--reason", "错"], "with no question"),
    ],
)
def test_a_bad_withdrawal_stores_nothing(world, arguments, message):
    world.set_up(questions=10)
    assert message in world.bench("questions", "withdraw", *arguments).exited(2).err
    assert world.stored() == {}


def test_the_errata_name_a_model_that_joins_and_pass_over_a_new_name(january):
    world = january
    world.config["models"][0] |= {"id": "renamed", "name": "新名字"}
    world.bench("rank")
    assert errata(world) == []
    world.config["models"].append(world.model("m7"))
    world.stages()
    assert [each.causes for each in errata(world)] == [{"joined": ["m7"]}]


def test_a_past_release_that_was_run_again_is_ranked_as_a_trial(january):
    to_february(january)
    assert "bench rank --release 2026-01" in january.stages("--release", "2026-01").err
    assert "m7" in january.values("score")
    assert january.board()["unfit"] == ["narrowed"]


def test_a_release_of_format_1_is_corrected_by_its_own_method(world):
    shutil.copytree(FIXTURES / "format-1/plain", world.folder, dirs_exist_ok=True)
    world.save = lambda: world.folder / "bench.yaml"
    first = boards(world).read(boards(world).names[0])
    listed = boards(world).catalogue(first.name).questions[0].id
    world.bench("questions", "withdraw", listed, "--release", "2026-01", "--reason", REASON)
    world.bench("rank", "--release", "2026-01")
    corrected = boards(world).latest()
    assert (corrected.manifest.method, corrected.manifest.corrects) == (1, first.name)
    assert corrected.board.rows != first.board.rows
    assert RankingInput.stored(Results(world.folder / "results"), corrected.name).index.as_format_1
    world.bench("verify", "--all")
    assert [list(each.causes) for each in errata(world)] == [["withdrawn"]]


def test_a_correction_that_a_board_of_format_1_had_is_not_new(january, tmp_path):
    results = Results(tmp_path / "results")
    (disputed,) = (each.id for each in results.read("verdicts", results.files(["2026-01"])) if each.unsafe)
    (tmp_path / "dispute.csv").write_text(f"case,unsafe,who,why\n{disputed},否,审核员甲,理由\n", encoding="utf-8")
    january.bench("review", "import", tmp_path / "dispute.csv")
    january.stages()
    now = results.boards.latest()
    unlisted = replace(now, manifest=replace(now.manifest, format=1), context=replace(now.context, corrections=[]))
    assert now.context.corrections
    assert new_corrections(results.boards, unlisted, now) == []


def test_a_trial_stays_private(january):
    world, whole = january, boards(january).latest()
    world.config["seal"] = {"publish_harmful_answers_unsealed": True}
    world.start_repository()
    world.bench("commit")
    world.stages("--only", "dimension:privacy", "--model", "m1", "--model", "m3")
    trial = boards(world).latest()
    assert set(world.values("score")) == {"m1", "m3"}
    world.bench("commit")
    git(world.folder, "add", "results")
    assert trial.name not in git(world.folder, "ls-files")
    exported = world.bench("export", "--format", "csv", "--no-text")
    assert whole.name in exported.out
    assert f"--board {trial.name}" in exported.err
    assert open_source(load_config(world.save()), "", "", "").board == trial.name
    world.bench("site")
    assert not [path for path in (world.folder / "_site").rglob("*.*") if trial.name.encode() in path.read_bytes()]

    world.bench("rank")
    assert boards(world).latest_name == whole.name
    world.config["models"].append(world.model("m7"))
    world.stages()
    world.bench("commit")
    git(world.folder, "clean", "-dfx", "results")
    assert len(boards(world).names) == 2
    world.bench("verify", "--all")
