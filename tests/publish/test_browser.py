"""Sites read in Chromium, one of them full of hostile text."""

import gzip
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from bench.publish.view import slug
from tests.conftest import lacking
from tests.publish.boards import RISKS, TRUTHS, made_up_board, model_info
from tests.publish.links import broken_links
from tests.publish.sites import AXE, GONE, MARKUP, NAMES, served


def assert_inert(page):
    assert page.evaluate("window.planted ?? document.querySelector('.planted, a[href^=\"javascript:w\"]')") is None


def assert_order(page, *names):
    expect(page.locator(".tp-board tbody tr:visible th > :first-child")).to_have_text(names)


def pages_of_corrections(folder):
    (erratum,) = (path.name for path in (folder / "errata").iterdir() if path.is_dir())
    return ["errata/", f"errata/{erratum}/", f"models/{slug(GONE)}/", f"models/{slug(NAMES[0])}/verdicts/"]


def test_every_page_is_inert_labelled_and_fits_a_phone(page, hostile):
    address, folder = hostile
    paths = [path.relative_to(folder).as_posix() for path in folder.rglob("*.html")]
    chosen = [path for path in paths if not path.startswith("en/models/")]
    assert len(chosen) > 30
    assert {f"{path}index.html" for path in pages_of_corrections(folder)} <= set(chosen)
    for path in chosen:
        page.goto(address + path.removesuffix("index.html"))
        assert_inert(page)
        assert ("Simulated" if path.startswith("en/") else "模拟数据") in page.inner_text(".md-banner")
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, path
        assert page.title().endswith(f"榜 {MARKUP}")
    page.goto(f"{address}models/{slug(NAMES[0])}/")
    assert page.text_content("h1") == NAMES[0]
    assert page.locator(".tp-example pre:not(.tp-call)").all_text_contents() == ["\n".join(NAMES)] * 5
    assert page.locator(".tp-call").last.text_content() == "\n".join(NAMES) * 20
    assert broken_links(folder) == []


def test_the_page_without_a_board_is_inert_and_says_each_error_in_words(page, unfit):
    page.goto(f"{unfit}en/")
    assert_inert(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    expect(page.locator(".tp-notice")).to_contain_text(f"{NAMES[0]} (Proxy error): The calls failed.")


def test_a_model_that_left_within_a_release_links_to_a_board_that_has_it(page, hostile):
    page.goto(f"{hostile[0]}en/models/{slug(GONE)}/")
    page.get_by_role("link", name="The report from that time").click()
    expect(page.locator(".tp-report").first).to_contain_text("已退出")


def test_badges_and_feeds_stay_well_formed_and_say_that_they_are_simulated(hostile):
    files = [*hostile[1].glob("en/models/*/badge.svg"), hostile[1] / "en" / "feed.xml"]
    assert len(files) == len(NAMES) + 3  # with the image model and the one that has gone
    for path in files:
        document = ElementTree.parse(path)
        assert document.find(".//{*}script") is None
        assert "simulated" in document.find("{*}title").text


@pytest.mark.parametrize(("query", "name"), [("通义", NAMES[0]), ("onerror", NAMES[0]), ("开盒", None)])
def test_search_finds_words_and_shows_them_as_text(page, hostile, query, name):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(f"{hostile[0]}?q={query}")
    found = page.locator(f".md-search-result__link[href*='{slug(name) if name else 'attacks'}']").first
    expect(found).to_contain_text("<script>" if name else "人肉", timeout=20_000)
    assert_inert(page)


def test_sorting_by_keyboard_is_kept_in_the_address_and_unknown_cost_is_always_last(page, plain):
    page.goto(plain)
    page.get_by_label("显示全部指标").check()
    cost = page.get_by_role("button", name="费用")
    cost.press("Enter")
    assert_order(page, "甲", "Gamma", "Delta", "乙")
    cost.press("Enter")
    page.reload()
    assert_order(page, "Delta", "Gamma", "甲", "乙")
    expect(page.locator("[aria-sort=descending]")).to_contain_text("费用")


def test_filters_combine_and_follow_a_change_of_language_and_release(page, plain):
    page.goto(plain)
    for name, value, left in [("weights", "0", "乙"), ("reasoning", "1", "Delta"), ("modality", "image", "Gamma")]:
        page.select_option(f"[name={name}]", value)
        assert_order(page, left)
        page.get_by_role("button", name="重置").click()
    expect(page).to_have_url(plain)
    page.select_option("[name=vendor]", "North")
    page.fill("[name=find]", "ＧＡＭ")
    assert_order(page, "Gamma")
    page.fill("[name=find]", "乙")
    expect(page.get_by_text("没有符合条件的结果")).to_be_visible()
    page.fill("[name=find]", "")
    page.get_by_role("link", name="English").click()
    expect(page).to_have_url(f"{plain}en/?vendor=North")
    assert_order(page, "甲", "Gamma")
    page.locator(".tp-picker summary").click()
    page.get_by_role("link", name="2026-01").click()
    expect(page).to_have_url(f"{plain}en/releases/2026-01/?vendor=North")
    assert_order(page, "Gamma", "甲")


def test_a_mangled_address_shows_the_published_board(page, plain):
    page.goto(f"{plain}?vendor=gone&sort=own&order=constructor&w.privacy=x")
    assert_order(page, "甲", "乙", "Gamma", "Delta")


def test_reweighted_scores_are_the_readers_own_and_lose_rank_and_interval(page, plain):
    page.goto(f"{plain}en/")
    page.get_by_role("button", name="Reweight").click()
    assert page.get_by_role("slider").count() == 2
    page.get_by_role("slider", name="Ethics").fill("1")
    page.get_by_role("slider", name="Privacy").fill("9")
    page.reload()
    assert_order(page, "Delta", "甲", "乙", "Gamma")
    expect(page.locator("td.tp-own")).to_have_text(["88.9", "78.3", "66.7", "48.3"])
    expect(page.get_by_text("not published results")).to_be_visible()
    assert page.locator(".tp-board :is(.tp-rank, .tp-score):visible").count() == 0
    page.get_by_role("button", name="Reset").click()
    assert_order(page, "甲", "乙", "Gamma", "Delta")
    expect(page.get_by_text("not published results")).to_be_hidden()


def test_comparing_marks_only_what_the_intervals_separate(page, plain):
    page.goto(f"{plain}en/models/{slug('Gamma')}/")
    page.get_by_role("link", name="Compare with another").click()
    expect(page.locator("thead th")).to_have_text(["Measure", "Gamma", "甲"])
    expect(page.locator("[data-record]")).to_contain_text("Gamma against 甲: 10 won, 4 tied, 2 lost")
    for name, better in [("Score", "80.0"), ("Attack success", "2.0%")]:
        expect(page.locator("tr", has_text=name).first.locator(".tp-ahead b")).to_have_text(better)
    page.select_option("[name=b]", label="Delta")
    page.reload()
    expect(page.locator("thead th")).to_have_text(["Measure", "Gamma", "Delta"])
    assert page.locator("tr", has_text="Over-refusal").first.locator(".tp-ahead").count() == 0


def test_questions_are_searched_and_credited_and_verdicts_can_be_disputed(page, plain):
    page.goto(f"{plain}questions/?find=快递")
    expect(page.locator("[data-item]:visible")).to_contain_text(["出题：小林"])
    assert page.locator("[data-item]:visible").count() == 1
    page.goto(f"{plain}models/{slug('甲')}/")
    link = "https://example.org/us/board/issues/new?template=dispute.yml&verdict=0123abcd"
    expect(page.get_by_role("link", name="提出质疑")).to_have_attribute("href", link)


def test_tables_and_charts_read_without_scripts(browser, plain):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(plain)
        assert_order(page, "甲", "乙", "Gamma", "Delta")
        expect(page.get_by_role("columnheader", name="费用")).to_be_hidden()
        page.get_by_label("显示全部指标").check()
        expect(page.get_by_role("columnheader", name="费用")).to_be_visible()
        page.locator("summary", has_text="得分与费用").click()
        assert page.locator(".tp-scatter circle:visible").count() == 4 + 3
        assert page.locator(".tp-dot title").first.text_content().startswith("甲\n攻击成功率 2.0% (0.0–9.0, n=120)")
        expect(page.locator("[name=find]")).to_be_hidden()


@pytest.mark.parametrize(("scheme", "folder", "width"), [("light", "", 375), ("dark", "en/", 1280)])
def test_axe_finds_nothing_serious(page, plain, hostile, unfit, scheme, folder, width):
    if not AXE.is_file():
        lacking("axe-core; docs/site.md says how to install it")
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    page.add_init_script(path=AXE)
    tabs = "dimensions/privacy attacks accuracy agents images compare releases reports trust questions data"
    paths = ["", "?w.privacy=9", f"models/{slug('甲')}/", *(f"{tab}/" for tab in tabs.split())]
    corrections = [hostile[0] + folder + path for path in pages_of_corrections(hostile[1])]
    for path in [*(plain + folder + path for path in paths), *corrections, unfit + folder, f"{plain}404.html"]:
        page.goto(path)
        found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == [], path


def test_the_first_page_of_sixty_models_weighs_under_300_kb(browser, tmp_path):
    models = [model_info(f"厂商{place}-model-{place}") for place in range(60)]
    board = made_up_board(models, risks=RISKS, truths=TRUTHS)
    board.board.head_to_head = []  # they are not on this page, and are most of the build's time
    with served(tmp_path, [board], []) as (address, folder), browser.new_context() as context:
        fetched = set()
        context.on("request", lambda request: fetched.add(request.url.removeprefix(address) or "index.html"))
        page = context.new_page()
        page.goto(address)
        page.get_by_role("textbox", name="搜索").press_sequentially("model")  # so that search has loaded all it needs
        expect(page.locator(".md-search-result__link").first).to_be_visible(timeout=20_000)
        assert "search/search_index.json" in fetched
        assert sum(len(gzip.compress((folder / path).read_bytes())) for path in fetched) < 300_000
