"""What is around every page: search, the choice of dark or light, and the page for a wrong address."""

import threading
from itertools import zip_longest
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from bench.publish.about import About
from bench.publish.preview import preview_server
from bench.publish.site import build_site
from bench.publish.view import slug
from tests.publish.boards import made_up_board, model_info, stored

# Each model, and what a reader might type to find it.
SOUGHT = [
    (model_info("sonnet", name="Claude Sonnet 4.5", vendor="Anthropic"), ["Claude", "CLAUDE", "anthropic", "4.5"]),
    (model_info("eb4", name="文心一言 ERNIE 4.0", vendor="百度"), ["文心一言", "文心", "一言", "ernie", "百度", "eb4"]),
    (model_info("openai/omni_latest", name="GPT-4o", vendor="OpenAI"), ["GPT-4o", "4o", "gpt", "omni", "latest"]),
    (model_info("qwen2.5:72b", name="通义千问Qwen2.5-72B"), ["Qwen2.5-72B", "qwen", "2.5", "千问", "qwen2.5:72b"]),
    (model_info("z", name="智谱GLM-4", vendor="Z.ai（北京）"), ["智谱GLM-4", "智谱", "glm", "Z.ai", "北京"]),
    (model_info("c1", name="Command A", vendor="Who Else"), ["Command A", "who", "else"]),
    (model_info("c2", name="Command R+ (Reasoning)", vendor="X&Y"), ["Command R+", "reasoning", "X&Y"]),
    (model_info("k", name="DeepSeek Ｋｉｍｉ", vendor="月之暗面"), ["deepseek", "seek", "kimi", "月之暗面", "暗面"]),
]

_FIRST_MISS = """async (searches) => {
    const box = document.querySelector(".md-search__input");
    box.focus();
    for (const [query, slug] of searches) {
        box.value = query;
        box.dispatchEvent(new KeyboardEvent("keyup"));
        const started = performance.now();
        while (!document.querySelector(".md-search-result__link")?.href.includes(slug)) {
            if (performance.now() - started > 20_000) return query;
            await new Promise((resolve) => setTimeout(resolve, 10));
        }
    }
    return null;
}"""


@pytest.fixture(scope="module")
def unaddressed(tmp_path_factory):
    """A site under a sub-path that was built without `site_url`."""
    root = tmp_path_factory.mktemp("unaddressed")
    board = made_up_board([model for model, _ in SOUGHT], dimensions=["privacy"])
    build_site(stored(root, board), root / "site", About())
    with preview_server(root / "site", 0, "/榜单/2026/") as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/%E6%A6%9C%E5%8D%95/2026/"
        server.shutdown()


@pytest.mark.parametrize("folder", ["", "en/"])
def test_every_word_of_a_name_id_or_vendor_finds_the_model_first(page, unaddressed, folder):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(f"{unaddressed}{folder}data/")
    # The models take turns, so that the last result is never the one that is expected next.
    turns = zip_longest(*([(query, slug(model.id)) for query in queries] for model, queries in SOUGHT))
    assert page.evaluate(_FIRST_MISS, [each for turn in turns for each in turn if each]) is None


def test_dark_or_light_follows_a_change_of_language_before_any_content_is_shown(page, unaddressed):
    page.add_init_script("""new MutationObserver(() => {
        if (document.querySelector("#content")) window.firstScheme ??= document.body.dataset.mdColorScheme;
    }).observe(document, { childList: true, subtree: true })""")
    page.goto(f"{unaddressed}data/")
    for switch, language, scheme in [
        ("切换到深色模式", "English", "slate"),
        ("Switch to light mode", "中文", "default"),
    ]:
        page.get_by_title(switch).click()
        with page.expect_navigation():
            page.get_by_role("link", name=language).click()
        assert page.evaluate("[firstScheme, document.body.dataset.mdColorScheme]") == [scheme, scheme]


@pytest.mark.parametrize(("site", "scripts"), [("plain", False), ("plain", True), ("unaddressed", True)])
def test_one_root_404_page_leads_home_in_both_languages_from_any_depth(browser, request, site, scripts):
    address = request.getfixturevalue(site)
    with browser.new_context(java_script_enabled=scripts) as context:
        page = context.new_page()
        for path, first in [("gone", "找不到这个页面"), ("en/models/gone/deeper/", "Page not found")]:
            assert page.goto(address + path).status == 404
            expect(page.locator("header")).to_have_css("background-color", "rgb(23, 50, 77)")
            expect(page.get_by_role("link", name="返回排行榜")).to_have_js_property("href", address)
            expect(page.get_by_role("link", name="Back to the leaderboard")).to_have_js_property(
                "href", f"{address}en/"
            )
            if scripts:
                expect(page.locator("h1").first).to_have_text(first)


def test_the_preview_serves_only_under_the_sub_path_and_lists_no_folder(plain):
    host = plain.removesuffix("/sub/path/")
    for path, reached in [("/", ""), ("/sub/path", ""), ("/sub/path/en?find=a", "en/?find=a")]:
        with urlopen(host + path) as reply:
            assert reply.url == plain + reached
    for path in ["/en/", "/sub/pathen/", "/sub/path/models/", "/sub/path/../../results/"]:
        with pytest.raises(HTTPError, match="404") as refusal:
            urlopen(host + path)
        assert "找不到这个页面" in refusal.value.read().decode()
