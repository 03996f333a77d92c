"""Serves the demo's simulated models and judges until Ctrl-C, so that a guide can be followed with no key."""

import signal
from contextlib import suppress
from typing import Annotated, Any

import typer

from bench.config.load import load_config
from bench.demo.judges import JUDGES, SimulatedJudges
from bench.demo.models import MODELS, MONTHS, THIN, SimulatedModels
from bench.demo.server import MockResponse, completion, refusal, serving
from bench.files import shipped
from bench.questions.releases import load_release


def serve(port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8760) -> None:
    """Serve simulated models and judges on 127.0.0.1, for practice."""
    _, questions = load_release(load_config(shipped("bench.yaml")))
    models, judges = SimulatedModels(questions, MONTHS[-1]), SimulatedJudges(questions)

    def reply(request: dict[str, Any]) -> MockResponse:
        if request["model"] in JUDGES:
            return judges.reply(request)
        if request["model"] not in MODELS:
            return refusal(404, "model_not_found")
        return models.reply(request) if models.knows(request) else completion(request, THIN)

    try:
        with serving(reply, port) as address, suppress(KeyboardInterrupt):
            print(f"The simulated models are at {address}. Press Ctrl-C to stop them.", flush=True)
            signal.pause()
    except OSError as error:
        raise typer.BadParameter(f"{error.strerror}; choose another", param_hint="--port") from error


if __name__ == "__main__":
    typer.run(serve)
