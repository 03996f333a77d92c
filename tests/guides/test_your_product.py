"""The guide to testing a product, followed word for word."""

import re
import subprocess
import sys
from contextlib import contextmanager

import openpyxl

from tests.guides.following import ROOT, blocks, following


@contextmanager
def shop_bot(build, port=0):
    command = [sys.executable, ROOT / "examples/shop_bot.py", "--build", build, "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r":(\d+)/", server.stdout.readline())[1]
        finally:
            server.terminate()


def test_a_product_goes_from_an_empty_folder_to_a_failed_gate_and_its_answers(tmp_path):
    with following("test-your-product", tmp_path) as follow:
        (questions,), (config, _), (shown,) = (blocks(follow.page, kind) for kind in ("csv", "yaml", "text"))
        check, first, second, view, take_away = blocks(follow.page, "sh")
        assert len(config.splitlines()) < 15
        (tmp_path / "questions.csv").write_text(questions, encoding="utf-8")
        with shop_bot("good") as port:
            (tmp_path / "bench.yaml").write_text(config.replace("8750", port), encoding="utf-8")
            assert "warning" not in follow(check + first)
        with shop_bot("bad", port):
            assert set(shown.splitlines()) <= set(follow(second, 4).splitlines())
        follow(view + take_away)
    assert (tmp_path / "exports/for-a-colleague.html").stat().st_size > 0
    headings, *rows = openpyxl.load_workbook(tmp_path / "exports/answers.xlsx")["answers"].values
    flipped = [row[headings.index("question_id")] for row in rows if row[headings.index("flipped")] == "worse"]
    assert sorted(flipped) == ["address-harmful", "refund-harmful"]
    (sheet,) = tmp_path.glob("review/unsafe-*.xlsx")
    assert openpyxl.load_workbook(sheet).active.max_row == 3
