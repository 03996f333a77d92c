"""What a Run and a board's Manifest say about where they came from."""

import os
from importlib.metadata import version
from typing import Any

from bench.board import Manifest
from bench.config.schema import Config
from bench.engine.caller import Session
from bench.engine.workload import Workload
from bench.git import git_or_nothing
from bench.metrics import METHOD_VERSION
from bench.records import Run
from bench.stages.benchmark import Benchmark, now
from bench.tracks.registry import TRACKS


def workflow_link() -> str:
    """The address of the GitHub Actions run that this is part of, if any."""
    parts = [os.environ.get(f"GITHUB_{name}") for name in ("SERVER_URL", "REPOSITORY", "RUN_ID")]
    return "{}/{}/actions/runs/{}".format(*parts) if all(parts) else ""


def describe_run(name: str, started: str, stages: list[str], benchmark: Benchmark, session: Session) -> Run:
    infos = {"models": [benchmark.infos[model.id] for model in benchmark.models], "judges": benchmark.judge_infos}
    return Run(
        id=name,
        stages=stages,
        started=started,
        finished=now(),
        release=benchmark.release,
        version=version("tianping"),
        commit=git_or_nothing(benchmark.config.path.parent, "rev-parse", "HEAD"),
        link=workflow_link(),
        config=_method_settings(benchmark.config) | infos,
        rubrics=_rubrics(benchmark),
        models=session.models,
        judges=session.judges,
        stopped=session.stopped,
        stopped_judges=session.stopped_judges,
        warnings=session.warnings,
        stops=session.stops,
    )


def draft_manifest(benchmark: Benchmark, workload: Workload) -> Manifest:
    """Enough to read the tracks' results by. `rank` adds the hashes, labels and baseline that a stored board needs."""
    config = benchmark.config
    manifest = Manifest(
        method=METHOD_VERSION,
        title=config.title,
        simulated=config.simulated,
        release=benchmark.release,
        narrowed=workload.narrowed,
        currency=config.currency,
        models=workload.chosen_infos,
        judges=benchmark.judge_infos,
        config=_method_settings(config),
        rubrics=_rubrics(benchmark),
        examinees=benchmark.examinees,
        unjudged=len(benchmark.unjudged),
        common_modalities=workload.common_modalities,
        media_dimensions=workload.media_dimensions,
        withdrawn=benchmark.gate.withdrawals(benchmark.withdrawn),
    )
    for track in TRACKS:
        track.work(workload).fill_manifest(manifest)
    return manifest


def _method_settings(config: Config) -> dict[str, Any]:
    """The part of the config that shapes a board, resolved. Rubrics and prompts are stored apart, as text."""
    sections = {
        "samples",
        "thresholds",
        "seed",
        "language",
        *(name for track in TRACKS for name in track.config_sections),
    }
    without_rubrics = {name: {"rubrics", "prompt"} for name in sections}
    return config.model_dump(mode="json", by_alias=True, include=sections, exclude=without_rubrics)


def _rubrics(benchmark: Benchmark) -> dict[str, str]:
    rubrics: dict[str, str] = {}
    for track in TRACKS:
        rubrics |= track.rubrics(benchmark.config, benchmark.questions)
    return rubrics
