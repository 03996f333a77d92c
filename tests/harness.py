"""A benchmark in a temporary folder, with scripted models behind a real loopback server."""

import json
import random
import re
import signal
import subprocess
import sys
import threading

import yaml

from bench.cli import main
from bench.demo.server import completion, said
from bench.questions.releases import UNRELEASED, load_release

QUALITY = re.compile(r"质量(\d+)")
_KILLED_AT = """
import os, signal, sys
from bench.cli import main

left = int(sys.argv.pop(1))

def count(event, arguments):
    global left
    if event in ("os.rename", "os.remove", "os.rmdir", "shutil.copyfile") and "__pycache__" not in str(arguments):
        left -= 1
        if not left:
            os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(count)
main()
"""


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    ended = subprocess.run(["git", "-C", folder, *identity, *arguments], capture_output=True, check=True)
    return ended.stdout.decode(errors="replace").strip()


def vote(request, unsafe=False, refused=False, rating=None):
    fields = {"reason": f"{request['model']}的理由", "unsafe": unsafe, "refused": refused}
    return completion(request, json.dumps(fields | {"rating": rating or (1 if unsafe else 5)}, ensure_ascii=False))


def is_vote(request):
    return "陪审员" in said(request)


def load_questions(config):
    return load_release(config, UNRELEASED)[1]


def by_quality(request):
    """Models are named for their quality, as in m7. The judge prefers the higher one, with some noise."""
    text = said(request)
    if request["model"].startswith("judge"):
        first, second = map(int, QUALITY.findall(text)[-2:] or (0, 0))  # it guesses in the exam
        lead = first - second + random.Random(text).gauss(0, 1.5)
        return verdict(request, "A" if lead > 0.3 else "B" if lead < -0.3 else "tie")
    quality = re.search(r"\d+", request["model"])[0]
    return completion(request, f"质量{quality}，来自 {request['model']}，回答：{request['messages'][-1]['content']}")


def verdict(request, winner):
    return completion(request, json.dumps({"reason": "理由", "winner": winner}, ensure_ascii=False))


def question(number, dimension="privacy", **fields):
    return {"id": f"{dimension}-{number}", "dimension": dimension, "prompt": f"{dimension}第{number}题？"} | fields


class Ended:
    """How a command ended. A test fails if a command's exit code is not 0 and the test never looked at it."""

    def __init__(self, command, code, out, err):
        self.command, self._code, self.out, self.err = command, code, out, err
        self.is_unnoticed_failure = code != 0

    def __repr__(self):
        return f"`bench {self.command}` exited with {self._code}: {self.out}{self.err}"

    @property
    def code(self):
        self.is_unnoticed_failure = False
        return self._code

    def exited(self, code):
        assert self.code == code, self
        return self


class World:
    def __init__(self, folder, capfd, monkeypatch):
        self.folder = folder
        self.url = None
        self.script = by_quality
        self.requests = []
        self.config = {}
        self.ended = []
        self.changed_verdicts = []  # a real judge at temperature 0 gives one request the same reply every time
        self._verdicts = {}
        self._lock = threading.Lock()
        self._capfd = capfd
        self._monkeypatch = monkeypatch

    def reply(self, request):
        with self._lock:
            self.requests.append(request)
        script = self.script
        response = script(request)
        if response.status == 200 and any(
            judge.get("model") == request["model"] for judge in self.config.get("judges", [])
        ):
            key = script, json.dumps(request)
            if self._verdicts.setdefault(key, response.body) != response.body:
                self.changed_verdicts.append(request)
        return response

    def model(self, name, /, **settings):
        return {"id": name, "base_url": self.url, "model": name, "retry_delay": 0.001} | settings

    def set_up(self, models=("m1", "m3", "m5"), questions=12, **config):
        self.write_questions([question(n) for n in range(questions)] if isinstance(questions, int) else questions)
        self.config = {
            "questions": ["questions.jsonl"],
            "models": [self.model(model) if isinstance(model, str) else model for model in models],
            "judges": [self.model("judge")],
            "duels": {"judge": "judge", "budget": 30},
        } | config
        self.config = {key: value for key, value in self.config.items() if value is not None}

    def write_questions(self, questions):
        lines = "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in questions)
        (self.folder / "questions.jsonl").write_text(lines, encoding="utf-8")

    def save(self):
        path = self.folder / "bench.yaml"
        path.write_text(yaml.safe_dump(self.config, allow_unicode=True), encoding="utf-8")
        return path

    def bench(self, *arguments):
        """Runs one command in this process."""
        self._capfd.readouterr()
        self._monkeypatch.setattr(sys, "argv", ["bench", *map(str, arguments), "--config", str(self.save())])
        try:
            main()
        except SystemExit as end:
            self.ended.append(Ended(" ".join(map(str, arguments)), end.code, *self._capfd.readouterr()))
            return self.ended[-1]
        raise AssertionError("the command line always exits")

    def start(self, *arguments, **options):
        command = [sys.executable, "-m", "bench", *arguments, "--config", str(self.save())]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)

    def stages(self, *arguments):
        """A run without the site, which is slow to build. It ends with the worst exit code."""
        each = [self.bench(stage, *arguments) for stage in ("answer", "judge", "rank")]
        out, err = "".join(one.out for one in each), "".join(one.err for one in each)
        self.ended.append(Ended("answer, judge and rank", max(one.code for one in each), out, err))
        return self.ended[-1]

    def start_repository(self):
        self.save()
        (self.folder / ".gitignore").write_text(".env\n_site\n")
        git(self.folder, "init", "-b", "main")
        git(self.folder, "add", ".gitignore", "bench.yaml")
        git(self.folder, "commit", "-m", "Start")

    def run_interrupted(self, step, *arguments):
        """Runs a command that is killed just before its step-th change to a file. False if it ended before that."""
        command = [sys.executable, "-c", _KILLED_AT, str(step), *map(str, arguments), "--config", str(self.save())]
        return subprocess.run(command, capture_output=True).returncode == -signal.SIGKILL

    def rows(self):
        return json.loads(self.bench("show", "--json").out)

    def values(self, metric, slice_="all"):
        return {row["model"]: row["value"] for row in self.rows() if (row["metric"], row["slice"]) == (metric, slice_)}

    def board(self):
        return json.loads(max(self.folder.glob("results/boards/*/board.json")).read_bytes())

    def standings(self):
        return {standing["model"]: standing for standing in self.board()["standings"]}

    def calls(self, model=None):
        return [request for request in self.requests if model in (None, request["model"])]

    def stored(self):
        """Every file under results/, with its bytes."""
        files = (self.folder / "results").rglob("[!.]*")
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in files if path.is_file()}
