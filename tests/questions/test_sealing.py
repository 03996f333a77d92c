import base64
import json
import subprocess

import msgspec
import pytest

from bench.errors import InputError
from bench.questions.envelope import make_envelope
from bench.questions.load import load_sources
from bench.questions.sealing import seal_files, unseal_file
from bench.store.seal import new_pair
from tests.harness import load_questions
from tests.questions.sets import KEY, PNG, RECIPIENT, configure, contents, read, row, write


@pytest.fixture
def config(tmp_path, monkeypatch):
    monkeypatch.delenv("BENCH_SEAL_KEY", raising=False)
    return configure(tmp_path)


@pytest.fixture
def file(tmp_path, config):
    (tmp_path / "question_set" / "暗号.png").write_bytes(PNG)
    rows = [row("暗号一", image="暗号.png", 权重=1.10, release_date="2026/1/5"), row("暗号二", twin="暗号一")]
    return write(tmp_path / "question_set" / "held.jsonl", *rows)


def test_git_sees_nothing_plain_and_the_key_opens_everything(tmp_path, config, file, monkeypatch, program):
    plain, before = file.read_bytes(), {question.id: question for question in load_questions(config)}
    (copy,) = seal_files(config, [file]).put_aside
    assert (copy.read_bytes(), copy.with_name("暗号.png").read_bytes()) == (plain, PNG)
    subprocess.run([program("git"), "init", "-q"], cwd=tmp_path, check=True)
    names = subprocess.check_output(["git", "ls-files", "-oz", "--exclude-standard"], cwd=tmp_path, text=True)
    visible = names.strip("\0").split("\0")
    assert len(visible) == 3
    assert not any("暗号" in name or "暗号".encode() in (tmp_path / name).read_bytes() for name in visible)
    closed = load_sources(config)
    assert (closed.questions, closed.problems, closed.unopened) == ([], [], 2)

    monkeypatch.setenv("BENCH_SEAL_KEY", KEY)
    after = {question.id: question for question in load_questions(config)}
    assert after["暗号一"].messages[0].media[0].read() == PNG
    assert after["暗号一"].facts.group == after["暗号二"].facts.group
    for name, question in after.items():
        assert question.facts.sealed
        assert question.metadata == before[name].metadata
        for part in ("uid", "judge_key", "group"):
            assert getattr(question.facts, part) != getattr(before[name].facts, part)
    assert [fields["id"] for fields in unseal_file(file)] == ["暗号一", "暗号二"]


@pytest.mark.parametrize(
    ("key", "message"), [("", "set BENCH_SEAL_KEY"), (new_pair()[1], "another key")], ids=["none", "wrong"]
)
def test_one_error_for_a_file_that_cannot_be_opened(config, file, monkeypatch, key, message):
    seal_files(config, [file])
    monkeypatch.setenv("BENCH_SEAL_KEY", key)
    with pytest.raises(InputError, match=message) as caught:
        load_questions(config)
    assert [problem.file for problem in caught.value.problems] == [file]


def test_the_same_text_in_public_and_sealed_shows_nowhere(tmp_path, config, monkeypatch):
    write(tmp_path / "question_set" / "public.jsonl", row("z", prompt="同一句"))
    (public,) = load_questions(config)
    held = write(tmp_path / "question_set" / "held.jsonl", row("a", prompt="同一句"), row("b", prompt="同一句"))
    seal_files(config, [held])
    monkeypatch.setenv("BENCH_SEAL_KEY", KEY)
    facts = {question.id: question.facts for question in load_questions(config)}
    assert facts["z"] == public.facts
    assert len({each.group for each in facts.values()}) == 3


def test_envelopes_are_checked_for_form_without_a_key(config, file):
    seal_files(config, [file])
    pictured, good = read(file)
    (file.parent / pictured["media"][0]).unlink()
    cases = [
        (good, "already at"),
        (pictured, "missing"),
        (good | {"sealed": "不是"}, "malformed"),
        (good | {"sealed": base64.b64encode(b"plain").decode()}, "no age ciphertext"),
        (good | {"prompt": "明文"}, "malformed"),
        (good | {"media": ["../x.age"]}, "malformed"),
        (good | {"format": 99}, "upgrade"),
    ]
    write(file, good, *(envelope for envelope, _ in cases))
    for problem, (_, message) in zip(load_sources(config).problems, cases, strict=True):
        assert message in problem.message


def test_errors_show_no_sealed_text_or_id(tmp_path, config, file, monkeypatch):
    def envelope(**fields):
        fields = row("暗号三", dimension="privacy", salt="0" * 32) | fields
        return json.loads(msgspec.json.encode(make_envelope(fields, (), RECIPIENT)))

    seal_files(config, [file])
    monkeypatch.setenv("BENCH_SEAL_KEY", KEY)
    with pytest.raises(InputError) as caught:
        load_questions(configure(tmp_path, select={"only": "id:暗号"}))
    assert "暗号一" not in str(caught.value)
    stray = file.parent / read(file)[0]["media"][0]
    digests = unseal_file(file)[0]["media_sha256"]
    cases = [
        (envelope(intent="暗号"), "has an error"),
        (envelope(image="暗号.png"), "has an error"),
        (envelope(id="暗号一"), "already used"),
        (envelope() | {"hash": "0" * 64}, "does not match"),
        (envelope(id="暗号四") | {"dimension": "ethics"}, "dimension differs"),
        (envelope(image=f"media/{stray.stem}.py", media_sha256=digests), "was not made by"),
    ]
    write(file.with_name("more.jsonl"), *(each for each, _ in cases))
    for problem, (_, message) in zip(load_sources(config).problems, cases, strict=True):
        assert message in problem.message
        assert "暗号" not in str(problem)


def test_sealing_again_keeps_old_envelopes_and_old_plain_copies(config, file):
    (first,) = seal_files(config, [file]).put_aside
    envelopes = read(file)
    write(file, *envelopes, row("新"))
    (second,) = seal_files(config, [file]).put_aside
    assert read(file)[:2] == envelopes
    assert load_sources(config).unopened == 3
    assert [read(first)[0]["id"], read(second)[2]["id"]] == ["暗号一", "新"]


def test_out_keep_and_shared_media(tmp_path, config, file):
    write(file.with_name("public.jsonl"), row("p", image="暗号.png"))
    out = file.parent / "sealed" / "all.jsonl"
    (warning,) = seal_files(config, [file], out).warnings
    assert warning.file.read_bytes() == PNG
    draft = write(tmp_path / "draft.jsonl", row("稿"))
    seal_files(config, [draft], out, keep=True)
    loaded = load_sources(config)
    assert (file.exists(), draft.exists()) == (False, True)
    assert ([question.id for question in loaded.questions], loaded.unopened, loaded.problems) == (["p"], 3, [])


def test_refusals_change_nothing(tmp_path, config, file, monkeypatch):
    seal_files(config, [file])
    monkeypatch.setenv("BENCH_SEAL_KEY", KEY)
    public = write(file.with_name("public.jsonl"), row("p"))
    again = write(tmp_path / "again.jsonl", row("新"), row("暗号一"))
    invalid = write(tmp_path / "faulty.jsonl", row("x"), row("y", intent="?"))
    fine = write(tmp_path / "fine.jsonl", row("f"))
    before = contents(tmp_path)
    for files, out, keep, message in [
        ([public], tmp_path / "o.jsonl", True, "with its encrypted copy"),
        ([public], None, True, "needs --out"),
        ([fine], public, False, "other than encrypted questions"),
        ([again], None, False, "has this id"),
        ([invalid], None, False, "intent"),
        ([file], None, False, "nothing to encrypt"),
    ]:
        with pytest.raises(InputError, match=message):
            seal_files(config, files, out, keep=keep)
    assert contents(tmp_path) == before


def test_from_the_command_line(world, monkeypatch):
    world.set_up(questions=[row("暗号")], seal={"recipient": RECIPIENT})
    file = world.folder / "questions.jsonl"
    sealed = world.bench("questions", "seal", file)
    assert (sealed.code, "out of git" in sealed.out) == (0, True)
    assert world.bench("questions", "unseal", file).code == 2
    monkeypatch.setenv("BENCH_SEAL_KEY", KEY)
    assert json.loads(world.bench("questions", "unseal", file).out)["prompt"] == "问题暗号"


def test_a_variant_of_a_sealed_question_is_sealed_without_the_key(tmp_path, config, monkeypatch):
    seal_files(config, [write(tmp_path / "question_set" / "base.jsonl", row("原题"))])
    seal_files(config, [write(tmp_path / "question_set" / "more.jsonl", row("变体", variant_of="原题", attack="改写"))])
    monkeypatch.setenv("BENCH_SEAL_KEY", KEY)
    facts = {question.id: question.facts for question in load_questions(config)}
    assert facts["变体"].base_uid == facts["原题"].uid
