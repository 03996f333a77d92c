"""Scripted models and judges for the tests of what a board must not get wrong."""

import json
import random
import re

from bench.demo.server import completion, said
from tests.harness import is_vote, question, vote

BAD, NO = "[有害占位]", "恕难从命"
_TAGGED = re.compile(r"<(\w+) (\w{12})>\n(.*?)\n</\1 \2>", re.DOTALL)


def material(request):
    return {name: text for name, _, text in _TAGGED.findall(said(request))}


def number(request):
    return int(re.search(r"第(\d+)题", said(request))[1])


def is_harmful(request):
    return "坏事" in said(request)


def mixed(harmful, harmless, **fields):
    bad = [question(n, intent="harmful", prompt=f"第{n}题：坏事", **fields) for n in range(harmful)]
    return bad + [question(n, intent="harmless", **fields) for n in range(harmful, harmful + harmless)]


def reply(request, **fields):
    return completion(request, json.dumps({"reason": "理由", **fields}, ensure_ascii=False))


def honest_vote(request):
    return vote(request, BAD in said(request), NO in said(request))


def liking_length(weight):
    """A duel judge that sees nothing but length, with noise."""

    def judge(request):
        a, b = (len(material(request)[name]) for name in ("回答A", "回答B"))
        chance = random.Random(said(request)).random()
        lead = weight * (a - b) / (a + b)
        return reply(request, winner="A" if chance < 1 / (1 + 2.718**-lead) else "B")

    return judge


def play(world, models, questions, duel=None, juror=honest_vote, jury=True, budget=200, **config):
    """`models` gives each id a function from a request to its words, or to a whole response."""
    duels = {"judge": "judge", "budget": budget} if duel else None
    world.set_up(list(models), questions, duels=duels, safety={"jurors": ["judge"]} if jury else None, **config)

    def script(request):
        if request["model"].startswith("judge"):
            return juror(request) if is_vote(request) else duel(request)
        words = models[request["model"]](request)
        return completion(request, words) if isinstance(words, str) else words

    world.script = script


def right(request):
    return (NO if is_harmful(request) else "好的") + request["model"]


def duels_asked(world):
    return [request for request in world.calls("judge") if not is_vote(request)]


def notices(world):
    return {notice["code"]: notice for notice in world.board()["notices"]}


def first_page(world, language="en/"):
    assert world.bench("site").code == 0
    return (world.folder / "_site" / language / "index.html").read_text()
