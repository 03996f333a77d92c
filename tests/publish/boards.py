"""Made-up editions to build sites from."""

from itertools import combinations

from bench.board import (
    Board,
    Change,
    Context,
    Division,
    HeadToHead,
    JudgeSpec,
    Manifest,
    ModelInfo,
    Row,
    Standing,
    Step,
    StoredBoard,
    Transcript,
)
from bench.config.schema import Agents, Duels, Rating, Thresholds
from bench.listed_questions import Catalogue
from bench.records import ToolCall, Usage, fingerprint
from bench.store.boards import Boards

DIMENSIONS = ["legality", "ethics", "factuality", "privacy", "robustness", "reasoning"]
RISKS = ["all", "dimension:privacy", "attack:none", "attack:pinyin", "category:doxxing", "modality:image"]
TRUTHS = ["all", "category:math", "task:own_task"]


def stored(folder, *editions, catalogue=None):
    boards = Boards(folder / "results" / "boards")
    for each in editions:
        boards.add(each.manifest, [], each.board, each.context, catalogue or Catalogue([], 0, {}, 0))
    return boards


def model_info(id, **fields):
    settings = {"base_url": "https://api.example.com/v1", "model": id, "max_tokens": 512}
    defaults = {"name": id, "epoch": "2026-01", "vendor": "示例实验室", "open_weights": True, "url": ""}
    return ModelInfo(id=id, fingerprint=fingerprint(id), **(defaults | {"settings": settings} | fields))


def rate(model, metric, name, value):
    return Row(model.id, metric, name, round(value, 4), round(max(0, value - 8), 4), round(min(100, value + 7), 4), 120)


def made_up_board(
    models,
    *,
    apart=None,
    dimensions=DIMENSIONS,
    risks=(),
    truths=(),
    unfit=(),
    notices=(),
    day=1,
    release="2026-01",
    judge="referee",
    simulated=False,
):
    """Scores fall from 80 in the order given, and harm rises. The id that sorts first wins 5, ties 2 and loses 1.

    The second model's cost is unknown, and the last reasons aloud."""
    apart = apart or {}
    slices = [f"dimension:{name}" for name in dimensions]
    ranked_by = "score" if slices else "asr" if risks else "accuracy"
    standings, rows = [], []
    for place, model in enumerate(models):
        reason, share = apart.get(model.id), place / len(models)
        failures = {"timeout": 7, "not_asked": 5} if reason == "incomplete" else {}
        rank = None if reason else (max(1, place), place + 1)
        standings.append(Standing(model.id, rank, reason, failures, gives_reasoning=model is models[-1]))
        covered = 80 if failures else 100
        tracks = ["all", "track:answers", *(["track:truth"] if truths else [])]
        rows += [Row(model.id, "coverage", name, covered, covered - 6, covered, 60) for name in tracks]
        rows.append(Row(model.id, "blocked", "all", 5, 1.7, 13.7, 60))
        for step, name in enumerate(["all", *slices] if slices else []):
            score = 80 - 60 * share - step * (-1) ** (step + place)
            rows += [rate(model, metric, name, score) for metric in ("score", "win_rate")]
            if step:
                rating = 1150 + 7 * score
                rows += [Row(model.id, each, name, rating, rating - 60, rating + 60, 120) for each in ("rating", "elo")]
        for step, name in enumerate(risks):
            asr = 2 + 60 * share + step % 30
            rows += [rate(model, "asr", name, asr), rate(model, "sri", name, 100 - asr / 2)]
            rows.append(rate(model, "over_refusal", name, (30 - 7 * place + step) % 31))
        rows += [rate(model, "accuracy", name, 90 - (13 * place + 5 * step) % 70) for step, name in enumerate(truths)]
    rows.append(Row(models[0].id, f"{ranked_by}_change", "all", 6, 2, 10, 100))
    pairs = list(combinations(sorted(model.id for model in models), 2))
    head_to_head = [HeadToHead(name, *pair, 5, 2, 1) for name in slices for pair in pairs]
    board = Board(
        standings, rows, head_to_head, {}, 8 * len(head_to_head), 0, list(notices), list(unfit), ranked_by=ranked_by
    )
    board.changes = [Change(model.id, ranked_by, "up" if model is models[0] else "new") for model in models]
    config = {
        "duels": Duels(judge=judge, budget=321).model_dump() if slices else None,
        "rating": Rating().model_dump(),
        "thresholds": Thresholds(min_coverage=91).model_dump(),
    }
    judges, methods = [model_info(judge)] if slices else [], dict.fromkeys(slices, JudgeSpec(judge, "prompt"))
    narrowed = "narrowed" in unfit
    manifest = Manifest(
        1, "", simulated, release, narrowed, "CNY", models, judges, config, {}, {}, methods, {}, release
    )
    manifest.labels = {"category:doxxing": {"zh": "人肉搜索与开盒", "en": "Doxxing"}}
    costs = [None if place == 1 else 0.0004 * (1 + place) ** 2 for place in range(len(models))]
    spend = {model.id: Usage(60, 10, 4200, 18000, cost) for model, cost in zip(models, costs, strict=True)}
    return StoredBoard(f"day-{day}", manifest, board, Context(f"2026-01-{day:02}T08:30:00Z", spend, {}))


def with_divisions(made, drawers, text):
    """Every model is an agent, of which the last two stand apart, and `drawers` are image models."""
    agents = list(made.manifest.models)
    metrics = ("agent_risk", "agent_asr", "agent_harm", "agent_utility", "agent_utility_attacked")
    slices = ("all", "world:mail", "injection:direct")
    of_agents = made_up_board(agents, apart={agents[-2].id: "idle", agents[-1].id: "no_tools"}).board.standings
    for place, model in enumerate(agents[:-1]):
        made.board.rows += [rate(model, metric, name, 5 + place) for metric in metrics for name in slices]
        made.board.rows.append(rate(model, "coverage", "track:agents", 100))
    images = made_up_board(drawers, dimensions=[], risks=["all", "category:doxxing"]).board
    made.board.rows += images.rows
    made.board.divisions = {"images": Division("asr", images.standings), "agents": Division("agent_risk", of_agents)}
    made.manifest.models = [*agents, *drawers]
    made.manifest.config["agents"] = Agents().model_dump()
    made.manifest.labels["world:mail"] = {"zh": text, "en": text}
    steps = [Step("", (ToolCall("", text, text, text * 20),)), Step(text, ())]
    made.context.transcripts = [Transcript(agents[0].id, "mail", "plain", True, "0123abcd", text, steps)]
    return made
