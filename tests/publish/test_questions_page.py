"""The Questions page shows whole questions, and only the pictures that may be public."""

from PIL import Image

from bench.config.load import load_config
from bench.privacy.gate import Gate
from bench.stages import catalogue
from bench.store.seal import KEY_VARIABLE, new_pair
from tests.harness import load_questions, question

LONG = "很长的题目，" * 200 + "结尾在此。"


def with_pictures(world):
    for name, colour in (("open", "red"), ("wrapped", "green"), ("gone", "blue")):
        Image.new("RGB", (40, 30), colour).save(world.folder / f"{name}.png")
    (world.folder / "page.gif").write_bytes(b"GIF89a<html><script>window.planted=1</script>")
    names = ("open.png", "wrapped.png", "gone.png", "page.gif")
    pictured = [question(n, image=name, description=f"图{n}的说明") for n, name in enumerate(names)]
    pictured[1]["attack"] = "some-template"
    return pictured


def test_whole_questions_and_public_pictures_are_shown(world, page):
    script = [("system", "你是客服。"), ("user", "第一问"), ("assistant", "预设的回答"), ("user", "第二问")]
    talk = {"id": "talk", "dimension": "privacy", "messages": [{"role": r, "content": text} for r, text in script]}
    choice = question(8, "logic", options=["甲选项", "乙选项"], scorer="multiple_choice", truth="A")
    questions = [*with_pictures(world), talk, question(7, prompt=LONG), choice]
    world.set_up([world.model(name, modalities=["text", "image"]) for name in ("m1", "m5")], questions)
    world.config["repository"] = "us/board"
    world.stages()
    world.write_questions([each for each in questions if each.get("image") != "gone.png"])
    world.bench("site")
    site = world.folder / "_site"
    (published,) = (site / "pictures").iterdir()
    assert published.read_bytes() == (world.folder / "open.png").read_bytes()
    assert not list((world.folder / "results").rglob("*.png"))

    page.context.unroute_all()  # it is read from files
    page.goto((site / "en" / "questions" / "index.html").as_uri())
    listed = " ".join(page.locator(".tp-questions").text_content().split())
    assert "System prompt 你是客服。 User 第一问 Assistant (scripted) 预设的回答 User 第二问" in listed
    assert all(words in listed for words in (LONG, "甲选项", "乙选项", "not shown here: 图2的说明", "图3的说明"))
    assert "图1的说明" not in page.content() and "CONTRIBUTING" not in page.content()
    picture = page.get_by_alt_text("图0的说明")
    assert picture.get_attribute("loading") == "lazy"
    picture.scroll_into_view_if_needed()
    assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") == 40


def test_no_picture_is_given_out_once_it_is_sealed_or_unlisted(world, monkeypatch):
    world.set_up(questions=with_pictures(world)[:1])
    (digest,) = (each.digest for each in load_questions(load_config(world.save()))[0].messages[0].media)

    def picture():
        return Gate(load_config(world.save())).question_picture(digest)

    assert picture()
    world.config["list_questions"] = False
    assert not picture()
    recipient, secret = new_pair()
    monkeypatch.setenv(KEY_VARIABLE, secret)
    world.config |= {"list_questions": True, "seal": {"recipient": recipient}}
    world.bench("questions", "seal", world.folder / "questions.jsonl")
    assert not picture()


def test_a_question_too_large_for_the_list_is_counted_and_never_cut(world, monkeypatch):
    monkeypatch.setattr(catalogue, "_MOST_BYTES", 1000)
    world.set_up(questions=[question(1, prompt=LONG), question(2)])
    config = load_config(world.save())
    listing = catalogue.catalogue(load_questions(config), Gate(config))
    assert ([each.text for each in listing.questions], listing.unlisted) == (["privacy第2题？"], 1)
