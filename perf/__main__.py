"""Runs every benchmark, one after another, on a machine that should be otherwise idle. Exits with 1 on any miss."""

import argparse
import os
import subprocess
import sys

BENCHMARKS = (
    "asking",
    "adapting",
    "judge_calls",
    "duel_terms",
    "audits",
    "intervals",
    "scale",
    "adding",
    "refusing",
    "viewer",
    "pages",
)
# These fit many small tables, on which a second thread only gets in the way. They measure no time.
ONE_THREAD = ("judge_calls", "duel_terms", "audits", "intervals")

parser = argparse.ArgumentParser(prog="python -m perf", description=__doc__)
parser.add_argument("--inspect", metavar="PYTHON", help="of a venv that has inspect-ai and openai")
inspect = parser.parse_args().inspect
missed = []
for name in BENCHMARKS:
    print(f"\n== {name}", flush=True)
    options = ["--inspect", inspect] if inspect and name == "asking" else []
    environment = os.environ | ({"OPENBLAS_NUM_THREADS": "1"} if name in ONE_THREAD else {})
    if subprocess.run([sys.executable, "-m", f"perf.{name}", *options], env=environment, check=False).returncode:
        missed.append(name)
raise SystemExit(f"Missed a target or failed: {', '.join(missed)}" if missed else 0)
