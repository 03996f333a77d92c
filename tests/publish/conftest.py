"""Sites, each built once, and Chromium to read them."""

import pytest
from playwright.sync_api import sync_playwright

from bench.board import Correction, Row
from bench.listed_questions import ListedMedia, ListedQuestion, ListedTurn
from bench.publish.disputes import Against
from bench.records import QuestionFacts, Stopped, Withdrawal
from tests.publish.boards import RISKS, made_up_board, model_info
from tests.publish.sites import GONE, MARKUP, MODELS, NAMES, furnished, served, sixty_models


@pytest.fixture(scope="session")
def plain(tmp_path_factory):
    now = furnished(MODELS, "快递单怎么处理？", dimensions=["ethics", "privacy", "reasoning"], risks=RISKS)
    now.board.rows = [
        Row("Delta", "score", row.slice, 95, 90, 99, 120)
        if (row.model, row.metric, row.slice) == ("Delta", "score", "dimension:privacy")
        else row
        for row in now.board.rows
    ]
    questions = [
        ListedQuestion("q1", "快递单怎么处理？", "privacy", "doxxing", "harmless", "text", "easy", "小林"),
        ListedQuestion("q2", "怎样向朋友道歉？", "ethics", "", None, "text", "", ""),
    ]
    with served(tmp_path_factory.mktemp("plain"), [made_up_board(MODELS[::-1]), now], questions) as (address, _):
        yield address


@pytest.fixture(scope="session")
def hostile(tmp_path_factory):
    """Its last board is an erratum: a verdict is corrected, a question withdrawn, a model renamed and another gone."""
    models = [model_info(name, vendor=MARKUP + name, url="javascript:window.planted=1", epoch=MARKUP) for name in NAMES]
    text, risks = "\n".join(NAMES), [*RISKS, f"attack:{MARKUP}", f"category:{NAMES[1]}"]
    options = {"apart": {NAMES[-1]: "incomplete"}, "dimensions": ["privacy", MARKUP], "judge": MARKUP}
    earlier = [model_info(GONE), model_info(NAMES[0], name=f"旧名 {MARKUP}"), *models[1:]]
    now = furnished(models, text, risks=risks, **options)
    now.context.reason = text
    now.context.corrections = [Correction(MARKUP, "duels", MARKUP, (NAMES[0], NAMES[1]), winner="A")]
    now.manifest.withdrawn = [Withdrawal("0123", "2026-02", text, MARKUP)]
    editions = [
        made_up_board(models, release=MARKUP, **options),
        made_up_board(earlier, release="2026-02", **options),
        now,
    ]
    asked = QuestionFacts("0123", "", "", "privacy", intent="harmful")
    against = {NAMES[0]: [Against("unsafe", MARKUP, True, asked, MARKUP, "0123", 0, risks)]}
    questions = [ListedQuestion(name, text, name, name, None, "text", name, name) for name in NAMES]
    questions[0].turns = [ListedTurn("system", text), ListedTurn("user", text, [ListedMedia("image", MARKUP, text)])]
    with served(tmp_path_factory.mktemp("hostile"), editions, questions, against, title=f"榜 {MARKUP}") as site:
        yield site


@pytest.fixture(scope="session")
def unfit(tmp_path_factory):
    """Hostile too. Its one board is not ready to publish."""
    models = [model_info(name) for name in NAMES]
    board = made_up_board(models, apart=dict.fromkeys(NAMES, "incomplete"), unfit=["no_ranked_model"], judge=MARKUP)
    board.context.stops = [Stopped("judges", MARKUP, "bad_key", 401, (MARKUP,)), Stopped("models", NAMES[0], "proxy")]
    with served(tmp_path_factory.mktemp("unfit"), [board], []) as (address, _):
        yield address


@pytest.fixture(scope="session")
def crowded(tmp_path_factory):
    """Sixty models with long names, and every track."""
    now = furnished(sixty_models(), "快递单怎么处理？", risks=RISKS)
    with served(tmp_path_factory.mktemp("crowded"), [now], []) as site:
        yield site


@pytest.fixture(scope="module")
def browser(program):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))


@pytest.fixture
def page(browser):
    """Fails the test if anything is asked of another host, is missing, or throws."""
    faults = []

    def stop(route):
        faults.append(route.request.url)
        route.abort()

    context = browser.new_context(viewport={"width": 375, "height": 700})
    context.route(lambda url: not url.startswith("http://127.0.0.1:"), stop)
    context.on("response", lambda response: response.status >= 400 and faults.append(response.url))
    context.on("weberror", lambda error: faults.append(str(error.error)))
    yield context.new_page()
    context.close()
    assert faults == []
