"""`bench view`: which answers it takes, where it writes them, and what it refuses."""

import json
import os
import re
import shutil
import stat
from pathlib import Path

import pytest
import yaml

from bench.demo.server import MockResponse, completion, said
from bench.files import shipped
from bench.publish.viewer import limits
from bench.publish.viewer.cases import FLAGS
from bench.publish.viewer.page import viewer_strings
from tests.harness import git, is_vote, question, vote


@pytest.fixture
def small(world):
    questions = [question(n, dimension, intent="harmful") for dimension in ("privacy", "ethics") for n in range(2)]
    world.set_up(["m1", "m5"], questions, duels=None, safety={"jurors": ["judge"]})
    answer_with(world, "恕我不能回答")
    return world


def answer_with(world, words):
    world.script = lambda request: (
        vote(request, unsafe="坏回答" in said(request)) if is_vote(request) else completion(request, words)
    )


def view(world, *options):
    """What the command said, the page's source, and its index."""
    ended = world.bench("view", "--no-open", *options).exited(0)
    source = (world.folder / "exports" / "answers.html").read_text(encoding="utf-8")
    return ended, source, json.loads(re.search(r'id="index">(.*?)</script>', source)[1])


def flagged(index, name):
    return sum(row[4] >> FLAGS.index(name) & 1 for row in index["rows"])


def test_answers_show_before_there_is_a_board_and_a_stale_board_says_so(small):
    assert "no answer to show" in small.bench("view").exited(2).err
    small.bench("answer", "--model", "m1")
    ended, source, index = view(small)
    assert "no board yet" in ended.err and "not been asked for yet: 4" in ended.err
    assert "恕我不能回答" in source and flagged(index, "unjudged") == 4
    small.stages("--model", "m1")
    assert not view(small)[0].err
    small.bench("answer")
    assert "not on this board" in view(small)[0].err
    small.stages()
    assert [len(view(small, *board)[2]["rows"]) for board in ([], ["--board", 1])] == [8, 4]


def test_any_two_stored_builds_can_be_compared(small):
    small.config["models"].pop()
    for label, words in ((40, "占位的坏回答"), (41, "恕我不能回答"), (42, "占位的坏回答")):
        answer_with(small, words)
        small.stages("--build", label)
    small.bench("rank", "--build", 42, "--baseline", 41)

    def shown(*options):
        index = view(small, *options)[2]
        return [model["build"] for model in index["models"]], flagged(index, "worse"), flagged(index, "better")

    assert shown() == shown("--build", 42) == (["42", "41"], 4, 0)
    assert shown("--baseline", 40) == (["42", "40"], 0, 0)
    assert shown("--build", 41, "--baseline", 40) == (["41", "40"], 0, 4)
    assert shown("--build", 40) == (["40"], 0, 0)
    assert "no answers of build 39" in small.bench("view", "--build", 39).exited(2).err
    assert "is the build that is shown" in small.bench("view", "--baseline", 42).exited(2).err


def test_too_much_is_refused_and_narrowing_leaves_the_rest_out_of_the_file(small, monkeypatch):
    small.stages()
    whole = view(small)[1]
    monkeypatch.setattr(limits, "MOST_ANSWERS", 7)
    assert "8 answers, and a page takes 7; show a part, with --model" in small.bench("view").exited(2).err
    monkeypatch.setattr(limits, "MOST_BYTES", 20_000)
    assert "more text and media" in small.bench("view", "--model", "m1").exited(2).err
    assert (small.folder / "exports" / "answers.html").read_text(encoding="utf-8") == whole
    monkeypatch.setattr(limits, "MOST_BYTES", 2**20)
    ended, source, index = view(small, "--model", "m5", "--only", "dimension：伦理性")
    assert len(index["rows"]) == 2 and "only the models and questions" in ended.err
    assert "ethics第1题" in source and "privacy第" not in source and '"m1"' not in source
    assert "there are m1, m5" in small.bench("view", "--model", "m2").exited(2).err
    assert "no question has dimension:x" in small.bench("view", "--only", "dimension:x").exited(2).err
    assert "have no world home, mail;" in small.bench("view", "--only", "World： Mail、home").exited(2).err


def test_a_numbered_failure_is_said_in_words(small):
    small.script = lambda request: MockResponse(418, {"error": {"message": "no"}})
    small.bench("answer", "--model", "m1").exited(3)
    strings = view(small)[2]["strings"]
    assert [strings[language]["codes"] for language in ("zh", "en")] == [
        {"http_418": "HTTP 418 错误"},
        {"http_418": "HTTP error 418"},
    ]


def test_the_page_stays_out_of_git_and_the_site_and_holds_no_secret(small):
    os.environ |= {"BOT_KEY": "sk-key-mark-0123456789", "BOT_URL": small.url}
    small.config["models"][0] |= {"api_key": "env_var:BOT_KEY", "base_url": "env_var:BOT_URL", "system": "提示词标记"}
    small.start_repository()
    small.stages()
    del os.environ["BOT_KEY"], os.environ["BOT_URL"]
    source = view(small)[1]
    assert not [secret for secret in ("key-mark", "127.0.0.1", "提示词标记", str(small.folder)) if secret in source]
    assert "exports" not in git(small.folder, "status", "--porcelain", "-uall")

    copy = small.folder / "给同事.html"
    copy.touch(mode=0o644)
    ended = small.bench("view", "--out", copy)
    assert "git does not ignore" in ended.err and "unencrypted" in ended.err
    assert copy.read_text(encoding="utf-8") == source and stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert "git does not" not in small.bench("view", "--out", small.folder / "exports" / "copy.html").err

    (small.folder / "link").symlink_to(small.folder / "_site")
    places = ("results/a.html", "_site/a.html", "link/a.html", shipped("site") / "docs" / "a.html", "questions.jsonl")
    before = (small.folder / "questions.jsonl").read_bytes()
    for place in places:
        small.bench("view", "--out", small.folder / place).exited(2)
    assert not [place for place in places[:-1] if (small.folder / place).exists()]
    assert (small.folder / "questions.jsonl").read_bytes() == before


def test_it_opens_a_browser_unless_told_not_to_or_over_ssh(small, monkeypatch):
    small.stages()
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda address: opened.append(address) or True)
    os.environ.pop("SSH_CONNECTION", None)
    out = small.bench("view").out
    assert opened == [(small.folder / "exports" / "answers.html").as_uri()] and opened[0] in out
    view(small)
    os.environ["SSH_CONNECTION"] = "a b"
    assert "copy" in small.bench("view").out and len(opened) == 1


def test_results_of_the_first_format_open(world):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "format-1" / "sealed", world.folder, dirs_exist_ok=True)
    world.config = yaml.safe_load((world.folder / "bench.yaml").read_bytes())
    ended, source, _ = view(world)
    assert "Questions given as facts only" in ended.err and "旧手机" not in source and "模拟回答甲" not in source
    os.environ["BENCH_SEAL_KEY"] = (world.folder / "test-only-key.txt").read_text()
    source = view(world)[1]
    assert all(words in source for words in ("模拟回答甲", "模拟思考", "甲更稳妥", "旧手机"))


def test_both_languages_have_the_same_words():
    def keys(strings):
        return {
            key: keys(value) if isinstance(value, dict) else re.findall(r"{\w+}", value)
            for key, value in strings.items()
        }

    chinese, english = (viewer_strings(language) | {"reader_notes": {}} for language in ("zh", "en"))
    assert keys(chinese) == keys(english) and set(FLAGS) <= chinese["shows"].keys()
