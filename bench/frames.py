"""The latest board and its answers as pandas frames."""

import warnings
from pathlib import Path

import msgspec
from pandas import DataFrame

from bench.board import Row
from bench.config.load import load_config
from bench.engine.ranking_input import RankingInput
from bench.environment import own_dotenv
from bench.privacy.text_reader import TextReader
from bench.publish.exports.answers import answer_frame, answer_rows
from bench.store.results import Results


def latest_board(config: str | Path = "bench.yaml") -> DataFrame:
    """One row for each number, as `bench show --json` has them."""
    with own_dotenv():
        stored = Results.of(load_config(Path(config), addresses=False)).boards.latest()
    rows = stored.board.rows if stored else []
    frame = DataFrame(list(map(msgspec.structs.astuple, rows)), columns=Row.__struct_fields__)
    return frame.assign(simulated=True) if stored and stored.manifest.simulated else frame


def latest_answers(config: str | Path = "bench.yaml") -> DataFrame:
    """One row for each answer, as `bench export --answers` has them. It holds unsealed text."""
    with own_dotenv():
        loaded = load_config(Path(config), addresses=False)
        results, reader = Results.of(loaded), TextReader(loaded)
        if not results.boards.names:
            return answer_frame([], simulated=False)
        data = RankingInput.stored(results, results.boards.latest_name)
        frame = answer_frame(answer_rows(data, reader), simulated=data.manifest.simulated)
    for note in reader.notes:
        warnings.warn(note, stacklevel=2)
    return frame
