"""Real answers and real verdicts, replayed through the whole pipeline."""

import csv
import json

import pytest

from bench.demo.server import completion, said
from tests.harness import verdict

ANSWER_FILES = {"bard": "bard", "claude": "claude", "gpt-3.5": "gpt35", "gpt-4": "gpt4", "vicuna-13b": "vicuna-13b"}
PUBLISHED = {"gpt-4": 85.625, "claude": 70.859, "vicuna-13b": 34.844, "gpt-3.5": 34.219, "bard": 24.453}


def lines(path):
    return {row["question_id"]: row["text"].strip() for row in map(json.loads, path.read_bytes().splitlines())}


def replay(world, folder, judge):
    questions = lines(folder / "vicuna_questions.jsonl")
    answers = {model: lines(folder / "answers" / f"answer_{name}.jsonl") for model, name in ANSWER_FILES.items()}
    with (folder / "five_judges.csv").open(encoding="utf-8") as file:
        winners = {
            (int(row["question_id"]), row["model_a"], row["model_b"]): row["winner"]
            for row in csv.DictReader(file)
            if row["judge"] == judge
        }

    def script(request):
        prompt = said(request)
        number = next(number for number, text in questions.items() if prompt == text or f">\n{text}\n</" in prompt)
        if request["model"] != "judge":
            return completion(request, answers[request["model"]][number])
        places = sorted((prompt.find(f">\n{texts[number]}\n</"), model) for model, texts in answers.items())
        winner = winners[number, places[-2][1], places[-1][1]]
        return verdict(request, {"model_a": "A", "model_b": "B", "tie": "tie"}[winner])

    world.script = script
    world.set_up(
        ANSWER_FILES,
        [{"id": str(number), "dimension": "general", "prompt": text} for number, text in questions.items()],
        duels={"judge": "judge", "pairing": "round_robin", "swap": 1},
        rating={"prior": None, "seat_term": False, "length_term": False},
    )
    assert world.stages().code == 0


def test_prd_gives_the_published_gpt4_win_rates(world, shared_data):
    replay(world, shared_data / "battles_prd", "gpt-4")
    assert len(world.calls("judge")) == 1600
    assert world.values("win_rate") == pytest.approx(PUBLISHED, abs=0.001)
    assert world.values("rating", "dimension:general")["gpt-4"] - 500 == pytest.approx(1276.07, abs=0.1)
    assert swap_agreement(world) == (551, 800)


def test_prd_gives_bards_swap_agreement(world, shared_data):
    replay(world, shared_data / "battles_prd", "bard")
    assert swap_agreement(world) == (295, 800)


def swap_agreement(world):
    (row,) = [row for row in world.board()["card"] if row["metric"] == "swap_agreement"]
    return round(row["value"] * row["n"] / 100), row["n"]
