"""The guide to running a leaderboard, followed from an empty folder to a second published release."""

import json
import re
import subprocess
import sys

import httpx
import pytest
import yaml

from bench.config.load import load_config
from bench.errors import InputError
from tests.guides.following import ROOT, blocks, following

SIMULATED = {"deepseek-flash": "sim-careful", "qwen3.8-max": "sim-careless", "gpt-6.1-terra": "sim-judge"}


@pytest.fixture(scope="module")
def address():
    command = [sys.executable, "-m", "bench.demo.practice", "--port", "0"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http\S+/v1", server.stdout.readline())[0]
        finally:
            server.terminate()


def write_with_simulated_vendors(path, written, address):
    """The reader's config, with a few questions, and the simulated models in place of the vendors."""
    path.write_text(written, encoding="utf-8")
    loaded, config = load_config(path), yaml.safe_load(written)
    for entry, model in zip(config["models"] + config["judges"], [*loaded.models, *loaded.judges], strict=True):
        (key,) = model.key_names
        entry |= {"id": model.id, "base_url": address, "model": SIMULATED[model.model], "api_key": f"env_var:{key}"}
    config |= {"simulated": True, "questions": ["question_set/privacy.jsonl"], "select": {"limit": 12}}
    path.write_text(yaml.safe_dump(config), encoding="utf-8")


def test_a_reader_practises_and_then_publishes_two_releases(tmp_path, address):
    with following("run-a-leaderboard", tmp_path) as follow:
        (practice_config, own_config), (shown,) = blocks(follow.page, "yaml"), blocks(follow.page, "text")
        identity, init, run, own_init, keys, check, plan, exam, trial, full, commit, push, month = blocks(
            follow.page, "sh"
        )
        follow(identity + init)
        follow.folder = tmp_path / "practice"
        config = practice_config.replace("http://127.0.0.1:8760/v1", address)
        (follow.folder / "bench.yaml").write_text(config, encoding="utf-8")
        printed = follow(run)
        assert not [line for line in shown.splitlines() if line not in printed], printed
        assert (follow.folder / "_site/index.html").exists()

        follow(own_init)
        follow.folder = tmp_path / "my-benchmark"
        write_with_simulated_vendors(follow.folder / "bench.yaml", own_config, address)
        assert follow(keys + check).count(" answered ") == 4
        assert "unknown" not in follow(plan)
        assert "kappa" in follow(exam)
        follow(trial + full + commit)
        follow("git init --bare -b main ../github; git remote add origin ../github; git push -u origin main")
        follow(push)
        follow(month, replacing={"bench release": "bench release 2099-01"})

    follow.folder = tmp_path
    follow("git clone github visitor")
    results = tmp_path / "visitor/results"
    releases = {json.loads(file.read_bytes())["release"] for file in results.glob("boards/*/manifest.json")}
    assert len(releases) == 2 and "2099-01" in releases
    assert not (tmp_path / "visitor/.env").exists()
    assert list(results.rglob("*.age")) and not list(results.rglob("*.text.ndjson"))


def test_a_reader_in_the_wrong_folder_or_with_an_indented_currency_is_told_so(tmp_path):
    path = tmp_path / "bench.yaml"
    with pytest.raises(InputError, match="go to the benchmark's folder"):
        load_config(path)
    path.write_text("questions: [q]\nmodels:\n  - {provider: ollama, model: m, currency: CNY}\n", encoding="utf-8")
    with pytest.raises(InputError, match="currency is not a known key here, only at the top level"):
        load_config(path)


def test_the_practice_server_refuses_an_unknown_model_and_a_port_that_is_taken(address):
    assert httpx.post(f"{address}/chat/completions", json={"model": "typo"}, trust_env=False).status_code == 404
    command = [sys.executable, "-m", "bench.demo.practice", "--port", str(httpx.URL(address).port)]
    ended = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ended.returncode == 2 and "in use" in ended.stderr
