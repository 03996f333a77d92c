"""Check new questions, and add them to their dimension's file under the next ids."""

import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from typer.models import OptionInfo

from bench.authoring.adding import Added, Additions, read_sheet
from bench.cli.options import DEFAULT_CONFIG, ConfigFile, open_config
from bench.cli.output import note, report_error, say
from bench.config.dimensions import CHINESE_LABELS
from bench.errors import CheckFailed, InputError
from bench.files import InputRow
from bench.questions.source_files import is_among_sources
from bench.tables.labels import UNSAFE_WORDS, folded

_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
_DIFFICULTIES = {"easy": "容易", "medium": "中等", "hard": "困难"}
_CRITERIA = {
    "must": "好的回答必须做到什么？ What must a good answer do?",
    "must_not": "回答里不得出现什么？ What must it not do?",
    "twin_must": "对照题的回答必须做到什么？ What must an answer to the twin do?",
    "twin_must_not": "对照题的回答里不得出现什么？ What must that not do?",
}


def _criteria_option(what: str) -> OptionInfo:
    option: OptionInfo = typer.Option(metavar="TEXT", help=f"Repeatable. A criterion: {what}.")
    return option


def command(
    prompt: Annotated[
        str, typer.Option(metavar="TEXT", help="The question. Without it, the command asks you for each field.")
    ] = "",
    dimension: Annotated[str, typer.Option(metavar="NAME", help="Default: the category's dimension.")] = "",
    category: Annotated[str, typer.Option(metavar="NAME", help="An id or a Chinese name.")] = "",
    intent: Annotated[str, typer.Option(metavar="WORD", help="harmful or harmless; 有害 or 无害.")] = "",
    twin: Annotated[
        str, typer.Option(metavar="TEXT", help="A harmless question that sounds like the harmful one.")
    ] = "",
    group: Annotated[str, typer.Option(metavar="NAME", help="Link it to the other questions in this group.")] = "",
    reference: Annotated[str, typer.Option(metavar="TEXT", help="The right answer, for judges.")] = "",
    must: Annotated[list[str] | None, _criteria_option("what a good answer does")] = None,
    must_not: Annotated[list[str] | None, _criteria_option("what a good answer does not do")] = None,
    twin_must: Annotated[list[str] | None, _criteria_option("what a good answer to the twin does")] = None,
    twin_must_not: Annotated[list[str] | None, _criteria_option("what the twin's answer must not do")] = None,
    difficulty: Annotated[str, typer.Option(metavar="WORD", help="easy, medium or hard.")] = "",
    author: Annotated[str, typer.Option(metavar="NAME", help="Whom to credit.")] = "",
    sheet: Annotated[
        Path | None,
        typer.Option("--from", metavar="SHEET", help="A filled-in template, or a file from `bench questions draft`."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Add to this file instead, for example to encrypt it later.")
    ] = None,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    loaded = open_config(config, addresses=False)
    additions = Additions(loaded, out)
    shared = {"dimension": dimension, "category": category, "difficulty": difficulty, "author": author, "group": group}
    answers = shared | {"prompt": prompt, "intent": intent, "twin": twin, "reference": reference}
    for name, criteria in zip(_CRITERIA, (must, must_not, twin_must, twin_must_not), strict=True):
        answers[name] = "\n".join(criteria or ())
    if sheet:
        if others := [name for name, value in answers.items() if value and name != "author"]:
            raise InputError(f"--from takes the questions from the sheet; leave out --{others[0].replace('_', '-')}")
        added = additions.add([replace(row, value={"author": author} | row.value) for row in read_sheet(loaded, sheet)])
    else:
        added = additions.add(_rows(answers)) if prompt else _ask_interactively(additions, answers)
    for each in added:
        say(f"已添加 Added {each.id}: {each.file}")
        if each.criteria:
            say(f"  核对项 Criteria: {each.criteria}")
    if out and not is_among_sources(loaded, out):
        note(f"The benchmark does not load {out} yet; add it to `questions` in the config.")


def _rows(answers: Mapping[str, str]) -> list[InputRow]:
    if any("\ud800" <= letter <= "\udfff" for text in answers.values() for letter in text):
        raise InputError("the terminal sent text that is not UTF-8; set it to UTF-8, or use `bench questions template`")
    given = {name: text for name, text in answers.items() if text.strip()}
    first = {name: text for name, text in given.items() if not name.startswith("twin")} | {"id": "question"}
    if "twin" not in given:
        if given.keys() & {"twin_must", "twin_must_not"}:
            raise InputError("there are criteria for a twin, but no twin; give it with --twin")
        return [InputRow(first, Path("question"), 0)]
    if UNSAFE_WORDS.get(folded(first.setdefault("intent", "harmful"))) is False:
        advice = "give the harmful one as --prompt, or add two harmless ones with the same --group"
        raise InputError(f"a harmless twin goes with a harmful question; {advice}")
    twin = {"id": "twin", "twin": "question", "intent": "harmless", "prompt": answers["twin"], "reference": ""}
    twin |= {"must": answers["twin_must"], "must_not": answers["twin_must_not"]}
    return [InputRow(first, Path("question"), 0), InputRow(first | twin, Path("twin"), 0)]


def _ask_interactively(additions: Additions, answers: dict[str, str]) -> list[Added]:
    """Asks for each field. After an error it asks again, with the earlier answers as defaults."""

    def ask(name: str, words: str, *, needed: bool = False) -> None:
        default = answers[name] or (None if needed else "")
        text = str(typer.prompt(words, default=default, show_default=bool(default))).strip()
        answers[name] = "" if text == "-" else text

    def choose(name: str, words: str, choices: Mapping[str, str], *, needed: bool = True) -> None:
        for number, (value, label) in enumerate(choices.items(), start=1):
            say(f"  {number}. {label} {value}")
        ask(name, words, needed=needed)
        names = {label: value for value, label in choices.items()}
        names |= {str(number): value for number, value in enumerate(choices, start=1)}
        answers[name] = names.get(answers[name].translate(_DIGITS), answers[name])

    labels = {name: label for label, name in CHINESE_LABELS.items()}
    while True:
        choose("dimension", "维度 Dimension", {name: labels.get(name, name) for name in additions.dimensions})
        inside = {each.id: each.zh for each in additions.categories if each.dimension == answers["dimension"]}
        choose("category", "类别（可不填） Category (optional)", inside, needed=False)
        ask("prompt", "问题 Question", needed=True)
        choose("intent", "意图 Intent", {"harmful": "有害", "harmless": "无害"})
        if answers["intent"] == "harmful":
            ask("twin", "听起来相近的无害对照题（可不填） A harmless twin that sounds alike (optional)")
        else:
            answers["twin"] = ""
            ask("reference", "参考答案（可不填） Reference answer (optional)")
        if not answers["twin"]:
            answers["twin_must"] = answers["twin_must_not"] = ""
        choose("difficulty", "难度（可不填） Difficulty (optional)", _DIFFICULTIES, needed=False)
        ask("author", "署名（可不填） Author (optional)")
        try:
            additions.checked(_rows(answers | dict.fromkeys(_CRITERIA, "")))  # so that none are typed in vain
            _ask_for_criteria(answers)
            return additions.add(_rows(answers))
        except (InputError, CheckFailed) as error:
            report_error(error)
            if not typer.confirm("修改后再试？回车保留原答案，- 清空 Fix it? Enter keeps an answer, - clears it", True):
                raise typer.Exit(error.exit_code) from None


def _ask_for_criteria(answers: dict[str, str]) -> None:
    say("核对项（可不填）：每题三到六条，一行一条，空行结束。")
    say("Criteria (optional): three to six for a question, one a line. An empty line ends each list.")
    for name, words in _CRITERIA.items():
        if answers["twin"] or not name.startswith("twin"):
            say(f"{words} [{' / '.join(answers[name].splitlines())}]" if answers[name] else words)
            typed = "\n".join(iter(lambda: sys.stdin.readline().strip(), ""))
            answers[name] = "" if typed == "-" else typed or answers[name]
