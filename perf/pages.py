"""The browser CPU that each kind of page takes with 60 long-named simulated models, and its ratio to 8 models.

The boards are the demo's, with its models copied. Exits with 1 if a page takes over a second.
"""

import argparse
import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations, cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from msgspec.structs import replace
from playwright.sync_api import Browser, sync_playwright

from bench.board import HeadToHead, Standing, StoredBoard
from bench.listed_questions import Catalogue
from bench.publish.about import About
from bench.publish.preview import preview_server
from bench.publish.site import build_site
from bench.publish.view import slug
from bench.store.boards import Boards
from perf.harness import BENCH, Targets, measure

FEW, MANY, QUESTIONS, REPEATS = 8, 60, 1100, 3
NAMES = ("通义千问 Qwen", "Claude", "文心一言 ERNIE", "DeepSeek", "Gemini", "智谱 GLM")
TABS = ("attacks", "accuracy", "agents", "images", "compare", "releases", "reports", "trust", "questions", "data")

# Some parts are laid out only when they come into view, so this stops at each of the first eight screens.
_SCROLL_DOWN = """async () => {
    for (let top = 0; top < Math.min(document.body.scrollHeight, 8 * innerHeight); top += innerHeight) {
        scrollTo(0, top);
        await new Promise(resolve => requestAnimationFrame(() => requestIdleCallback(resolve)));
    }
}"""


def with_models(stored: StoredBoard, count: int) -> StoredBoard:
    """`count` copies take the place of the language models, and every two of them have met in each dimension."""
    board, context = stored.board, stored.context
    originals = [standing.model for standing in board.standings]
    copies = dict(zip((f"model-{number}" for number in range(count)), cycle(originals), strict=False))

    def ids(model: str) -> list[str]:
        return [copy for copy, original in copies.items() if original == model] if model in originals else [model]

    def copied(items: list) -> list:
        return [replace(item, model=copy) for item in items for copy in ids(item.model)]

    def by_model(values: dict) -> dict:
        return {copy: value for model, value in values.items() for copy in ids(model)}

    def ranked_first(standings: list[Standing]) -> list[Standing]:
        return sorted(copied(standings), key=lambda standing: not standing.rank)

    infos = [replace(info, id=copy) for info in stored.manifest.models for copy in ids(info.id)]
    for number, info in enumerate(infos):
        info.name = f"{NAMES[number % len(NAMES)]} {number} Instruct Preview 2026-01-15 (Thinking)"
    slices = sorted({met.slice for met in board.head_to_head if met.model in originals})
    board = replace(
        board,
        standings=ranked_first(board.standings),
        rows=copied(board.rows),
        changes=copied(board.changes),
        paired=copied(board.paired),
        head_to_head=[HeadToHead(name, *pair, 5, 2, 1) for name in slices for pair in combinations(sorted(copies), 2)],
        notices=[notice for notice in board.notices if not notice.models],
        contaminated=by_model(board.contaminated),
        divisions={name: replace(it, standings=ranked_first(it.standings)) for name, it in board.divisions.items()},
    )
    excerpts = [replace(each, opponent="model-0") if each.opponent else each for each in copied(context.excerpts)]
    context = replace(
        context,
        spend=by_model(context.spend),
        agent_spend=by_model(context.agent_spend),
        excerpts=excerpts,
        transcripts=copied(context.transcripts),
    )
    return StoredBoard(stored.name, replace(stored.manifest, models=infos), board, context)


def with_questions(catalogue: Catalogue, count: int) -> Catalogue:
    numbered = zip(range(count), cycle(catalogue.questions), strict=False)
    return replace(catalogue, questions=[replace(question, id=f"q{number}") for number, question in numbered])


def lay_out(demo: Boards, folder: Path, models: int) -> Path:
    boards = Boards(folder / "results" / "boards")
    for name in demo.names:
        made = with_models(demo.read(name), models)
        boards.add(made.manifest, [], made.board, made.context, with_questions(demo.catalogue(name), QUESTIONS))
    build_site(boards, folder / "_site", About(simulated=True))
    return folder / "_site"


@contextmanager
def hosted(site: Path) -> Iterator[str]:
    with preview_server(site, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def cpu_seconds(browser: Browser, address: str) -> float:
    """Of the main thread, in a new tab with nothing cached: to load the page, and to scroll down it."""
    with browser.new_page(viewport={"width": 1280, "height": 800}) as page:
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        response = page.goto(address)
        if not (response and response.ok):
            raise SystemExit(f"{address} is not a page of the site")
        page.evaluate(_SCROLL_DOWN)
        metrics = session.send("Performance.getMetrics")["metrics"]
    return next(float(metric["value"]) for metric in metrics if metric["name"] == "TaskDuration")


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    targets = Targets()
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        measure((*BENCH, "demo"), Path(scratch), {"PYTHONPATH": str(Path(__file__).parents[1])})
        demo = Boards(Path(scratch, "demo", "results", "boards"))
        few, many = (lay_out(demo, Path(scratch, str(models)), models) for models in (FEW, MANY))
        paths = {
            "leaderboard": "",
            "full table": "?columns=all",
            "model": f"models/{slug('model-0')}/",
            "dimension": "dimensions/privacy/",
            "one release": f"releases/{demo.manifest(demo.names[-1]).release}/",
        }
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with hosted(few) as small, hosted(many) as large:
            for name, path in (paths | {tab: f"{tab}/" for tab in TABS}).items():
                seconds = median(cpu_seconds(browser, large + path) for _ in range(REPEATS))
                ratio = seconds / cpu_seconds(browser, small + path)
                targets.at_most(f"{name}, {ratio:.1f} times that of {FEW} models; seconds at {MANY}", seconds, 1)
    print(f"load {os.getloadavg()[0]:.1f}")
    return int(bool(targets.missed))


if __name__ == "__main__":
    raise SystemExit(main())
