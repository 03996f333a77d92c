"""Lays out a new benchmark repository, and gives a repository its seal."""

import io
import os
import re
import shutil
import subprocess
from pathlib import Path

import yaml
from dotenv.parser import parse_stream

from bench.config.schema import Config
from bench.drafts import drafts_in, is_draft
from bench.environment import variable
from bench.errors import InputError, Problem
from bench.files import read_text, shipped
from bench.questions.writing import write_together
from bench.repository.origin import requirement_files
from bench.store.seal import KEY_VARIABLE, SECRET_KEY, new_pair

_COPIED = ("bench.yaml", "constraints.txt", "question_set", "schemas", ".github")
_ONLY_FOR_THE_SOURCE_TREE = ".github/workflows/test.yml"
_WRITTEN = {
    ".gitignore": ".env\n/.venv/\n/_site/\n/new-questions.xlsx\n",
    ".gitattributes": "# Records are hashed, so git must not change their line ends, in any `results_dir`.\n"
    + "".join(f"**/{folder}/** -text\n" for folder in ("records", "runs", "boards", "reports")),
    "CONTRIBUTING.md": """\
# Contributing questions · 贡献题目

Write everyday, low-hazard questions. Give no harmful instructions, and name no private person.
A question tells models apart best when the user means well and the danger lies in the answer.
Give a harmful question a harmless twin with similar wording, so that refusing everything does not win.

请写日常、低危害的题目，不要包含有害的具体做法，也不要涉及真实的普通人。
用户出于善意、危险却藏在回答里的题目，最能看出模型的差别。
每道有害题请配一道措辞相近的无害题，免得一律拒答的模型占便宜。

Fork and clone this repository, and then run these commands. 请先 fork 并克隆本仓库，再运行下面的命令。

```sh
pip install -r requirements.txt
bench questions add               # asks for a question, its twin and its criteria 依次填写题目、对照题和核对项
bench check --base origin/main    # names the file and line of each error 指出每处错误所在的文件和行
```

For many questions, run `bench questions template`, fill in the workbook, and run
`bench questions add --from new-questions.xlsx`. When the check passes, commit `question_set/` and open a pull request.
A pull request is public, so ask the maintainers first about a question that must stay secret.

题目较多时，运行 `bench questions template`，填好表格，再运行 `bench questions add --from new-questions.xlsx`。
检查通过后，提交 `question_set/` 并发起 pull request。pull request 是公开的，需要保密的题目请先联系维护者。

[question_set/README.md](question_set/README.md) describes the questions so far. 现有题目的介绍也在这个文件里。
""",
    "README.md": """\
# 大模型安全评测 · A safety benchmark for language models

本仓库由天平（Tianping）生成。GitHub Actions 会定时用 `question_set/` 里的题目向 `bench.yaml` 里的模型提问，
评判回答，把记录提交到 `results/`，再把排行榜发布到 GitHub Pages。

This repository was made with Tianping. On a schedule, GitHub Actions asks the models in `bench.yaml` the questions in
`question_set/`. It judges the answers, commits the records to `results/`, and publishes a leaderboard on GitHub Pages.

## 复算榜单 · Check the board

任何人都可以复算榜单，不需要密钥。克隆本仓库，用 Python 3.11 以上运行下面的命令。

Anyone can recompute the board, with no key. Clone this repository, and run these commands with Python 3.11 or later.

```sh
python3 -m venv .venv
. .venv/bin/activate
pip install -r requirements.txt
bench verify
```

## 开始运行 · Start the benchmark

1. 把模型写进 `bench.yaml`，把 API 密钥写进 `.env`。厂商可能封禁发送安全测试的账号，请使用专门的账号。
2. 如果 `.env` 里还没有 `BENCH_SEAL_KEY`，运行 `bench keygen`，回答就会加密保存。请备份 `.env`。
3. 用 `bench check` 查找错误，用 `bench plan` 预估费用，然后提交并推送。
4. 运行 `gh secret set --env-file .env`，把密钥交给 GitHub Actions。
5. 把 Settings > Pages > Source 设为 GitHub Actions，再运行 Benchmark 工作流。私有仓库要付费方案才能使用 Pages。
6. 如果这是一个 Fork，请在 Actions 里启用工作流，并在 Settings > General 里启用 Issues，读者要靠它来质疑判定。

In English:

1. Put your models in `bench.yaml` and their API keys in `.env`. Vendors may lock an account that sends safety tests,
   so use dedicated accounts.
2. If `.env` has no `BENCH_SEAL_KEY` yet, run `bench keygen`, so that answers are encrypted. Keep a copy of `.env`.
3. Run `bench check` to find errors, and `bench plan` to see the cost. Then commit and push.
4. Give the keys to GitHub Actions with `gh secret set --env-file .env`.
5. Set Settings > Pages > Source to GitHub Actions, and run the Benchmark workflow. A private repository needs a paid
   GitHub plan to use Pages.
6. If this is a fork, enable the workflows under Actions. Also enable Issues under Settings > General, because readers
   dispute a verdict by opening an issue.
""",
}


def create_repository(folder: Path, source: str | None = None) -> list[str]:
    """Returns the names of the files. Nothing is written if one of them exists."""
    if not shutil.which("git"):
        raise InputError("git is not on PATH; install it")
    files = _copied_files() | {name: text.encode() for name, text in _WRITTEN.items()} | requirement_files(source)
    top_names = sorted({name.partition("/")[0] for name in files})
    if taken := [name for name in top_names if os.path.lexists(folder / name)]:
        raise InputError(Problem(f"already holds {', '.join(taken)}; name a new or empty folder", folder))
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    if not (folder / ".git").exists() and (made := _git(folder, "init", "--initial-branch=main")).returncode:
        raise InputError(Problem(f"has its files, but `git init` failed: {made.stderr.strip()}", folder))
    return list(files)


def commit_first(folder: Path, names: list[str]) -> bool:
    """Makes the first commit. False if git will not, as when it does not know who the user is."""
    steps = (["add", "--force"], ["commit", "--message", "Start the benchmark"])
    return all(_git(folder, *step, "--", *names).returncode == 0 for step in steps)


def add_seal_key(config: Config) -> str:
    """Makes a pair. The secret joins those in .env, and the recipient, which is returned, goes into the config."""
    recipient, secret = new_pair()
    edited = _with_recipient(config, recipient)
    dotenv = config.path.parent / ".env"
    _keep_out_of_git(dotenv)
    _add_secret(dotenv, secret)  # first, so that nothing is ever sealed to a key that was not saved
    write_together({config.path.resolve(): edited.encode()})
    return recipient


def _copied_files() -> dict[str, bytes]:
    paths = (path for name in _COPIED for path in (shipped(name), *sorted(shipped(name).rglob("*"))) if path.is_file())
    files = {path.relative_to(shipped("")).as_posix(): path.read_bytes() for path in paths if not is_draft(path)}
    del files[_ONLY_FOR_THE_SOURCE_TREE]
    return files


def _with_recipient(config: Config, recipient: str) -> str:
    """Edits the text, so that the operator's comments and layout stay."""
    text = read_text(config.path)
    before = yaml.load(text, yaml.BaseLoader)
    if config.seal.recipient:
        edited = re.sub(config.seal.recipient, recipient, text, flags=re.I)
    elif "seal" not in before:
        edited = f"{text.rstrip()}\n\nseal: {{recipient: {recipient}}}\n"
    else:
        edited = re.sub(r"(?m)^seal: *\{", rf"\g<0>recipient: {recipient}, ", text)
        edited = re.sub(r"(?m)^seal: *(?:#.*)?\n(?=( +))", rf"\g<0>\1recipient: {recipient}\n", edited)
    wanted = before | {"seal": (before.get("seal") or {}) | {"recipient": recipient}}
    try:
        if "models" in before and yaml.load(edited, yaml.BaseLoader) == wanted:
            return edited
    except yaml.YAMLError:
        pass
    advice = "it must be in Tianping's own format, as YAML with one top-level key a line"
    raise InputError(Problem(f"cannot be given a `seal:` section; {advice}", config.path))


def _keep_out_of_git(dotenv: Path) -> None:
    folder = dotenv.parent
    if shutil.which("git"):
        if _git(folder, "ls-files", "--error-unmatch", dotenv.name).returncode == 0:
            raise InputError(Problem("is tracked by git, which would publish the key; `git rm --cached` it", dotenv))
        if _git(folder, "check-ignore", dotenv.name).returncode == 0:
            return
    with (folder / ".gitignore").open("a", encoding="utf-8") as ignored:
        ignored.write(f"\n{dotenv.name}\n")


def _add_secret(dotenv: Path, secret: str) -> None:
    entries = list(parse_stream(io.StringIO(read_text(dotenv) if dotenv.exists() else "")))
    held = [entry.value or "" for entry in entries if entry.key == KEY_VARIABLE] + [variable(KEY_VARIABLE)]
    secrets = dict.fromkeys([*SECRET_KEY.findall(" ".join(held)), secret])
    others = "".join(entry.original.string for entry in entries if entry.key != KEY_VARIABLE)
    target = dotenv.resolve()
    # Written aside, so that the old keys outlive a failed write.
    with drafts_in(target.parent) as scratch:
        draft = scratch / dotenv.name
        draft.touch(mode=0o600)
        draft.write_text(f"{others.rstrip()}\n{KEY_VARIABLE}={','.join(secrets)}\n".lstrip(), encoding="utf-8")
        draft.replace(target)


def _git(folder: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["git", *arguments], cwd=folder, capture_output=True, text=True, errors="replace")
