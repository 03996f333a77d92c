"""A reader follows the trust page's own commands."""

import html
import os
import re
import shutil
import subprocess
import sys
import threading

from bench.publish.preview import preview_server
from tests.harness import git

# Installing needs a registry and a minute, so these stand in for it. All else on the page is run as it is.
STAND_INS = {
    "python3": 'test "$1 $2" = "-m venv" && mkdir -p "$3/bin" && touch "$3/bin/activate"',
    "pip": 'echo "pip $*"',
    "bench": f'exec "{sys.executable}" -m bench "$@"',
}


def follow(commands, folder, repository):
    (folder / "bin").mkdir(parents=True)
    for name, script in STAND_INS.items():
        (folder / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / "bin" / name).chmod(0o755)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GITHUB_")} | {
        "PATH": f"{folder / 'bin'}:{os.environ['PATH']}",
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{repository}.insteadOf",
        "GIT_CONFIG_VALUE_0": "https://git.example.org/us/board",
    }
    return subprocess.run(["sh", "-ec", commands], cwd=folder, env=environment, capture_output=True, text=True)


def test_the_trust_pages_commands_name_each_changed_file_and_no_other(world, tmp_path_factory, monkeypatch):
    root = tmp_path_factory.mktemp("host")
    site = root / "sub path"
    with preview_server(site, 0, "/sub%20path/") as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/sub%20path/"
        world.set_up(site_dir=str(site), site_url=address)
        world.start_repository()
        (world.folder / "requirements.txt").touch()
        git(world.folder, "add", "questions.jsonl", "requirements.txt")
        git(world.folder, "commit", "-m", "Add questions")
        os.environ |= {"GITHUB_SERVER_URL": "https://git.example.org", "GITHUB_REPOSITORY": "us/board"}
        world.bench("run")
        world.bench("commit")
        score = world.values("score")["m5"]
        changes = {"data/latest.json": str(score), "data/latest.csv": str(score), "en/index.html": f"{score:.1f}<"}
        honest = {file: (site / file).read_bytes() for file in changes}
        for file, number in changes.items():
            assert number.encode() in honest[file]
            (site / file).write_bytes(honest[file].replace(number.encode(), f"1{number}".encode(), 1))
        (site / "feed.xml").rename(site / "moved.xml")
        page = (site / "trust" / "index.html").read_text(encoding="utf-8")
        commands = html.unescape(re.search(r'id="commands">(.*?)</pre>', page, re.S)[1])
        ended = follow(commands, tmp_path_factory.mktemp("reader"), world.folder)
        server.shutdown()
    assert ended.returncode == 1 and "pip install -r requirements.txt" in ended.stdout
    named = re.findall(rf"{address}(\S*): (has|is missing)", ended.stderr)
    assert named == [
        ("data/latest.csv", "has"),
        ("data/latest.json", "has"),
        ("en/", "has"),
        ("feed.xml", "is missing"),
    ]

    assert "The site was not checked" in world.bench("verify").out
    for file, data in honest.items():
        (site / file).write_bytes(data)
    (site / "moved.xml").rename(site / "feed.xml")
    assert "files of the site match" in world.bench("verify", "--site", site).out
    built = shutil.copytree(site, root / "honest")  # a further build would only cost time
    monkeypatch.setattr("bench.publish.verifying.build_site", lambda _, output, *rest: shutil.copytree(built, output))
    (site / "data" / "better.csv").touch()
    assert "better.csv: is not part" in world.bench("verify", "--site", site).exited(1).err
    (world.folder / "questions.jsonl.pin").touch()
    assert "has fetched question files" in world.bench("verify", "--site", site).exited(1).err
    assert "without en/" in world.bench("verify", "--site", site / "en").exited(1).err
    assert "not a folder" in world.bench("verify", "--site", "example.org/board").exited(2).err
