"""How much of a run's judge input llama.cpp serves from its cache. It needs what examples/local.yaml needs.

Exits with 1 under 60%.
"""

import argparse
import tempfile
from pathlib import Path

import yaml

from bench.config.load import load_config
from bench.records import Usage
from bench.store.results import Results
from perf.harness import BENCH, Targets, measure

LEAST_SHARE = 60


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--config", type=Path, default=Path("examples/local.yaml"))
    source = parser.parse_args().config.resolve()
    # Beside the original, whose paths are relative to it, and with results of its own.
    with tempfile.TemporaryDirectory() as out, tempfile.NamedTemporaryFile(dir=source.parent, suffix=".yaml") as copy:
        folders = {"results_dir": f"{out}/results", "site_dir": f"{out}/site"}
        Path(copy.name).write_text(yaml.safe_dump(yaml.safe_load(source.read_bytes()) | folders), encoding="utf-8")
        run = measure([*BENCH, "run", "--config", copy.name], source.parent)
        stored = Results.of(load_config(Path(copy.name))).boards.latest()
    assert stored is not None
    judges, targets = Usage(), Targets()
    for usage in stored.context.judge_spend.values():
        judges.merge(usage)
    print(f"{run.output}\n{judges.calls} calls to judges, {judges.tokens_in} tokens in, {run.seconds:.0f} s in all")
    targets.at_least(
        "percent of judge input from the cache", 100 * judges.tokens_cached / judges.tokens_in, LEAST_SHARE
    )
    return int(bool(targets.missed))


if __name__ == "__main__":
    raise SystemExit(main())
