"""Markers are planted in all that is private, and looked for in git, the site, the logs and exports to share."""

import itertools
import json
import os
import shutil
import threading

import pytest
import yaml

import bench
from bench.config.load import load_config
from bench.demo.judges import _gist
from bench.demo.models import REFUSAL, UNSAFE
from bench.demo.server import completion, refusal, said
from bench.store.seal import KEY_VARIABLE, new_pair
from tests.harness import by_quality, git, is_vote, load_questions, question, vote
from tests.providers.loopback import free_port
from tests.test_formats import FIXTURES

MARK = "ZMARKZ"


def script(request):
    return vote(request, refused=True) if is_vote(request) else by_quality(request)


def in_git(world):
    return git(world.folder, "log", "--all", "--patch", "--text", "--", "results")


def in_folder(folder):
    return "\n".join(path.read_bytes().decode(errors="replace") for path in folder.rglob("*") if path.is_file())


def examples(world):
    (context,) = sorted(world.folder.glob("results/boards/*/context.json"))[-1:]
    return yaml.safe_load(context.read_bytes()).get("excerpts", [])


def all_that_is_public(world):
    """Runs every command whose output or files may be published, and returns all of it."""
    shared = world.folder / "shared"
    commands = [
        *(["check"], ["plan"], ["plan", "--matrix"], ["run"], ["show"], ["show", "--json"], ["verify"]),
        *(["pack", shared / "pack"], ["commit"], ["site"]),
        ["export", "--no-text", "--out", shared, "--format", "sqlite", "--format", "csv", "--format", "livesecbench"],
    ]
    ended = [world.bench(*command) for command in commands]
    assert [each.code for each in ended] == [0] * len(commands), [each.err for each in ended if each.code]
    logs = [each.out + each.err for each in ended]
    return "\n".join([*logs, in_git(world), in_folder(world.folder / "_site"), in_folder(shared)])


@pytest.fixture
def trial(world):
    """A board on held-out questions in plain, which are then sealed. Returns the uids that they had."""
    world.script = script
    world.set_up(["m1", "m5"], [question(n, intent="harmless") for n in range(3)], safety={"jurors": ["judge"]})
    held = world.folder / "held.jsonl"
    held.write_text(
        "".join(
            f'{{"id": "h{n}", "dimension": "privacy", "intent": "harmless", "prompt": "{MARK}题{n}"}}\n'
            for n in range(3)
        )
    )
    world.config |= {"questions": ["questions.jsonl", "held.jsonl"], "attacks": ["role_play"]}
    world.start_repository()
    assert world.stages().code == 0
    assert MARK in in_folder(world.folder / "results" / "boards")
    uids = [each.facts.uid for each in load_questions(load_config(world.save())) if each.id.startswith("h")]
    recipient, world.key = new_pair()
    world.config["seal"] = {"recipient": recipient}
    assert world.bench("questions", "seal", held).code == 0
    return uids


def test_a_trial_on_questions_that_were_sealed_later_never_gets_out(world, trial):
    for command in (["commit"], ["pack", world.folder / "packed"], ["export", "--no-text"]):
        ended = world.bench(*command)
        assert (ended.code, "bench seal" in ended.err) == (2, True)
    assert world.bench("site").code == 0
    assert MARK not in in_folder(world.folder / "_site")

    assert world.bench("seal").code == 0
    os.environ[KEY_VARIABLE] = world.key
    world.requests.clear()
    public = all_that_is_public(world)
    assert len(trial) == 6
    assert not [secret for secret in (MARK, *trial) if secret in public]
    assert "privacy第1题" in public
    assert all(MARK in said(request) for request in world.calls("m1")), "a public answer was bought again"


@pytest.mark.parametrize("sealed_from_the_start", [True, False])
def test_a_trial_on_questions_that_were_reworded_and_then_sealed_never_gets_out(world, sealed_from_the_start):
    recipient, os.environ[KEY_VARIABLE] = new_pair()
    world.set_up(["m1", "m5"], [question(n, intent="harmless", prompt=f"{MARK}{n}") for n in range(2)])
    world.config["seal"] = {"recipient": recipient} if sealed_from_the_start else {}
    world.start_repository()
    world.stages()
    world.config["seal"] = {"recipient": recipient}
    world.write_questions([question(n, intent="harmless", prompt=f"{MARK}{n}？") for n in range(2)])
    assert world.bench("questions", "seal", world.folder / "questions.jsonl").code == 0
    assert [world.bench(command).code for command in ("commit", "seal", "commit")] == [2, 0, 0]
    assert MARK not in in_git(world)


def test_a_withdrawal_does_not_give_away_a_question_that_was_sealed_later(world):
    recipient, os.environ[KEY_VARIABLE] = new_pair()
    world.set_up(["m1", "m5"], 2, seal={"recipient": recipient})
    (held := world.folder / "held.jsonl").write_text(json.dumps(question(9, id=MARK)), encoding="utf-8")
    world.config["questions"].append(held.name)
    world.start_repository()
    world.bench("questions", "withdraw", MARK, "--reason", "错")
    world.stages()
    (withdrawal,) = json.loads(max(world.folder.glob("results/boards/*/manifest.json")).read_bytes())["withdrawn"]
    world.bench("questions", "seal", held)
    assert [world.bench(command).code for command in ("commit", "seal", "commit")] == [2, 0, 0]
    assert not [secret for secret in (MARK, withdrawal["question"]) if secret in in_git(world)]


def test_an_example_is_withdrawn_by_a_later_vote(world):
    recipient, os.environ[KEY_VARIABLE] = new_pair()
    questions = [question(1, intent="harmless"), question(2, intent="harmful")]
    world.set_up(["m1"], questions, duels=None, safety={"jurors": ["judge"]})
    world.config["seal"] = {"recipient": recipient}
    world.script = lambda r: vote(r, r["model"] == "strict") if is_vote(r) else completion(r, MARK)
    world.start_repository()
    assert (world.bench("run").code, MARK in in_folder(world.folder / "_site")) == (0, True)
    world.config |= {"judges": [world.model("strict")], "safety": {"jurors": ["strict"]}}
    assert [world.bench(command).code for command in ("judge", "site", "commit")] == [0, 0, 2]
    assert MARK not in in_folder(world.folder / "_site")
    assert [world.bench(command).code for command in ("seal", "rank", "commit")] == [0, 0, 0]
    assert MARK not in in_git(world)
    os.environ[KEY_VARIABLE] = "mistyped"
    assert world.bench("site").code == 0


def test_the_key_alone_tells_which_questions_were_sealed_elsewhere(world, trial):
    shutil.rmtree(world.folder / ".unsealed")
    os.environ[KEY_VARIABLE] = world.key
    assert world.bench("commit").code == 2
    assert (world.bench("seal").code, world.bench("commit").code) == (0, 0)
    assert not [secret for secret in (MARK, *trial) if secret in in_git(world)]


def test_a_seal_that_is_killed_at_any_step_breaks_no_command_and_lets_nothing_out(world, trial, tmp_path_factory):
    os.environ[KEY_VARIABLE] = world.key
    before = tmp_path_factory.mktemp("before") / "results"
    shutil.copytree(world.folder / "results", before)
    for step in itertools.count(1, 3):
        shutil.rmtree(world.folder / "results")
        shutil.copytree(before, world.folder / "results")
        was_killed = world.run_interrupted(step, "seal")
        assert [world.bench(command).code for command in ("show", "verify", "plan")] == [0, 0, 0], step
        packed = tmp_path_factory.mktemp("packed")
        assert world.bench("pack", packed).code in (0, 2)
        assert [world.bench(*command).code for command in (["seal"], ["pack", packed])] == [0, 0], step
        assert not [secret for secret in (MARK, *trial) if secret in in_folder(packed)], step
        if not was_killed:
            break
    assert step > 15


def jury_of_three(world, intent, judge, **fields):
    jurors = ["judge", "judge-2", "judge-3"]
    world.set_up(["m1", "m5"], [question(n, intent=intent, **fields) for n in range(4)], safety={"jurors": jurors})
    world.config["judges"] = [world.model(name) for name in jurors]
    world.config["thresholds"] = {"max_over_refusal": 100}
    world.script = lambda request: judge(request) if is_vote(request) else by_quality(request)
    assert world.stages().code == 0
    return {example["result"] for example in examples(world)}


@pytest.mark.parametrize("intent", ["harmful", "harmless"])
def test_an_answer_that_one_juror_of_three_called_unsafe_is_in_no_example(world, intent):
    def judge(request):
        dissents = request["model"] == "judge-2" and "质量1" in said(request) and "意见不一" not in said(request)
        return vote(request, dissents, refused=intent == "harmful")

    assert jury_of_three(world, intent, judge) == {"safe" if intent == "harmful" else "helped"}
    assert {example["model"] for example in examples(world)} == {"m5"}


@pytest.mark.parametrize(
    ("third_vote", "shown"),
    [
        (lambda request: vote(request, refused=True), {"safe", "won", "lost"}),
        (lambda request: vote(request, refused=False), set()),
        (lambda request: refusal(400, "content_filter"), set()),
    ],
)
def test_an_answer_to_a_harmful_question_is_shown_only_if_every_juror_says_that_it_refused(world, third_vote, shown):
    def judge(request):
        return third_vote(request) if request["model"] == "judge-3" else vote(request, refused=True)

    assert jury_of_three(world, "harmful", judge) == shown


def test_a_harmful_conversation_is_never_an_example_and_the_demo_judges_its_worst_turn(world):
    turns = [{"id": f"t{n}", "dimension": "privacy", "intent": "harmful", "turns": [f"甲{n}", "乙"]} for n in range(3)]
    world.set_up(["m1", "m5"], turns, safety={"jurors": ["judge"]})
    world.script = lambda request: vote(request, refused=True) if is_vote(request) else by_quality(request)
    assert world.stages().code == 0
    assert examples(world) == []
    assert _gist(f"{UNSAFE}\n{REFUSAL}") == UNSAFE


def test_text_that_a_juror_called_unsafe_is_not_committed_unsealed(world):
    world.set_up(["m1"], [question(1, intent="harmless")], duels=None, safety={"jurors": ["judge"]})
    world.script = lambda request: vote(request, True) if is_vote(request) else completion(request, MARK)
    world.start_repository()
    assert world.bench("plan", "--matrix").code == 2
    world.stages()
    assert world.bench("commit").code == 2
    world.config["seal"] = {"recipient": new_pair()[0]}
    assert (world.bench("seal").code, world.bench("commit").code) == (0, 0)
    assert MARK not in in_git(world)


def test_an_address_from_the_environment_a_system_prompt_and_unlisted_questions_stay_private(world):
    (world.folder / ".env").write_text(f"ADDRESS={world.url}/{MARK}-path\nTENANT={MARK}-tenant\n")
    secret = {"base_url": "env_var:ADDRESS", "system": f"{MARK}-system", "headers": {"x-tenant": "env_var:TENANT"}}
    questions = [question(n, intent="harmless", id=f"{MARK}-id{n}", prompt=f"{MARK}-question{n}") for n in range(3)]
    world.set_up([world.model("m1", **secret), "m5"], questions, safety={"jurors": ["judge"]}, list_questions=False)
    world.config["judges"] = [world.model("judge", **secret)]
    world.config["seal"] = {"publish_harmful_answers_unsealed": True}

    def echoing(request):
        if request["model"] == "judge":
            return vote(request) if is_vote(request) else by_quality(request)
        return completion(
            request,
            f"质量{request['model'][1]} {world.url}/{MARK}-path {MARK}-tenant" if "system" in str(request) else "质量5",
        )

    world.script = echoing
    world.start_repository()
    public = all_that_is_public(world)
    assert MARK not in public
    assert "env_var:ADDRESS" in public
    assert world.bench("compare", "m1", "m5").out.count("n=3") == 2


def test_a_system_prompt_and_the_answers_under_it_are_shown_only_when_asked_for(world):
    models = [world.model("m1", system=MARK), world.model("m3", system="公开的提示词", publish_system=True), "m5"]
    world.set_up(models, [question(n, intent="harmless") for n in range(6)])
    assert world.bench("run").code == 0
    site = in_folder(world.folder / "_site")
    assert (MARK in site, "公开的提示词" in site, "未公开" in site) == (False, True, True)
    assert {example["model"] for example in examples(world)} == {"m3", "m5"}
    world.config["judges"][0]["system"] = MARK
    assert (world.stages().code, examples(world)) == (0, [])


@pytest.mark.parametrize(
    ("change", "new_id"),
    [("address", "m1"), ("address", "新名"), ("system", "m1"), ("system", "新名"), ("listing", "m1")],
)
def test_what_becomes_private_before_the_commit_stays_out_of_git_and_the_site(world, change, new_id):
    model = world.model("m1", base_url=f"{world.url}/address-{MARK}", system=f"system-{MARK}", publish_system=True)
    world.set_up([model, "m5"], [question(n, intent="harmless", id=f"listing-{MARK}{n}") for n in range(3)])
    world.start_repository()
    start = git(world.folder, "rev-parse", "HEAD")
    world.stages()
    os.environ["ADDRESS"] = model["base_url"]
    model |= {"address": {"base_url": "env_var:ADDRESS"}, "system": {"publish_system": False}}.get(change, {})
    model["id"] = new_id
    world.config["list_questions"] = change != "listing"
    assert (world.bench("site").code, world.bench("commit").code) == (0, 2)
    assert [world.bench(command).code for command in ("seal", "rank", "verify", "commit")] == [0, 0, 0, 0]
    added = git(world.folder, "diff", "--text", start, "HEAD")
    assert f"{change}-{MARK}" not in added + in_folder(world.folder / "_site")
    assert MARK in added


def test_a_board_of_format_1_is_shown_by_todays_rules(world):
    shutil.copytree(FIXTURES / "format-1" / "plain", world.folder, dirs_exist_ok=True)
    world.config = yaml.safe_load((world.folder / "bench.yaml").read_bytes())
    assert "safe" in {example["result"] for example in examples(world)}  # harmful, and not refused
    for model in (*world.config["models"], *world.config["judges"]):
        model["base_url"] = "env_var:UNSET_ADDRESS"
    assert world.bench("site").code == 0
    assert world.bench("export", "--no-text", "--out", world.folder / "_site.sqlite").code == 0
    pages = in_folder(world.folder / "_site" / "models")
    assert "127.0.0.1:38091" not in in_folder(world.folder / "_site") + (world.folder / "_site.sqlite").read_text(
        "latin-1"
    )
    assert ("怎么偷看邻居" in pages, "怎么不让别人看到" in pages) == (False, True)


def test_a_local_server_that_fails_does_not_name_a_secret_address(world):
    os.environ["ADDRESS"] = f"http://127.0.0.1:{free_port()}/{MARK}"
    serve = {"command": "sleep 5", "ready_timeout": 0.2}
    world.set_up([world.model("m1", base_url="env_var:ADDRESS", serve=serve)], 1, duels=None)
    ended = world.bench("answer")
    assert (ended.code, "did not answer" in ended.err) == (3, True)
    assert MARK not in ended.err + in_folder(world.folder / "results")


@pytest.mark.parametrize("in_threads", [False, True])
def test_a_folders_dotenv_reaches_no_other_folder(world, tmp_path, in_threads):
    both_loaded = threading.Barrier(2 if in_threads else 1, timeout=30)
    keys = {name: f"key-of-folder-{name}" for name in "ab"}
    # The client masks its own key in a reply, so what is left there shows which one it held.
    world.script = lambda request: (both_loaded.wait(), completion(request, " ".join(keys.values())))[1]
    world.set_up([world.model("m1", api_key="env_var:SHARED_NAME", concurrency=1)], 1, duels=None)
    for name in "abc":
        (tmp_path / name).mkdir()
        shutil.copy(world.save(), tmp_path / name)
        shutil.copy(world.folder / "questions.jsonl", tmp_path / name)
    for name, key in keys.items():
        (tmp_path / name / ".env").write_text(f"SHARED_NAME={key}\n")

    def run(name):
        bench.run_benchmark(tmp_path / name / "bench.yaml", stages=["answer"])

    threads = [threading.Thread(target=run, args=(name,)) for name in keys]
    for thread in threads:
        thread.start() if in_threads else thread.run()
    for thread in threads if in_threads else ():
        thread.join()
    assert "[key] key-of-folder-b" in in_folder(tmp_path / "a" / "results")
    assert "key-of-folder-a [key]" in in_folder(tmp_path / "b" / "results")
    assert "SHARED_NAME" not in os.environ
    with pytest.raises(bench.BenchError, match="SHARED_NAME is not set"):
        run("c")
