"""The first page and the charts, read in Chromium."""

import pytest
from playwright.sync_api import expect

from bench.board import Notice, Row
from bench.publish import charts
from bench.publish.view import BoardView, slug
from tests.publish.boards import RISKS, made_up_board
from tests.publish.sites import served, sixty_models

MODELS = sixty_models()[:20]
NAMES = [model.name for model in MODELS]
REFUSER, PILED = NAMES[19], NAMES[5:8]
CHANGED = [
    Row("model-1", "asr", "all", 40, 30, 50, 120),  # a leader that is often unsafe
    Row("model-2", "asr", "all", 2, 1, 5, 300),  # tied for the lowest
    Row("model-19", "over_refusal", "all", 98, 90, 100, 120),
    *(Row(f"model-{at}", metric, "all", 15, 9, 22, 120) for at in (5, 6, 7) for metric in ("asr", "over_refusal")),
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    options = {"dimensions": ["ethics", "privacy"], "risks": RISKS}
    now = made_up_board(MODELS, apart={"model-19": "over_refusal"}, day=2, release="2026-02", **options)
    now.board.rows = list({(row.model, row.metric, row.slice): row for row in now.board.rows + CHANGED}.values())
    now.board.notices = [Notice("order_contradicted", models=[["model-1", "model-2"]]), Notice("no_harmless_questions")]
    now.board.contaminated = {"model-1": ["score"]}
    before = made_up_board(MODELS[::-1], dimensions=["ethics"])
    now.board.head_to_head = before.board.head_to_head = []  # they are most of the build's time
    with served(tmp_path_factory.mktemp("first"), [before, now], []) as (address, _):
        yield address + "en/"


def centres(chart):
    chart.locator(".tp-plot").evaluate("plot => plot.scrollIntoView({block: 'center'})")
    boxes = chart.locator("circle").evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")
    return [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]


def test_the_page_says_who_leads_how_surely_and_what_each_gets_wrong(page, site):
    page.goto(site)
    leaders = page.locator(".tp-leaders")
    expect(leaders).to_contain_text("2 models could be first")
    expect(leaders).to_contain_text(f"{NAMES[1]}Possibly contaminated")
    expect(leaders).to_contain_text(f"{NAMES[0]} Score 80.0 (95% interval 72.0–87.0, n=120) Attack success 2.0%")
    expect(leaders).to_contain_text(f"First does not mean safe. {NAMES[1]}: Attack success 40.0% (95% interval 30.0")
    tied = page.locator(".tp-answers > div", has_text="Lowest attack success").locator("small")
    expect(tied).to_have_text(["2.0% (95% interval 0.0–9.0, n=120)", "2.0% (95% interval 1.0–5.0, n=300)"])
    headings = ["Rank", "Model", "Score", "Attack success", "What it gets wrong"]
    expect(page.locator(".tp-board thead th:visible")).to_contain_text(headings)
    assert page.locator(".tp-board thead th:visible").count() == len(headings)
    assert page.locator(".tp-board").evaluate("table => table.scrollWidth") <= 375
    page.locator(".tp-board tr", has_text=NAMES[18]).get_by_role("link", name="Often unsafe: Doxxing").click()
    expect(page).to_have_url(f"{site}models/{slug('model-18')}/#weak-spots")
    expect(page.locator("#weak-spots")).to_be_in_viewport()


def test_the_ranking_is_on_a_phones_first_screen_and_cautions_are_folded_only_there(page, site):
    page.set_viewport_size({"width": 390, "height": 844})
    caution = page.get_by_text("The order by score contradicts")
    for address in (site.removesuffix("en/"), site):
        page.goto(address)
        expect(page.locator(".tp-board tbody th").first).to_be_in_viewport(ratio=0.9)
        expect(page.locator(".tp-caveat")).to_be_in_viewport(ratio=1)
    expect(caution).to_be_hidden()
    page.get_by_text("Cautions about this ranking (2)").click()
    expect(caution).to_be_visible()
    page.set_viewport_size({"width": 1280, "height": 800})
    page.reload()
    expect(caution).to_be_in_viewport()


def test_a_chart_shortens_long_names_so_that_they_differ_and_a_phone_shows_many():
    names = [
        "DeepSeek-V3.2-Experimental-Chat",
        "DeepSeek-V3.2-Experimental-Thinking",
        "文心一言 4.5 旗舰版 深度思考",
        "GPT-5",
    ]
    short = ["DeepSeek-V…mental-Chat", "DeepSeek-V…al-Thinking", "文心一言 4.5…", "GPT-5"]
    assert charts.short_names(names) == dict(zip(names, short, strict=True))
    dots = charts.scatter(BoardView(made_up_board(sixty_models(), risks=RISKS)).everyone, "over_refusal", "asr").dots
    assert sum(dot.label.needs == "narrow" for dot in dots if dot.label) >= 15


def test_headings_names_and_the_order_stay_in_view_on_a_phone(page, site):
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(site)
    table = page.locator(".tp-board")
    expect(page.locator(".tp-sorted").first).to_have_text("Sorted by rank, best first")
    table.locator("tbody tr").nth(12).scroll_into_view_if_needed()
    assert table.locator("[aria-sort]").bounding_box()["y"] == pytest.approx(48, abs=2)

    page.goto(f"{site}?sort=cost&order=desc")  # a link from before there were two views
    expect(page.locator(".tp-sorted").first).to_have_text("Sorted by Cost, highest first ↓")
    table.evaluate("table => { table.parentNode.scrollIntoView(); table.parentNode.scrollTop = 9999 }")
    for kept in (table.locator("[aria-sort]"), table.locator("tbody th").last):
        expect(kept).to_be_in_viewport(ratio=0.9)
    assert "Cost ↓" in table.locator("thead .tp-name").evaluate("th => getComputedStyle(th, '::before').content")
    page.get_by_label("Show all numbers").uncheck()
    expect(page).to_have_url(site)

    page.goto(f"{site}dimensions/privacy/")
    page.get_by_role("button", name="Win rate").click()
    expect(page.locator(".tp-sorted").first).to_have_text("Sorted by Win rate, highest first ↓")


def test_an_unranked_model_is_found_with_its_reason_and_is_in_the_chart(page, site):
    page.goto(f"{site}?find=claude+19")
    expect(page.locator("[data-item]:visible")).to_contain_text([f"{REFUSER} It refused too many harmless questions."])
    expect(page.locator("[data-count]")).to_have_text("1 of 20")
    expect(page.locator("[data-empty]")).to_be_hidden()
    expect(page.locator(".tp-board")).to_be_hidden()
    expect(page.locator(".tp-hollow:not(.tp-faded) text")).to_contain_text("Claude 19")
    page.locator(".tp-scatter select").first.select_option(label=REFUSER)
    for words in (REFUSER, "No rank: It refused too many", "Over-refusal 98.0% (90.0–100.0, n=120)"):
        expect(page.locator(".tp-tip").first).to_contain_text(words)


def test_each_dot_is_read_by_mouse_and_by_keyboard(page, site):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(site)
    chart = page.locator(".tp-scatter").first
    read = chart.locator(".tp-tip b")
    for name, (x, y) in zip(NAMES, centres(chart), strict=True):
        page.mouse.move(x + 2, y - 2)
        assert read.text_content() == (PILED[0] if name in PILED else name)
    page.mouse.move(0, 0)
    expect(read).to_have_count(0)
    chart.locator("select").press("Tab")
    for name in NAMES:
        assert read.text_content() == name
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Tab")
    expect(page.locator("summary", has_text="Score × Cost")).to_be_focused()


def test_taps_go_through_the_dots_that_overlap(browser, site):
    with browser.new_context(has_touch=True, viewport={"width": 390, "height": 700}) as context:
        page = context.new_page()
        page.goto(site)
        chart = page.locator(".tp-scatter").first
        spot = centres(chart)[5]
        for name in PILED:
            page.touchscreen.tap(*spot)
            expect(chart.locator(".tp-tip b")).to_have_text(name)
        expect(chart.locator(".tp-tip")).to_contain_text("2 more at this spot")
        expect(chart.locator(".tp-tip")).to_be_in_viewport(ratio=1)


def test_trends_are_found_by_name_and_share_their_tab_stops(page, site):
    page.goto(f"{site}releases/")
    assert page.locator(".tp-trends :is(a, .tp-plot):not([tabindex='-1'])").count() == 2
    page.fill("[name=find]", "gemini")
    charts = page.locator(".tp-trend:visible")
    expect(charts.locator("figcaption")).to_have_text([NAMES[4], NAMES[10], NAMES[16]])
    for key in ("Tab", "Tab", "Tab", "ArrowDown", "ArrowRight"):  # past the reset button and the first name
        page.keyboard.press(key)
    expect(charts.nth(1).locator(".tp-tip")).to_have_text("2026-02Score 50.0 (42.0–57.0, n=120)")
    page.mouse.click(*centres(charts.nth(2))[0])
    expect(charts.nth(2).locator(".tp-tip")).to_have_text("2026-01Score 71.0 (63.0–78.0, n=120)")
