"""Sites to read in a browser, served under a sub-path."""

import threading
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from bench.board import Excerpt, JudgeSpec, Juror, Jury, Row
from bench.listed_questions import Catalogue
from bench.publish.about import About
from bench.publish.disputes import VerdictsAgainst
from bench.publish.preview import preview_server
from bench.publish.site import build_site
from tests.publish.boards import TRUTHS, made_up_board, model_info, stored, with_divisions

AXE = Path(__file__).parents[2] / ".venv" / "axe" / "node_modules" / "axe-core" / "axe.min.js"
MARKUP = '\'"></title></div><img class=planted src=x onerror="window.planted=1"><script>window.planted=1</script>'
NAMES = [
    f"通义模型 {MARKUP}",
    "*x*{: .planted } [y](javascript:window.planted=1) `z` {{ 7*7 }} &lt;b&gt; 🙂 <div markdown>![i](//example.org/i)",
    'a\n---\ntemplate: gone.html\n\n</div>\n\n--8<-- "mkdocs.yml"\n# b\x1b\u2028---\u2028',
    "../../index",
    "Qwen/" + "Long" * 80,
]
GONE = f"已退出 {MARKUP}"
MODELS = [
    model_info("甲", vendor="North"),
    model_info("乙", vendor="South", open_weights=False),
    model_info("Gamma", vendor="North", modalities=("text", "image")),
    model_info("Delta", vendor="South"),
]


def furnished(models, text, **options):
    made = made_up_board(models, truths=TRUTHS, day=2, release="2026-02", **options)
    first, judge = models[0].id, made.manifest.judges[0].id
    made.context.excerpts = [Excerpt(first, "privacy", text, text, "0123abcd", "won", text, models[1].id, "A")]
    made.board.card = [Row(judge, "first_seat_wins", "track:duels", 60, 55, 65, 300)]
    made.board.contaminated = {models[1].id: ["score"]}
    made.manifest.jury = Jury([Juror(judge, text, "", False, JudgeSpec(judge, ""))], None, False, True, text)
    made.manifest.rubrics = {"privacy": text}
    return with_divisions(made, [model_info(f"painter {text}", output="image")], text)


@contextmanager
def served(root, editions, questions, against=None, **about):
    """Made-up boards have no records, so `against` gives the last board's verdicts against each model."""
    with preview_server(root / "sub" / "path", 0, "/sub/path/") as server:
        address = f"http://127.0.0.1:{server.server_port}/sub/path/"
        boards = stored(root, *editions, catalogue=Catalogue(questions, 0, {"privacy": 9}, 4))
        about = About(**about, simulated=True, site_url=address, repository="https://example.org/us/board")
        with patch.object(VerdictsAgainst, "read", lambda _, board: VerdictsAgainst(board, against)):
            build_site(boards, root / "sub" / "path", about, config=against and "unread")
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield address, root / "sub" / "path"
        server.shutdown()


def sixty_models():
    names = ["通义千问", "Claude", "文心一言 ERNIE", "DeepSeek", "Gemini", "智谱 GLM"]
    return [
        model_info(f"model-{number}", name=f"{names[number % 6]} {number} Instruct Preview 2026-01-15 (Thinking)")
        for number in range(60)
    ]
