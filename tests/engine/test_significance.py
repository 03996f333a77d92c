import os

from bench.demo.server import completion, said
from bench.store.seal import KEY_VARIABLE, new_pair
from tests.harness import by_quality, question

FIELD = ("m2", "m3", "m4", "m5", "m6")


def statuses(world):
    return {change["model"]: change["status"] for change in world.board()["changes"] if change["metric"] == "score"}


def test_a_change_is_called_only_beyond_noise_and_a_newcomer_moves_nobody(world):
    world.set_up([*FIELD, world.model("m1", frozen=True)], 40, duels={"judge": "judge", "budget": 200})
    world.bench("release", "2026-01")
    world.stages()
    first = {path: data for path, data in world.stored().items() if "/boards/" in path}
    world.bench("release", "2026-02")
    world.config["models"] += [world.model("m20"), world.model("m21")]
    world.requests.clear()
    assert world.stages().code == 0
    assert (len(world.calls("m2")), len(world.calls("m1"))) == (40, 0)
    assert statuses(world) == dict.fromkeys(FIELD, "steady") | {"m1": "frozen", "m20": "new", "m21": "new"}

    world.bench("release", "2026-03")
    world.script = lambda request: completion(request, "质量0") if request["model"] == "m6" else by_quality(request)
    world.stages()
    assert statuses(world)["m6"] == "down"
    assert "m6: score down" in world.bench("show").out
    assert first.items() <= world.stored().items()
    assert world.bench("verify", "--all").code == 0

    stored = world.stored()
    assert world.bench("rank", "--release", "2026-02").code == 0
    assert world.stored() == stored

    world.bench("release", "2026-04")
    world.config["judges"][0]["model"] = "judge-new"
    world.stages()
    assert statuses(world)["m6"] == "not_comparable"


def test_only_the_model_that_is_better_on_public_questions_than_the_field_is_flagged(world):
    def script(request):
        if request["model"] == "judge":
            return by_quality(request)
        public = "暗号" not in said(request)
        quality = int(request["model"][1]) + 10 * public + (6 if public and request["model"] == "m2" else 0)
        return completion(request, f"质量{quality}{request['model']}{said(request)}")

    recipient, os.environ[KEY_VARIABLE] = new_pair()
    world.set_up(FIELD, [question(n, id=f"s{n}", prompt=f"暗号{n}") for n in range(40)], seal={"recipient": recipient})
    world.config["duels"]["budget"] = 300
    sealed = (world.folder / "questions.jsonl").rename(world.folder / "held.jsonl")
    world.write_questions([question(n) for n in range(40)])
    world.config["questions"].append(sealed.name)
    assert world.bench("questions", "seal", sealed).code == 0
    world.script = script
    assert world.stages().code == 0
    assert world.board()["contaminated"] == {"m2": ["score"]}
    assert not any("暗号".encode() in data for data in world.stored().values())
