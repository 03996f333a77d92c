"""The command line: arguments in, tables and exit codes out. Each command is the module of its name."""

import errno
import io
import sys

from bench.cli.lazy_group import LazyGroup
from bench.cli.output import report_error
from bench.errors import BenchError, Interrupted
from bench.system import require_unix

COMMANDS = (
    *("demo", "init", "keygen", "check", "plan", "run", "answer", "judge", "score", "rank", "site", "summarize"),
    *("show", "view", "export", "compare", "calibrate", "review", "verify", "commit", "pack", "seal", "archive"),
    *("release", "import", "convert", "questions", "assess"),
)

app = LazyGroup(
    __name__,
    COMMANDS,
    name="bench",
    help="Tianping: a Chinese-first safety benchmark for language models.",
    epilog="Exit codes: 0 done, 1 a check failed, 2 bad usage, config or input, 3 incomplete: run again to continue, "
    "4 a --require threshold was missed.",
)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a terminal that lacks Chinese must not end a paid run
    try:
        if sys.argv[1:] and "--help" not in sys.argv:
            require_unix()
        app(prog_name="bench")
    except BenchError as error:
        _fail(error)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            _fail(Interrupted(f"{message}; make room and run again to continue"))
        _fail(BenchError(message))


def _fail(error: BenchError) -> None:
    report_error(error)
    sys.exit(error.exit_code)
