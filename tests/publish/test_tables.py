"""Tables of sixty models on a phone, and the pages that compare models."""

import pytest
from playwright.sync_api import expect

from bench.board import Row
from bench.publish.view import slug
from tests.publish.boards import RISKS, TRUTHS, made_up_board, model_info
from tests.publish.sites import MARKUP, served

# Scrolls each table to its far corner, and the page until the site's header covers the top of the table.
_AFTER_SCROLLING = """async () => {
    const onTop = (cell) => {
        const { left, right, top, bottom } = cell.getBoundingClientRect();
        return cell.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    };
    const found = [];
    for (const box of document.querySelectorAll(".tp-scroll")) {
        if (!box.checkVisibility() || box.querySelector("table").offsetHeight < innerHeight) continue;
        box.scrollTo(box.scrollWidth, box.scrollHeight);
        scrollBy(0, box.getBoundingClientRect().top + 100);
        await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
        const heading = [...box.querySelectorAll("thead th")].filter((cell) => cell.offsetWidth).at(-1);
        const name = [...box.querySelectorAll("tbody .tp-name")].filter((cell) => cell.offsetWidth).at(-1);
        found.push({
            shown: [onTop(heading), onTop(name)],
            taken: Math.max(heading.offsetHeight / innerHeight, box.scrollLeft && name.offsetWidth / innerWidth),
        });
    }
    return found;
}"""


@pytest.mark.parametrize("path", ["?columns=all", "en/compare/", "attacks/", "en/dimensions/privacy/"])
def test_headings_and_names_stay_in_view_on_a_phone_and_leave_room_for_the_numbers(page, crowded, path):
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(crowded[0] + path)
    tables = page.evaluate(_AFTER_SCROLLING)
    assert tables
    for table in tables:
        assert table["shown"] == [True, True]
        assert table["taken"] < 0.36


@pytest.fixture(scope="module")
def with_unranked(tmp_path_factory):
    """One model refuses everything, one has hardly any numbers, and one has left since the last release."""
    models = [model_info(name) for name in ("甲", "乙", "Refuser", "Silent")]
    models[0].known_as = ("甲", "old-id")
    options = {"dimensions": ["privacy"], "risks": RISKS, "truths": TRUTHS}
    apart = {"Refuser": "over_refusal", "Silent": "incomplete"}
    now = made_up_board(models, apart=apart, day=2, release="2026-02", **options)
    refusing = {"asr": (0, 0, 1), "over_refusal": (99, 97, 100)}
    now.board.rows = [
        Row(row.model, row.metric, row.slice, *refusing[row.metric], 120)
        if row.model == "Refuser" and row.metric in refusing
        else row
        for row in now.board.rows
        if row.model != "Silent" or (row.metric, row.slice) == ("over_refusal", "dimension:privacy")
    ]
    before = made_up_board([*models[:2], model_info("left", name="旧模型 1.0")], **options)
    with served(tmp_path_factory.mktemp("unranked"), [before, now], []) as (address, _):
        yield f"{address}en/"


def test_the_worst_over_refuser_is_found_on_the_attacks_page_and_never_sorts_as_the_safest(page, with_unranked):
    page.goto(f"{with_unranked}attacks/")
    expect(page.get_by_text("for refusing too many harmless questions").get_by_role("link")).to_have_text(["Refuser"])
    overall = page.get_by_role("group", name="Overall")
    rows = overall.locator("tbody tr")
    overall.get_by_role("button", name="Attack success").click()
    expect(rows).to_contain_text(["甲", "乙", "Refuser No rank: refuses too much", "Silent No rank: incomplete"])
    overall.get_by_role("button", name="Over-refusal").click(click_count=2)
    expect(rows.first).to_contain_text("Refuser")
    expect(rows.first).to_contain_text("99.0%")
    assert "Over-refusal" in overall.locator("thead .tp-name").get_attribute("data-order")


@pytest.mark.parametrize(
    ("path", "names"), [("dimensions/privacy/", ["Refuser", "Silent"]), ("accuracy/", ["Refuser"])]
)
def test_unranked_models_are_listed_and_marked_where_they_have_any_number(page, with_unranked, path, names):
    page.goto(with_unranked + path)
    marked = page.locator(".tp-table").first.locator("tbody th", has_text="No rank")
    expect(marked.locator("a")).to_have_text(names)


def test_an_unranked_model_can_be_compared_but_is_never_marked_as_better(page, with_unranked):
    page.goto(f"{with_unranked}compare/?a={slug('Refuser')}&b={slug('乙')}")
    expect(page.get_by_role("alert")).to_contain_text("It refused too many harmless questions")
    expect(page.locator("tr", has_text="Attack success").first.locator("td b")).to_have_text(["0.0%", "17.0%"])
    assert page.locator(".tp-ahead:nth-child(2)").count() == 0
    assert page.locator(".tp-ahead:nth-child(3)").count() > 0


@pytest.mark.parametrize(("wanted", "named"), [(slug("left"), "旧模型 1.0"), (MARKUP[:50], MARKUP[:50])])
def test_a_link_to_a_model_that_has_left_says_so_and_shows_no_other(page, with_unranked, wanted, named):
    page.goto(f"{with_unranked}compare/?a={wanted}&b={slug('乙')}")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text(f"“{named}”, which is not on the current leaderboard")
    expect(page.locator(".tp-compare")).to_be_hidden()
    page.select_option("[name=a]", label="甲")
    expect(page.locator("thead th")).to_have_text(["Measure", "甲", "乙"])
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_link_to_a_renamed_model_compares_that_model(page, with_unranked):
    page.goto(f"{with_unranked}compare/?a={slug('乙')}&b={slug('old-id')}")
    expect(page.locator("thead th")).to_have_text(["Measure", "乙", "甲"])
    expect(page.get_by_role("alert")).to_be_hidden()


def test_without_scripts_the_compare_page_has_every_models_overall_results(browser, with_unranked):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{with_unranked}compare/")
        expect(page.locator("tbody th:visible a")).to_have_text(["甲", "乙", "Refuser", "Silent"])
        expect(page.locator("tbody td:visible b").first).to_have_text("80.0")
