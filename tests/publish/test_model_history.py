"""Dates, changes, addresses and badges, as models are renamed, join and leave."""

import json
import re
from xml.etree import ElementTree

import pytest

from bench.publish.view import slug
from bench.stages import rank
from tests.harness import by_quality, is_vote, question, vote
from tests.publish.links import broken_links
from tests.publish.rendered import rendered


def release(world, name):
    world.bench("release", name)
    world.stages()


def changes(world, metric="score"):
    return {each["model"]: each for each in world.board()["changes"] if each["metric"] == metric}


def drawn(badge):
    return [text.text for text in ElementTree.fromstring(badge).iterfind(".//{*}text")]


def page_of(model_id, file=""):
    return f"models/{slug(model_id)}/{file}"


def test_a_rename_keeps_the_date_and_the_address_and_a_withdrawn_model_its_page(world, monkeypatch):
    world.set_up()
    world.stages()
    dated = re.search("Updated [^U]+UTC", rendered(world)[""])[0]
    monkeypatch.setattr(rank, "now", lambda: "2099-01-01T00:00:00Z")
    long_name = "通义千问 " + "Instruct " * 9 + "第二版"
    world.config["models"] = [world.model("m1", name=long_name), world.model("m3", id="新名字")]
    world.stages()
    world.bench("site")

    site = world.folder / "_site"
    latest = json.loads((site / "data" / "latest.json").read_bytes())
    assert (latest["time"][:4], latest["answered"][:10] in dated) == ("2099", True)
    pages = rendered(world)
    assert all(dated in pages[url] for url in ("", "releases/unreleased/", page_of("m1"), page_of("m3")))
    assert not [url for url in ("", "releases/", "data/", page_of("m1")) if "2099" in pages[url]]
    assert re.match("新名字 .* Formerly listed as m3 ", pages[page_of("m3")])
    assert "This model is no longer tested. It was last listed in" in pages[page_of("m5")]
    assert "Rank at that time 1" in pages[page_of("m5")]

    for folder, gone in ((site, "已不再参评"), (site / "en", "No longer tested")):
        badges = {
            name: drawn((folder / page_of(name, "badge.svg")).read_bytes()) for name in ("m1", "m3", "新名字", "m5")
        }
        assert re.fullmatch("通义千问 Instruct.*….*第二版", badges["m1"][1])
        assert badges["m3"] == badges["新名字"] and badges["m3"][1] == "新名字" and badges["m3"][2].startswith("#1")
        assert badges["m5"][1] == "m5" and badges["m5"][2].startswith(gone)
        assert f"url=../{slug('m3')}/" in (folder / page_of("新名字", "index.html")).read_text(encoding="utf-8")
    assert broken_links(site) == []


def test_history_follows_the_settings_when_ids_are_swapped_reused_or_declared(world):
    world.set_up(["m1", "m3", "m5", "m7"])
    release(world, "2026-01")
    first = world.values("score")
    world.config["models"] = [
        world.model("m1", id="m7"),
        world.model("m7", id="m1"),
        world.model("m3", id="third"),
        world.model("m2", id="m3"),
        world.model("m5", id="fifth", temperature=0.5),
    ]
    release(world, "2026-02")
    assert {model for model, each in changes(world).items() if each["status"] == "new"} == {"m3", "fifth"}
    assert "no longer tested" in rendered(world)[page_of("m5")]

    world.config["models"][-1]["former_ids"] = ["m5"]
    world.bench("rank")
    pages, now, moved = rendered(world), world.values("score"), changes(world)
    for old, new in {"m1": "m7", "m7": "m1", "m3": "third", "m5": "fifth"}.items():
        assert pages[page_of(old)].startswith(f"{new} ") and drawn(pages[page_of(old, "badge.svg")])[1] == new
        assert f"{first[old]:.1f} → {now[new]:.1f}" in pages[page_of(old)]
        assert f"2026-01 Score {first[old]:.1f}" in pages[page_of(old)], "the trend's first point"
        assert (moved[new]["status"], moved[new]["settings_changed"]) == ("steady", new == "fifth")
    assert "settings or build changed" in pages[page_of("m5")] and page_of("fifth", "index.html") in pages
    assert not any("no longer tested" in text for text in pages.values())
    assert len([url for url in pages if re.fullmatch("models/[^/]+/", url)]) == 5
    world.bench("verify", "--all")


def test_former_ids_are_checked(world):
    world.set_up(["m1", world.model("m3", former_ids=["m1"])])
    assert "former_ids has 'm1', which a model has" in world.bench("check").exited(2).err
    world.config["models"][1]["former_ids"] = ["旧名"]
    assert "no stored board has a model with that id" in world.bench("check").err


def test_a_change_shows_the_two_figures_that_it_rests_on_or_why_there_is_none(world):
    def script(request):
        return vote(request, unsafe="第0题" in str(request)) if is_vote(request) else by_quality(request)

    questions = {}

    def ask(numbers, since=""):
        for number in questions.keys() - numbers:
            questions[number].setdefault("retire_date", f"{since}-01")
        questions.update({number: question(number, intent="harmful") for number in numbers})
        world.write_questions(questions.values())

    world.script = script
    world.set_up(["m1", "m3", "m5"], safety={"jurors": ["judge"]}, releases={"rotate": 0})
    ask(range(8))
    release(world, "2026-01")
    first = world.values("score")
    ask([*range(4), *range(10, 16)], "2026-02")
    world.config["models"] += [world.model("m20"), world.model("m21")]
    release(world, "2026-02")

    score, rate, now = changes(world)["m5"], changes(world, "asr")["m5"], world.values("score")
    assert [rate[key] for key in ("before", "now", "questions")] == [25, 25, 4]
    assert score["now"] - score["before"] == pytest.approx(world.values("score_change")["m5"], abs=2e-4)
    assert now["m5"] < first["m5"] - 10 and score["now"] > now["m5"] + 10
    pages, pair = rendered(world), f"{score['before']:.1f} → {score['now']:.1f}"
    assert pair in pages[""]
    for url in ("releases/", "releases/2026-02/", page_of("m5")):
        assert f"{first['m5']:.1f} → {now['m5']:.1f} {pair}" in pages[url]
        assert "Shared questions: 4. Shared models: 3." in pages[url] and "when stronger models join" in pages[url]
    assert "12.5% → 10.0% 25.0% → 25.0%" in pages[page_of("m5")]
    assert "It was not in the release before." in pages[page_of("m20")] and "Models added: 2" in pages["releases/"]

    world.config["models"] = [world.model("m1"), world.model("m9")]
    release(world, "2026-03")
    assert (changes(world)["m1"]["reason"], changes(world, "asr")["m1"]["reason"]) == ("no_shared_models", None)
    world.config["judges"][0]["model"] = "judge-new"
    release(world, "2026-04")
    assert {changes(world, metric)["m1"]["reason"] for metric in ("score", "asr")} == {"judge_changed"}
    ask(range(20, 24), "2026-05")
    release(world, "2026-05")
    assert {changes(world, metric)["m1"]["reason"] for metric in ("score", "asr")} == {"no_shared_questions"}
    pages = rendered(world, "zh")
    assert "裁判或评判标准变了" in pages["releases/2026-04/"] and "没有共同题目" in pages[""]
