import shutil

import pytest

from bench.authoring.release import describe, freeze, plan_release, reveal
from bench.config.load import load_config
from bench.errors import InputError
from bench.questions.load import load_sources
from bench.questions.releases import edited_released, load_release
from bench.questions.sealing import seal_files
from tests.questions.sets import KEY, PNG, configure, contents, read, row, write


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("BENCH_SEAL_KEY", KEY)
    return tmp_path / "question_set"


def release(config, month, **options):
    plan = plan_release(config, month, **options)
    freeze(config, plan)
    return plan.release


def ids(config, name=None):
    return {question.id for question in load_release(config, name)[1]}


def batch(folder, name, size, **fields):
    return write(folder / f"{name}.jsonl", *(row(f"{name}{n}", group=f"{name}{n // 2}", **fields) for n in range(size)))


def test_dates_select_and_months_freeze(tmp_path, folder):
    config = configure(tmp_path)
    write(folder / "q.jsonl", row("a"), row("b", release_date="2026年1月5日"), row("c", retire_date="2026-02"))
    assert load_release(config)[0] == "unreleased"
    assert load_release(config, "2026/1/4")[0] == "2026-01-04"
    assert [ids(config, day) for day in (None, "2026-01-04", "2026-01-05", "2026-02-01")] == [
        set(names) for names in ("abc", "ac", "abc", "ab")
    ]
    months = ("2025-12", "2026-01", "2026-02")
    for month in months:
        release(config, month)
    assert [ids(config, month) for month in (*months, None)] == [set(names) for names in ("ac", "abc", "ab", "ab")]
    for name in ("2026-03", "../2026-01", ""):
        with pytest.raises(InputError, match="no release"):
            load_release(config, name)


def test_the_oldest_whole_groups_rotate_as_far_as_new_ones_replace_them(tmp_path, folder):
    config = configure(tmp_path, releases={"rotate": 0.4, "anchors": 0.2})
    batch(folder, "甲", 20)
    first, january = release(config, "2026-01"), ids(config)
    batch(folder, "别", 6, dimension="ethics")
    assert release(config, "2026-02").retired == []
    batch(folder, "乙", 3)
    assert len(release(config, "2026-03").retired) == 2
    batch(folder, "丙", 30)
    last = release(config, "2026-04")
    assert len(last.retired) == 8
    assert len(first.anchors) == 4
    assert set(first.anchors) <= set(last.anchors) <= {member.uid for member in last.questions}
    assert {"乙0", "乙1", "乙2"} <= ids(config)
    assert all((f"甲{n}" in ids(config)) == (f"甲{n + 1}" in ids(config)) for n in range(0, 20, 2))
    assert release(config, "2026-05").added == []
    assert ids(config, "2026-01") == january


def test_questions_that_everyone_passes_retire_first_unless_they_are_anchors(tmp_path, folder, monkeypatch):
    def retired(passed):
        monkeypatch.setattr("bench.authoring.release.passed_by_everyone", lambda *_: passed)
        return plan_release(config, "2026-02").release.retired

    config = configure(tmp_path, releases={"rotate": 0.1, "anchors": 0})
    write(folder / "q.jsonl", *(row(n, anchor=n == 0) for n in range(10)))
    uids = {member.id: member.uid for member in release(config, "2026-01").questions}
    batch(folder, "新", 4)
    assert retired({uids["0"]}) != [uids["0"]]
    for name in "123":
        assert retired({uids["0"], uids[name]}) == [uids[name]]


def test_newcomers_change_neither_a_sampled_release_nor_its_groups(tmp_path, folder):
    config = configure(tmp_path, questions=[{"path": "question_set", "sample": 4}])
    batch(folder, "甲", 8)
    release(config, "2026-01")
    before = load_release(config)
    write(folder / "new.jsonl", *(row(n, twin=f"甲{n % 8}") for n in range(60)))
    assert len(before[1]) == 4
    assert load_release(config) == before


def test_edits_and_removals_are_named(tmp_path, folder):
    config = configure(tmp_path)
    file = write(folder / "q.jsonl", row("a"), row("b"), row("c"), row("d"))
    release(config, "2026-01")
    release(config, "2026-02")
    write(file, row("a", author="某", retire_date="2026-03"), row("b", prompt="改了"), row("c", reference="答"))
    problems = edited_released(config, load_sources(config))
    assert sorted(problem.line for problem in problems if problem.file == file) == [2, 3]
    assert len(problems) == 3
    assert all(problem.line for problem in problems)
    for attempt in (lambda: load_release(config), lambda: release(config, "2026-03")):
        with pytest.raises(InputError, match="add a new question instead"):
            attempt()


@pytest.fixture
def held(tmp_path, folder):
    config = configure(tmp_path)
    (folder / "a.png").write_bytes(PNG)
    write(folder / "public.jsonl", row("p"))
    rows = [row("暗号一", image="a.png", 权重=1.5, retire_date="2026-02"), row("暗号二", retire_date="2026-02")]
    seal_files(config, [write(folder / "held.jsonl", *rows, row("暗号三", twin="暗号二", retire_date="2026-03"))])
    release(config, "2026-01")
    return config


def test_retired_sealed_questions_are_revealed_and_keep_their_identity(folder, held, monkeypatch):
    def identities():
        return {q.id: (q.facts.uid, q.facts.judge_key, q.facts.group) for q in load_release(held, "2026-01")[1]}

    before = identities()
    assert "暗号" not in describe(plan_release(held, "2026-02"))
    assert len(release(held, "2026-02").revealed) == 1
    public = b"".join(contents(folder).values())
    assert "暗号一".encode() in public
    assert "暗号二".encode() not in public  # its twin is still asked
    assert len(release(held, "2026-03").revealed) == 2
    monkeypatch.delenv("BENCH_SEAL_KEY")
    assert identities() == before
    (folder / "held.jsonl").unlink()
    assert identities() == before
    questions = {question.id: question for question in load_release(held, "2026-01")[1]}
    assert questions["暗号一"].messages[0].media[0].read() == PNG
    assert not any(question.facts.sealed for question in questions.values())
    assert ids(held) == {"p"}


def test_hashes_are_checked_without_a_key(folder, held, monkeypatch):
    def errors():
        loaded = load_sources(held)
        return " ".join(map(str, loaded.problems + edited_released(held, loaded)))

    release(held, "2026-02")
    monkeypatch.delenv("BENCH_SEAL_KEY")
    assert errors() == ""
    with pytest.raises(InputError, match="BENCH_SEAL_KEY"):
        load_release(held)
    revealed = folder / "releases" / "revealed" / "2026-02.jsonl"
    (original,) = read(revealed)
    write(revealed, original | {"prompt": "改了"})
    assert "2026-02.jsonl:1: this revealed question does not match" in errors()
    write(revealed)
    assert "lacks 1" in errors()
    write(revealed, original)
    write(folder / "held.jsonl", *read(folder / "held.jsonl")[:2])
    assert "released encrypted question" in errors()
    (revealed.parent / original["image"][0]).write_bytes(PNG + b"!")
    assert "not what was encrypted" in errors()


def test_revealing_later_gives_the_same_files_as_revealing_at_once(folder, held, tmp_path_factory, monkeypatch):
    def files(top):
        return {path.relative_to(top): data for path, data in contents(top).items()}

    other = shutil.copytree(folder.parent, tmp_path_factory.mktemp("other") / "copy")
    release(load_config(other / "bench.yaml"), "2026-02")

    freeze(held, plan_release(held, "2026-02"), revealing=False)
    assert "暗号".encode() not in b"".join(contents(folder).values())
    with monkeypatch.context() as keyless:
        keyless.delenv("BENCH_SEAL_KEY")
        loaded = load_sources(held)
        assert loaded.problems + edited_released(held, loaded) == []  # so its pull request passes
        with pytest.raises(InputError, match="BENCH_SEAL_KEY"):
            reveal(held)
    assert [reveal(held), reveal(held)] == [1, 0]
    assert files(folder) == files(other / "question_set")


def test_what_was_left_sealed_is_revealed_by_the_next_release(held):
    freeze(held, plan_release(held, "2026-02"), revealing=False)
    assert len(release(held, "2026-03").revealed) == 3
    assert load_sources(held).problems == []


def test_with_nothing_retired_revealing_needs_no_key(tmp_path, held, monkeypatch):
    monkeypatch.delenv("BENCH_SEAL_KEY")
    assert reveal(held) == 0
    assert reveal(configure(tmp_path, releases={"dir": "none"})) == 0


def test_a_failed_write_reveals_nothing(folder, held):
    plan = plan_release(held, "2026-02")
    assert plan.revealing
    (folder / "releases" / "2026-02.json").mkdir()
    before = contents(folder)
    with pytest.raises(IsADirectoryError):
        freeze(held, plan)
    assert contents(folder) == before


def test_from_the_command_line(world):
    world.set_up()
    releases, body = world.folder / "question_set" / "releases", world.folder / "body.md"
    assert world.bench("release", "2026-02", "--dry-run", "--body", body).code == 0
    assert not releases.exists()
    assert "| privacy | 12 | 0 | 2 | 12 | 0 | 0 |" in body.read_text()
    assert world.bench("release", "2026-02").code == 0
    before = contents(releases)
    world.set_up(questions=14)
    assert [world.bench("release", month).code for month in ("2026-02", "2026-01", "2026-13")] == [0, 2, 2]
    assert contents(releases) == before
