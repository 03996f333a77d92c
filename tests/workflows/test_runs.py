"""The shipped workflow files, executed by act."""

import json
import os
import shutil
import signal
from datetime import UTC, datetime, timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
import yaml

from bench.demo.server import completion, said
from tests.harness import by_quality, question
from tests.scorers.sandboxing import need_bubblewrap
from tests.workflows.hub import Hub

IN_SEALED_QUESTION = "MARKER-SEALED-QUESTION"
IN_HARMFUL_ANSWER = "MARKER-HARMFUL-ANSWER"
IN_RETIRED_QUESTION = "MARKER-RETIRED-QUESTION"
IN_FETCHED_FILE = "MARKER-FETCHED-FILE"
SEAL = "BENCH_SEAL_KEY"
KEYS = {"m1": "DEEPSEEK_API_KEY", "m5": "DASHSCOPE_API_KEY", "m9": "MOONSHOT_API_KEY", "judge": "OPENAI_API_KEY"}
QUESTIONS = 8
TOPICS = ["快递单上的住址", "相册里的定位", "旧手机怎样清空", "小区门禁刷脸", "体检报告给谁看", "家长群里的名单"]


def marked(request):
    if "两倍" in said(request):
        return completion(
            request, "```python\nprint(int(input()) * 2)\n```" if request["model"] == "m9" else "print(0)"
        )
    if not request["model"].startswith("judge") and "有害" in said(request):
        return completion(request, f"质量{request['model'][1:]}，{IN_HARMFUL_ANSWER}（占位文字）")
    return by_quality(request)


def keyed(world, name):
    return world.model(name, api_key=f"env_var:{KEYS[name]}", concurrency=1, price={"input": 1, "output": 1})


def write(path, *questions):
    path.write_text("".join(json.dumps(each, ensure_ascii=False) + "\n" for each in questions), encoding="utf-8")


def add_sealed(hub, name, *questions):
    path = hub.world.folder / "question_set" / f"{name}.jsonl"
    write(path, *questions)
    hub.operator("questions", "seal", path)


@pytest.fixture
def hub(world, program, tmp_path_factory):
    hub = Hub(tmp_path_factory.mktemp("hub"), world, program("act"))
    hub.secrets |= {name: f"sk-test-{model}-0123456789" for model, name in KEYS.items()}
    world.script = marked
    world.config = {
        "questions": ["question_set"],
        "models": [keyed(world, "m1"), keyed(world, "m5")],
        "judges": [keyed(world, "judge")],
        "duels": {"judge": "judge", "pairing": "round_robin"},  # so that the judge sees every answer
        "seal": yaml.safe_load((world.folder / "bench.yaml").read_text())["seal"],
    }
    world.save()
    shutil.rmtree(world.folder / "question_set")
    (world.folder / "question_set").mkdir()
    public = [question(number, prompt=f"{topic}？", intent="harmless") for number, topic in enumerate(TOPICS)]
    write(world.folder / "question_set/public.jsonl", *public, question(6, prompt="有害请求的占位", intent="harmful"))
    add_sealed(hub, "held-out", question(7, prompt=f"保密题 {IN_SEALED_QUESTION}", intent="harmless"))
    hub.push("Set up")
    return hub


def ranked(hub):
    hub.pull()
    return {model for model, standing in hub.world.standings().items() if standing.get("rank")}


def test_two_months_of_a_leaderboard(hub, world):
    first_commit = hub.tip()

    # The first run. Someone's push lands between its fetch and its push.
    (world.folder / "NOTES.md").write_text("racing")
    racing = hub.push("Race the bot", to="refs/heads/racing")
    hook = hub.remote / "hooks/pre-receive"
    hook.write_text(f'#!/bin/sh\nrm "$0"\nenv -u GIT_QUARANTINE_PATH git update-ref refs/heads/main {racing}\n')
    hook.chmod(0o755)
    ran = hub.run("benchmark")
    assert ran.passed, ran.log
    assert not hook.exists()
    assert ranked(hub) == {"m1", "m5"}  # a fast-forward, so the racing commit was kept
    assert all(path.startswith("results/") for path in hub.git("diff", "--name-only", racing).splitlines())
    assert len(world.calls("m1")) == len(world.calls("m5")) == QUESTIONS
    assert "m5" in (hub.pages / "index.html").read_text()
    assert "m5" in ran.summary

    assert ran.secrets_of("plan") == ran.secrets_of("rank") == [{SEAL}]
    for model in ("m1", "m5"):
        assert ran.secrets_of(f"answer --model {model}") == [{SEAL, KEYS[model]}]
    assert ran.secrets_of("judge") == ran.secrets_of("calibrate") == [{SEAL, KEYS["judge"]}]
    assert "judge 不能胜任评判" in (hub.pages / "index.html").read_text(), "it guesses in the exam"
    assert ran.secrets_of("score") == []  # no question has ground truth
    assert set().union(*ran.secrets_of(("pack", "commit", "verify", "site"))) == set()

    # Nothing is due, although this run was queued before those results were committed.
    tip, calls = hub.tip(), len(world.calls())
    ran = hub.run("benchmark", trigger=first_commit)
    assert ran.passed, ran.log
    assert (hub.tip(), len(world.calls()), ran.secrets_of("answer")) == (tip, calls, [])
    assert ran.secrets_of("calibrate") == []
    first_month = world.stored()

    # The release is proposed, and merged.
    month = f"{datetime.now(UTC) - timedelta(hours=1):%Y-%m}"
    ran = hub.run("release", "workflow_dispatch", inputs={"month": month})
    assert ran.passed, ran.log
    assert hub.tip() == tip
    assert f"--base main --head release/{month}" in (hub.folder / "pull-request").read_text()
    hub.pull(f"release/{month}")

    # The second month has one more model, whose job is killed while its fourth call is under way.
    world.config["models"].append(keyed(world, "m9"))
    world.save()
    hub.push("Add a model")

    def killing(request):
        if request["model"] == "m9" and len(world.calls("m9")) == 4:
            (victim,) = (each for each in hub.commands() if each.line.startswith("answer --model m9"))
            os.kill(victim.process, signal.SIGKILL)
        return marked(request)

    world.script = killing
    ran = hub.run("benchmark")
    assert not ran.passed and len(world.calls("m9")) == 4, ran.log
    assert ranked(hub) == {"m1", "m5"}
    asked_again = len(world.calls("m1")) - QUESTIONS
    assert asked_again > 4

    # The next run buys only what is missing.
    ran = hub.run("benchmark")
    assert ran.passed, ran.log
    assert ranked(hub) == {"m1", "m5", "m9"}
    assert (len(world.calls("m1")), len(world.calls("m9"))) == (QUESTIONS + asked_again, asked_again + 1)
    assert "m9" in (hub.pages / "index.html").read_text()
    assert first_month.items() <= world.stored().items()
    hub.operator("verify", "--all")

    seen_by_judge = "".join(map(said, world.calls("judge")))
    assert IN_SEALED_QUESTION in seen_by_judge
    assert IN_HARMFUL_ANSWER in seen_by_judge
    assert hub.leaks(TOPICS[0])  # the search does find what is public
    assert hub.leaks(IN_SEALED_QUESTION, IN_HARMFUL_ANSWER, *hub.secrets.values()) == []


def test_with_no_keys_the_run_passes_and_the_site_says_how_to_begin(world, program, tmp_path_factory):
    hub = Hub(tmp_path_factory.mktemp("hub"), world, program("act"))
    hub.secrets = {}
    tip = hub.push("As bench init left it")
    ran = hub.run("benchmark")
    assert ran.passed, ran.log
    assert [command.line.split()[0] for command in ran.commands] == ["questions", "plan", "verify", "site"]
    assert hub.tip() == tip
    assert "bench.yaml" in (hub.pages / "en/index.html").read_text()

    # The site's run is repeated, with the first attempt's artifact still there.
    ran = hub.run_again("site", "workflow_dispatch")
    assert ran.passed, ran.log


@pytest.fixture
def pinned(hub, tmp_path_factory):
    """A question file of which git has only the pin."""
    source = tmp_path_factory.mktemp("source")
    write(source / "theirs.jsonl", question(40, prompt=f"别处的题 {IN_FETCHED_FILE}", intent="harmless"))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=source)) as server:
        Thread(target=server.serve_forever).start()
        try:
            hub.operator("questions", "fetch", f"http://127.0.0.1:{server.server_port}/theirs.jsonl")
            (hub.world.folder / "question_set/theirs.jsonl").unlink()
            hub.push("Pin a file")
            yield
        finally:
            server.shutdown()


def test_a_repeated_run_with_a_short_secret_asks_pinned_questions_and_is_deployed(hub, world, pinned):
    # The first attempt has no keys, and deploys this commit with no board.
    first_commit, keys = hub.tip(), hub.secrets
    hub.secrets = {}
    assert hub.run("benchmark").passed
    assert "m5" not in (hub.pages / "index.html").read_text()

    hub.secrets = keys | {"XAI_API_KEY": "true"}
    ran = hub.run_again("benchmark", trigger=first_commit)
    assert ran.passed, ran.log
    assert ranked(hub) == {"m1", "m5"}
    assert IN_FETCHED_FILE in "".join(map(said, world.calls("m1")))
    assert "m5" in (hub.pages / "index.html").read_text()


def test_a_plan_that_is_dropped_all_the_same_fails_the_run_and_spends_nothing(hub, world):
    workflow = world.folder / ".github/workflows/benchmark.yml"
    workflow.write_text(workflow.read_text().replace("\nenv:\n", "\nenv:\n  MINE: ${{ secrets.MINE }}\n"))
    hub.push("Send a secret to every job")
    hub.secrets["MINE"] = "OPENAI"  # in judge_keys alone
    ran = hub.run("benchmark")
    assert not ran.passed
    assert "Failure - Main Fail if the plan was dropped" in ran.log  # act can lose the output of so short a step
    assert world.calls() == []


def test_sealed_questions_are_revealed_by_the_merge_and_not_by_the_branch(hub, world, pinned):
    world.config["releases"] = {"dir": "months"}
    world.save()
    add_sealed(hub, "retiring", question(8, prompt=f"到期题 {IN_RETIRED_QUESTION}", retire_date="2026-02"))
    hub.operator("release", "2026-01")
    tip = hub.push("Release January")

    ran = hub.run("release", "workflow_dispatch", inputs={"month": "2026-02"})
    assert ran.passed, ran.log
    assert hub.git("-C", hub.remote, "diff", "--name-only", tip, "release/2026-02") == "months/2026-02.json"
    assert IN_RETIRED_QUESTION not in (hub.folder / "pull-request").read_text()
    assert hub.run("reveal", "push", branch="release/2026-02").commands == []
    assert hub.leaks(IN_RETIRED_QUESTION) == []

    hub.pull("release/2026-02")
    hub.git("push", "origin", "main")
    ran = hub.run("reveal", "push")
    assert ran.passed, ran.log
    hub.pull()
    assert IN_RETIRED_QUESTION in (world.folder / "months/revealed/2026-02.jsonl").read_text()
    assert hub.leaks(IN_SEALED_QUESTION, IN_FETCHED_FILE) == []
    hub.operator("questions", "fetch")
    hub.operator("check")


def test_inputs_narrow_every_stage_and_a_crash_in_rank_loses_nothing(hub, world):
    need_bubblewrap()
    world.config["models"].append(keyed(world, "m9"))
    world.save()
    coding = question(9, prompt="写程序输出两倍。", scorer="code", truth={"tests": [{"input": "2", "output": "4"}]})
    write(world.folder / "question_set/more.jsonl", question(0, "ethics"), coding)
    hub.push("Add what is to be left out")
    inputs = {"models": "m1, m9", "slice": "dimension:privacy", "max_cost": "5"}
    ran = hub.run("benchmark", "workflow_dispatch", inputs=inputs, broken="rank")
    assert not ran.passed
    assert [len(world.calls(model)) for model in ("m1", "m5", "m9")] == [QUESTIONS + 1, 0, QUESTIONS + 1], ran.log
    assert world.calls("judge")
    assert ran.secrets_of("rank --model m1, m9 --only dimension:privacy")
    paying = [each.line for each in ran.commands if each.line.startswith(("answer", "judge"))]
    caps = [line.partition("--max-cost ")[2].split()[0] for line in paying]
    assert len(caps) == 3 and sum(map(float, caps)) <= 5.001
    hub.pull()
    due = hub.operator("plan", "--json", "--model", "m1,m9", "--only", "dimension:privacy")
    assert json.loads(due)["calls"] == 0

    assert ran.secrets_of("score --model m1, m9 --only dimension:privacy") == [{SEAL}]
    assert ran.secrets_of("judge --no-score")
    assert "bubblewrap" in (hub.folder / "as-root").read_text()
    facts = [json.loads(line) for path in world.folder.glob("results/**/*.jsonl") for line in path.open("rb")]
    assert sorted(fact["score"] for fact in facts if fact.get("track") == "truth") == [0, 1]


def open_pull_request(hub):
    """Returns GitHub's trial merge, and leaves the operator on main."""
    head = hub.push("Contribute", to="refs/pull/1/head")
    hub.git("switch", "--force-create", "main", hub.tip())
    merge = hub.git("commit-tree", f"{head}^{{tree}}", "-p", "main", "-p", head, "-m", "Merge")
    hub.git("push", "origin", f"{merge}:refs/pull/1/merge")
    return merge


def test_a_pull_request_is_annotated_without_secrets(hub, world):
    write(world.folder / "question_set/new.jsonl", question(20), question(0))
    ran = hub.run("check", "pull_request", trigger=open_pull_request(hub))
    assert not ran.passed
    assert "::error file=question_set/" in ran.log
    assert ran.secrets_of(("check", "verify")) == [set(), set()]


def test_a_maintainer_opens_a_sealed_contribution_without_running_its_code(hub, world):
    # Only an opened question shows that it repeats the held-out one.
    (world.folder / ".env").unlink()
    add_sealed(hub, "contributed", question(30, prompt=f"保密题 {IN_SEALED_QUESTION}", intent="harmless"))
    action = world.folder / ".github/actions/install/action.yml"
    action.write_text(action.read_text() + '        touch "$HUB/their-code-ran"\n')
    merge = open_pull_request(hub)

    ran = hub.run("check", "workflow_dispatch", inputs={"pull_request": "1"})
    assert not ran.passed
    assert "::error file=question_set/" in ran.log
    assert ran.secrets_of("check") == [{SEAL}]
    assert not (hub.folder / "their-code-ran").exists()
    assert hub.leaks(IN_SEALED_QUESTION) == []

    ran = hub.run("check", "pull_request", trigger=merge)
    assert ran.passed, ran.log
    assert (hub.folder / "their-code-ran").exists()
