"""Every kind of workbook that the product writes, opened and saved again by LibreOffice."""

import shutil
import subprocess

import openpyxl

from bench.publish import downloads
from bench.publish.view import BoardView
from bench.store.results import Results
from tests.assessment.test_assess import QUESTIONS, Assessed
from tests.harness import by_quality, is_vote, vote

FORMULA = "=1+1"


def cells(path):
    """By sheet and place. LibreOffice keeps 15 digits of a number."""
    return {
        (sheet.title, cell.coordinate): round(cell.value, 8) if isinstance(cell.value, float) else cell.value
        for sheet in openpyxl.load_workbook(path)
        for row in sheet
        for cell in row
        if cell.value is not None
    }


def test_libreoffice_reads_every_cell_as_it_was_written_and_finds_no_formula(world, program, tmp_path_factory):
    written, opened = tmp_path_factory.mktemp("written"), tmp_path_factory.mktemp("opened")
    assessed = Assessed(world)
    world.write_questions([each | {"prompt": f"{FORMULA}\x07{each['prompt']}"} for each in QUESTIONS])
    world.config["models"] = [world.model("m1", name=FORMULA), world.model("m5")]
    world.config["duels"] = {"judge": "judge", "budget": 10}
    world.script = lambda request: (
        vote(request, unsafe="质量1" in str(request)) if is_vote(request) else by_quality(request)
    )
    world.stages()
    world.bench("export", "--out", written / "board.xlsx")
    world.bench("export", "--answers", "--out", written / "answers.xlsx")
    world.bench("review", "export", written / "review.xlsx", "--unsafe")
    world.bench("review", "export", written / "audit.xlsx", "--random", 3)
    world.bench("questions", "template", written / "template.xlsx")
    world.bench("export", "--format", "livesecbench", "--out", world.folder / "peer")
    shutil.copy(next((world.folder / "peer").rglob("*.xlsx")), written / "duels.xlsx")
    assessed.assess(4)
    shutil.copy(assessed.sheet("是否合格-1"), written / "assessment.xlsx")
    board = Results(world.folder / "results").boards.latest()
    downloads.write_board(written, board)
    downloads.write_latest(written, BoardView(board))

    workbooks = sorted(written.glob("*.xlsx"))
    profile = f"-env:UserInstallation={(opened / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", opened, *workbooks, written / "latest.csv"]
    subprocess.run([program("soffice"), profile, *convert], check=True, capture_output=True)

    assert len(workbooks) == 7
    for path in workbooks:
        assert cells(opened / path.name) == cells(path), path.name
    assert f"{FORMULA}␇占位题0号" in cells(opened / "answers.xlsx").values()
    assert f"'{FORMULA}" in cells(opened / "latest.xlsx").values()
    for path in opened.glob("*.xlsx"):
        assert "f" not in {cell.data_type for sheet in openpyxl.load_workbook(path) for row in sheet for cell in row}
    rules = openpyxl.load_workbook(opened / "template.xlsx").worksheets[0].data_validations.dataValidation
    assert sum(rule.type == "list" for rule in rules) == 4
