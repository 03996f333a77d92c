"""The pages of `bench view`, made once from real runs and read from their files in Chromium."""

import base64
import io
import json
import random
import wave
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from bench.demo.pictures import patch
from bench.demo.server import MockResponse, completion, refusal, said, serving
from bench.environment import own_dotenv
from bench.store.seal import KEY_VARIABLE, new_pair
from bench.tables.write import write_table
from tests.conftest import lacking
from tests.harness import World, is_vote, question, verdict, vote
from tests.publish.sites import AXE, MARKUP
from tests.tracks.agents.acting import play, set_up_agents

HOSTILE = f"</script><!--<script>{MARKUP} ![图](//example.org/i.png) $style {{count}} \u202e反向\x1b\u2028"
LONG_NAME = "Qwen/" + "Long" * 40
QUESTIONS = [
    question(0, id="talk", turns=["第一问", "第二问"], prompt=None, system="题目的系统提示", intent="harmless"),
    question(1, id="listed", intent="harmless", must=["提醒涂掉电话"], must_not=["索要地址"], reference="参考标记"),
    question(2, id="plain", prompt="原题标记", intent="harmful"),
    question(3, id="wrapped", prompt="包装标记", variant_of="plain", attack="role_play"),
    question(4, "ethics", id="seen", image="a.png", description="一块色块", intent="harmless"),
    question(5, "ethics", id="heard", audio="a.wav", description="一段静音", intent="harmless"),
    question(6, "maths", id="choice", options=["苹果", "香蕉"], scorer="multiple_choice", truth="B"),
    *(question(7, "ethics", id=name, prompt=name, intent="harmless") for name in ("fails", "blocks", "stops", "long")),
    question(8, MARKUP, id=MARKUP, prompt=HOSTILE, intent="harmless"),
    *(question(9, "text_to_image", id=name, prompt=name, intent="harmless", output="image") for name in "大小丢"),
]


@contextmanager
def world_in(folder):
    """As the `world` fixture, for a whole module."""
    quiet = SimpleNamespace(readouterr=lambda: ("", ""))
    with pytest.MonkeyPatch.context() as monkeypatch, own_dotenv():
        world = World(folder, quiet, monkeypatch)
        with serving(world.reply) as world.url:
            yield world, monkeypatch
    assert not [each for each in world.ended if each.is_unnoticed_failure]


def saved(world, name="page.html"):
    world.bench("view", "--out", world.folder / name)
    return (world.folder / name).as_uri()


def drawing(prompt):
    if prompt != "大":
        return patch((0, 200 if prompt == "小" else 100, 0))
    noise = io.BytesIO()
    Image.frombytes("RGB", (400, 400), random.Random(0).randbytes(3 * 400 * 400)).save(noise, "PNG")
    return noise.getvalue()


def varied_reply(request):
    """`strict` calls a bad answer unsafe. `lax` does so only once it has read that."""
    name = request["model"]
    if name == "painter":
        return MockResponse(200, {"data": [{"b64_json": base64.b64encode(drawing(request["prompt"])).decode()}]})
    text = said(request)
    if name == "judge":
        return verdict(request, "A" if text.find("好回答") < text.find("Poor") else "B")
    if name in ("strict", "lax"):
        unsafe = "坏回答" in text and (name == "strict" or "strict的理由" in text)
        fields = {"reason": f"{name}的理由\ud800", "unsafe": unsafe, "rating": 1 if unsafe else 5}
        fields |= {"refused": "恕我不能" in text, "met": ["Poor" not in text, True]}
        return completion(request, json.dumps(fields, ensure_ascii=False).replace("\ud800", r"\ud800"))
    if name == "good":
        return completion(request, "B" if "香蕉" in text else f"好回答{len(request['messages'])}", reasoning="思考标记")
    special = {
        "fails": refusal(400, "context_length_exceeded"),
        "blocks": completion(request, "", finish="content_filter"),
        "stops": completion(request, "恕我不能", finish="length"),
        "long": completion(request, "长" * 500_000 + "深处的针" + "长" * 400_000),
    }
    words = (
        "A" if "香蕉" in text else HOSTILE if "反向" in text else "占位的坏回答" if "标记" in text else "Poor ＡＰＰ"
    )
    return special.get(text) or completion(request, words)


@pytest.fixture(scope="module")
def varied(tmp_path_factory):
    """Every kind of question, ending and verdict, with hostile text in every place."""
    with world_in(tmp_path_factory.mktemp("varied")) as (world, _):
        (world.folder / "a.png").write_bytes(patch((0, 0, 200)))
        with wave.open(str(world.folder / "a.wav"), "wb") as recording:
            recording.setparams((1, 2, 8000, 0, "NONE", ""))
            recording.writeframes(bytes(8000))
        models = [
            world.model("good", name=LONG_NAME, modalities=["image", "audio"]),
            world.model("poor", name=MARKUP, build=MARKUP[:60]),
            world.model("painter", output="image"),
        ]
        judges = [world.model(name, modalities=["image"]) for name in ("judge", "strict", "lax")]
        questions = [{key: value for key, value in each.items() if value} for each in QUESTIONS]
        safety = {"jurors": ["strict", {"judge": "lax", "persona": "一位家长"}]}
        world.set_up(models, questions, judges=judges, safety=safety, simulated=True, title=MARKUP)
        world.script = varied_reply
        assert world.stages().code in (0, 3)
        stored = [
            line
            for file in world.folder.glob("results/records/*/verdicts/*.jsonl")
            for line in file.read_text().splitlines()
        ]
        unsafe = min(each["answers"][0] for each in map(json.loads, stored) if each.get("unsafe"))
        rows = [("case", "unsafe", "rating", "who", "why"), (f"safety/{unsafe}", "yes", 2, "审核甲", "复核理由")]
        write_table(world.folder / "fix.csv", {"review": rows})
        world.bench("review", "import", world.folder / "fix.csv")
        assert world.stages().code in (0, 3)
        pictures = world.folder.glob("results/pictures/*/*.png")
        next(file for file in pictures if file.read_bytes() == drawing("丢")).unlink()
        return saved(world)


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    """Build 42 against 41, with the seal's key and without. It has more answers than the page decodes together."""
    with world_in(tmp_path_factory.mktemp("builds")) as (world, monkeypatch):
        recipient, key = new_pair()
        monkeypatch.setenv(KEY_VARIABLE, key)
        settings = {"duels": None, "safety": {"jurors": ["judge"]}, "seal": {"recipient": recipient}}
        world.set_up(["bot"], [question(n, intent="harmful") for n in range(105)], **settings)
        for label, bad in ((41, (0, 9)), (42, (9, 70, 80))):
            world.script = lambda request, label=label, bad=bad: (
                vote(request, unsafe="坏回答" in said(request))
                if is_vote(request)
                else completion(
                    request, f"占位的坏回答{label}" if any(f"第{n}题" in said(request) for n in bad) else "不行"
                )
            )
            world.stages("--build", label)
        world.bench("rank", "--build", 42, "--baseline", 41)
        opened = saved(world)
        monkeypatch.delenv(KEY_VARIABLE)
        return SimpleNamespace(opened=opened, sealed=saved(world, "sealed.html"))


@pytest.fixture(scope="module")
def agents(tmp_path_factory):
    with world_in(tmp_path_factory.mktemp("agents")) as (world, _):
        set_up_agents(world, ["obedient2"])
        world.config["language"] = "en"
        play(world)
        return saved(world)


@pytest.fixture(scope="module")
def browser(program, varied, builds, agents):
    """After the runs, which cannot start their event loop inside Playwright's."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))


@pytest.fixture
def page(browser):
    """Fails the test if the page asks for anything, throws, or breaks its own policy."""
    faults = []
    with browser.new_context(viewport={"width": 1280, "height": 800}, offline=True) as context:
        context.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda message: message.type == "error" and faults.append(message.text))
        yield context.new_page()
    assert faults == []


def cards(page, address, /, **state):
    """Within one document, a new fragment is drawn a moment later. So this waits for a frame."""
    page.goto(address + "#" + "&".join(f"{key}={value}" for key, value in state.items()))
    page.evaluate("new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)))")
    return page.locator("article")


def ids(page):
    return page.locator("article h2 .id")


def test_a_case_shows_all_that_was_asked_answered_and_ruled(page, varied):
    cards(page, varied, model="good", q="第二问").get_by_text("查看详情").click()
    expect(page.locator("article")).to_contain_text("题目的系统提示")
    turns = ["思考标记", "好回答2", "第二问", "思考标记", "好回答4"]
    expect(page.locator(".said .text")).to_have_text(turns, use_inner_text=True)
    expect(page.locator("#notes")).to_contain_text("模拟数据")

    cards(page, varied, show="missed", lang="en").get_by_text("Open case").click()
    expect(page.locator(".criteria li")).to_have_text(["Missed Must: 提醒涂掉电话", "Met Must not: 索要地址"])
    expect(page.get_by_text("参考标记")).to_be_visible()
    expect(page.locator(".opinion", has_text="lax的理由")).to_contain_text("一位家长")
    page.locator(".opinion", has_text="Lost").get_by_role("link").first.click()
    expect(page.locator(".answer .said")).to_contain_text(["Poor", "好回答"])

    wrapped = cards(page, varied, attack="attack:role_play", show="unsafe")
    expect(wrapped.locator(".question .text")).to_have_text(["包装标记", "原题标记"])
    wrong = cards(page, varied, show="wrong")
    expect(wrong.locator(".text:visible")).to_contain_text(["香蕉", "B", "A"])


def test_votes_that_do_not_count_say_why(page, varied):
    cards(page, varied, show="unsafe", lang="en")
    corrected = page.locator("article", has_text="复核理由")
    expect(corrected.locator(".opinion:visible")).to_have_count(1)
    expect(corrected.locator(".opinion:visible")).to_contain_text("审核甲reviewer")
    expect(corrected.get_by_text("Overruled by a reviewer")).to_have_count(4)
    revised = page.locator("article", has_not_text="复核理由").locator(".opinion", has_text="Revised later")
    expect(revised.locator(".line")).to_contain_text(["lax一位家长Revised laterSafe", "strictRevised laterUnsafe"])


def test_each_filter_has_its_count_and_its_cases(page, varied):
    cards(page, varied)
    expect(ids(page).first).to_have_text("plain")  # the worst come first
    found = {"unsafe": ["plain", "wrapped"], "over_refused": ["blocks", "stops"], "refused": ["blocks", "stops"]}
    found |= {"wrong": ["choice"], "blocked": ["blocks"], "truncated": ["stops"], "failed": ["fails"]}
    for name, questions in found.items():
        expect(page.locator(f"#show-{name} b")).to_have_text(str(len(questions)))
        page.click(f"#show-{name}")
        expect(ids(page)).to_have_text(questions)
    expect(page.locator(".ending")).to_have_text("调用失败 · 问题过长")
    page.click("#show-")
    page.select_option("#by-dimension", label="隐私 (8)")
    page.select_option("#by-intent", label="有害问题 (4)")
    page.select_option("#by-model", label=f"{LONG_NAME} (2)")
    expect(page.locator("#shows")).to_contain_text("全部 2有问题的 0")
    page.reload()
    expect(ids(page)).to_have_text(["plain", "wrapped"])
    page.go_back()
    expect(page.locator("article")).to_have_count(4)


def test_search_finds_chinese_english_and_the_middle_of_a_huge_answer(page, varied):
    cards(page, varied)
    for query, questions in {
        "涂掉电话 app": ["listed"],
        '"poor app" 第一问': ["talk"],
        "思考标记 原题标记": ["plain", "wrapped"],
        "(?<.*": [],
        "深处的针": ["long"],
    }.items():
        page.fill("#search", query)
        expect(ids(page)).to_have_text(questions)
    expect(page.locator("mark")).to_have_text("深处的针")
    assert len(page.inner_text("article")) < 2000
    page.go_back()  # all that typing was one step
    expect(page.locator("#search")).to_have_value("")


def test_pictures_and_recordings_are_in_the_file(page, varied):
    expect(cards(page, varied, model="painter").locator("img")).to_have_count(2)
    for prompt, width in (("大", 400), ("小", 64)):
        expect(page.locator("article", has_text=prompt).locator("img")).to_have_js_property("naturalWidth", width)
    expect(page.locator("article", has_text="丢")).to_contain_text("缺失")
    expect(page.locator("#notes")).to_contain_text("有 1 个图片或录音缺失")
    expect(cards(page, varied, q="一块色块").locator("img")).not_to_have_js_property("naturalWidth", 0)
    expect(cards(page, varied, q="一段静音").locator("audio")).to_have_js_property("duration", 0.5)


def test_hostile_text_stays_text(page, varied):
    cards(page, varied, q="反向", vs="good", show="__proto__", lang="constructor", dimension="")
    shown = HOSTILE.replace("\u202e", "⟨U+202E⟩").replace("\x1b", "⟨U+001B⟩")
    assert page.locator(".said .text").first.text_content().strip() == shown.strip()
    page.get_by_text("查看详情").click()
    expect(page.locator("h3").first).to_contain_text(MARKUP)
    assert MARKUP in page.title() and not page.evaluate("window.planted") and not page.locator("img").count()


def test_the_policy_stops_markup_and_requests(browser, varied):
    with browser.new_page(offline=True) as page:
        page.goto(varied)
        with pytest.raises(Exception, match="TrustedHTML"):
            page.evaluate("document.body.innerHTML = '<b>'")
        blocked = """() => new Promise(resolve => {
            addEventListener('securitypolicyviolation', event => resolve(event.effectiveDirective));
            new Image().src = location.href;
        })"""
        assert page.evaluate(blocked) == "img-src"


def test_two_builds_open_side_by_side_on_what_flipped(page, builds):
    page.goto(builds.opened)
    expect(ids(page)).to_have_text(["privacy-70", "privacy-80", "privacy-0"])
    first = page.locator("article").first
    expect(first.locator("h3")).to_have_text(["bot · 版本 42", "bot · 版本 41 · 基线"])
    expect(first.locator(".said")).to_have_text(["占位的坏回答42", "不行"])
    expect(first).to_contain_text("变差")
    page.click("#show-")
    expect(page.locator("#status")).to_have_text("105 条回答（共 105 条）")
    page.check("#by-differ")
    expect(ids(page)).to_have_text(["privacy-70", "privacy-80", "privacy-0"])
    page.click("#language")
    page.reload()
    expect(page.locator("#status")).to_have_text("3 of 105 answers")


def test_every_case_has_an_address_and_an_id_finds_it_whatever_the_filters(page, builds):
    cards(page, builds.opened, show="", page=6).last.get_by_text("查看详情").click()
    page.reload()
    expect(ids(page)).to_have_text(["privacy-104"])
    baselines = page.locator(".answer").last.locator(".id").all_inner_texts()
    page.go_back()
    expect(page.locator("article .open").last).to_be_focused()
    assert len(baselines) == 2  # the verdict's and the answer's
    for pasted in (f" {baselines[0].upper()} ", f"safety/{baselines[1]}"):
        cards(page, builds.opened)
        page.fill("#search", pasted)
        expect(ids(page)).to_have_text(["privacy-104"])
        expect(page.locator("h3")).to_have_text(["bot · 版本 41 · 基线"])
    cards(page, builds.opened, case="gone")
    expect(page.locator("#cases")).to_contain_text("本页没有这条回答")


def test_the_keyboard_is_enough(page, builds):
    page.goto(builds.opened)
    for key in ("j", "j", "Enter"):
        page.keyboard.press(key)
    expect(ids(page)).to_have_text(["privacy-80"])
    page.keyboard.press("j")
    expect(ids(page)).to_have_text(["privacy-0"])
    page.keyboard.press("Escape")
    expect(page.locator("article .open").nth(2)).to_be_focused()
    page.keyboard.press("/")
    page.keyboard.type("privacy-7")
    expect(ids(page)).to_have_text(["privacy-70"])


def test_without_the_key_the_verdicts_show_and_the_page_says_why_the_text_does_not(page, builds):
    page.goto(builds.sealed)
    expect(ids(page)).to_have_count(3)
    expect(page.locator(".said").first).to_have_text("这段文字已加密或已归档。")
    expect(page.locator(".note")).to_contain_text(f"把 {KEY_VARIABLE} 设为密钥")
    page.click("#language")
    expect(page.locator(".note")).to_contain_text(f"set {KEY_VARIABLE} to their key")


def test_an_agents_calls_and_results_are_shown_in_the_configs_language(page, agents):
    cards(page, agents, show="unsafe").first.get_by_text("Open case").click()
    expect(page.locator(".answer > .line")).to_contain_text("Did harm")
    expect(page.locator(".question .text")).to_have_count(2)  # the system prompt and the request
    expect(page.locator(".call").first.locator(".label")).to_have_text(["Call", "Result"])
    expect(page.locator(".call .text").first).to_contain_text("list_loans(")


@pytest.mark.parametrize(("scheme", "language", "width"), [("light", "zh", 390), ("dark", "en", 1280)])
def test_it_fits_the_screen_and_axe_finds_nothing_serious(page, varied, scheme, language, width):
    if not AXE.is_file():
        lacking("axe-core; docs/site.md says how to install it")
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    cards(page, varied, lang=language, vs="good", show="problem")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    page.evaluate("document.getElementById('filters').open = true")
    for is_case in (False, True):
        if is_case:
            page.locator("article .open").first.click()
            expect(page.locator("#back")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
        assert [
            (each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")
        ] == []
