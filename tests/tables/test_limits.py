"""Input past a limit is refused before the work of reading it is done."""

import io
import zipfile
from importlib import import_module

import pytest
from openpyxl import Workbook
from openpyxl.reader.excel import ExcelReader
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from bench.errors import InputError
from bench.tables import parts
from bench.tables.read import read_table

SHEET, STRINGS, STYLES, BOOK = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml", "xl/styles.xml", "xl/workbook.xml"
ANOTHER_SHEET = '<sheet name="又" sheetId="2" r:id="rId1"/>'


def workbook(path, *additions, encoding="utf-8"):
    """One question. Each addition is a part, a tag, and the XML that goes before the tag."""
    book, saved = Workbook(), io.BytesIO()
    book.active.append(["问题"])
    book.active.append(["甲"])
    book.save(saved)
    with zipfile.ZipFile(saved) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    parts.setdefault(STRINGS, f'<sst xmlns="{SHEET_MAIN_NS}"></sst>')
    listing = ("[Content_Types].xml", "</Types>", f'<Override PartName="/{STRINGS}" ContentType="{SHARED_STRINGS}"/>')
    for part, tag, xml in (listing, *additions):
        assert tag in parts.setdefault(part, "")
        parts[part] = parts[part].replace(tag, xml + tag, 1)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text.encode(encoding))
    return path


def rows(xml):
    return SHEET, "</sheetData>", xml


def read(path):
    return list(read_table(path, is_header=lambda cells: "问题" in cells))


@pytest.mark.parametrize(
    ("addition", "cause"),
    [
        (lambda: rows(f"<row>{'<c/>' * 20_000}</row>"), "16,384 columns"),
        (lambda: rows(f"<x:row xmlns:x='{SHEET_MAIN_NS}'>{'<x:c/><!--</row>-->' * 20_000}</x:row>"), "16,384 columns"),
        (lambda: rows('<row><c r="ZZZ3"/></row>'), "16,384 columns"),
        (lambda: rows(f"<row><c><is>{'<r/>' * 600_000}</is></c></row>"), "500,000"),
        (lambda: rows('<row r="2000000000"/>'), "1,048,576 rows"),
        (lambda: rows('<row r="3"/>' * 1_100_000), "1,048,576 rows"),
        (lambda: rows('<row><c r="XFD9"/></row>' * 400), "5,000,000 cells"),
        (lambda: rows(f"<row>{'<c/>' * 100}</row>" * 51_000), "5,000,000 cells"),
        (lambda: rows(f'<row note="{"长" * 2**20}"/>'), "XML tag"),
        (lambda: (STRINGS, "</sst>", "<si/>" * 2_100_000), "2,000,000 different texts"),
        (lambda: (STRINGS, "</sst>", f"<si>{'<r/>' * 600_000}</si>"), "500,000"),
        (lambda: (STYLES, "</cellXfs>", "<xf/>" * 600_000), "500,000 styles"),
        (lambda: (SHEET, "</worksheet>", f"<mergeCells>{'<mergeCell/>' * 600_000}</mergeCells>"), "500,000 styles"),
        (lambda: (BOOK, "</sheets>", ANOTHER_SHEET * 1_000), "1,000 sheets"),
        (lambda: (BOOK, "</sheets>", ANOTHER_SHEET), "damaged"),
    ],
)
def test_a_workbook_past_a_limit_is_refused_before_any_row_is_read(tmp_path, addition, cause):
    path = workbook(tmp_path / "表.xlsx", addition())
    with pytest.raises(InputError, match=rf"表\.xlsx: .*{cause}.*; "):
        next(read_table(path, is_header=lambda cells: pytest.fail("a row was read")))


def test_the_encoding_of_a_part_hides_nothing(tmp_path):
    path = workbook(tmp_path / "表.xlsx", (STYLES, "</cellXfs>", "<xf/>" * 600_000), encoding="utf-16")
    with pytest.raises(InputError, match="styles"):
        read(path)


def test_a_long_text_counts_each_time_it_is_shown_even_if_it_is_blank(tmp_path):
    blank = (STRINGS, "</sst>", f"<si><t>{'　' * 2**20}</t></si>")
    with pytest.raises(InputError, match="characters"):
        read(workbook(tmp_path / "表.xlsx", blank, rows("<row>" + '<c t="s"><v>0</v></c>' * 100 + "</row>")))


def test_the_last_column_and_parts_that_are_not_read_are_within_the_limits(tmp_path):
    unread = ("xl/calcChain.xml", "", f"<calcChain>{'<c/>' * 600_000}</calcChain>")
    path = workbook(tmp_path / "表.xlsx", rows('<row><c r="XFD3"/></row>'), unread)
    assert [row.value for row in read(path)] == [{"问题": "甲"}]


def test_a_shared_text_is_read_without_its_fonts_and_its_pinyin(tmp_path):
    texts = (
        "<si><r><rPr><b/></rPr><t>乙</t></r><r><t>丙</t></r><rPh sb='0' eb='1'><t>yǐ</t></rPh></si><si><t>丁</t></si>"
    )
    cells = '<row><c t="s"><v>0</v></c></row><row><c t="s"><v>1</v></c></row>'
    path = workbook(tmp_path / "表.xlsx", (STRINGS, "</sst>", texts), rows(cells))
    assert [row.value["问题"] for row in read(path)] == ["甲", "乙丙", "丁"]


def test_texts_in_mixed_fonts_are_not_counted_as_styles(tmp_path, monkeypatch):
    monkeypatch.setattr(parts, "FORMATTING", parts.FORMATTING._replace(most=1_000))
    run = '<r><rPr><sz val="11"/><rFont val="宋体"/></rPr><t>甲</t></r>'
    path = workbook(tmp_path / "表.xlsx", (STRINGS, "</sst>", f"<si>{run * 5}</si>" * 100))
    assert len(read(path)) == 1
    monkeypatch.setattr(parts, "RICH_TEXT", parts.RICH_TEXT._replace(most=1_000))
    with pytest.raises(InputError, match="inside cells"):
        read(path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lambda: "问题,编号\n" + "," * 20_000, "16,384 columns"),
        (lambda: "问题" + "\t甲" * 20_000 + "\n乙", "16,384 columns"),
        (lambda: "问题,编号\n" + '"\n",' * 2_000_000, "16,384 columns"),
        (lambda: "问题\n" + "\n" * 2**20, "1,048,576 rows"),
    ],
)
def test_a_text_table_past_a_limit_is_refused(tmp_path, text, cause):
    (tmp_path / "表.csv").write_text(text(), encoding="utf-8")
    with pytest.raises(InputError, match=rf"表\.csv: .*{cause}.*; "):
        read(tmp_path / "表.csv")


def test_commas_inside_a_cell_are_not_columns(tmp_path):
    (tmp_path / "表.tsv").write_text(f"编号\t问题\n1\t{'甲,' * 20_000}\n", encoding="utf-8")
    assert [row.value["编号"] for row in read(tmp_path / "表.tsv")] == ["1"]


def test_our_methods_of_the_workbook_reader_replace_openpyxls():
    import_module("bench.tables.workbook")
    (reader,) = [each for each in ExcelReader.__subclasses__() if each.__module__ == "bench.tables.workbook"]
    public = [name for name in vars(reader) if name.startswith("read")]
    assert "read_strings" in public and all(hasattr(ExcelReader, name) for name in public)
