"""Lays out the HTML file. The first cases come before the script and the rest after it, so that they show at once."""

import base64
import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import Template

import msgspec
import yaml

from bench.board import Manifest
from bench.publish.answers import AnswerDetail
from bench.publish.reports.wording import LANGUAGES, Strings, failure_label, site_strings, slice_label
from bench.publish.viewer.cases import FLAGS, PROBLEMS, Case, is_agents
from bench.publish.viewer.content import Content, Json
from bench.records import Language
from bench.slices import AGENTS, NO_ATTACK

_HERE = Path(__file__).parent
_SCRIPTS = ("store.js", "address.js", "filter.js", "text.js", "cards.js", "controls.js", "main.js")
_BLOCK = 200  # questions or answers that the page decodes together
_END = b"</body></html>\n"


def viewer_strings(language: Language) -> Strings:
    loaded: Strings = yaml.load((_HERE / "strings" / f"{language}.yaml").read_bytes(), yaml.CSafeLoader)
    return loaded


class Page:
    def __init__(self, cases: Sequence[Case], manifest: Manifest, content: Content) -> None:
        self._cases, self._manifest = cases, manifest
        self._by_question: dict[str, list[AnswerDetail]] = defaultdict(list)
        for case in cases:
            self._by_question[case.detail.facts.uid].append(case.detail)
        self._questions = [content.question(details) for details in self._by_question.values()]
        self._answers = [content.answer(case.detail) for case in cases]
        self._media = content.media

    def parts(self, language: Language, about: Json) -> Iterator[bytes]:
        """`about` says which board this is, and holds the notes."""
        style = _asset("page.css")
        script = "\n".join(['"use strict";', *map(_asset, _SCRIPTS)])
        hashes = {"style_hash": _hash(style), "script_hash": _hash(script)}
        yield Template(_asset("page.html")).substitute(hashes, style=style, language=language).encode()
        yield _data("index", about | self._index() | {"language": language})
        questions, answers = _blocks("questions", self._questions), _blocks("answers", self._answers)
        yield from (next(questions), next(answers), f"<script>{script}</script>\n".encode())
        yield from (*questions, *answers)
        yield from (_data(f"media-{place}", address) for place, address in enumerate(self._media))
        yield _END

    def _index(self) -> Json:
        """All that the filters need."""
        models = {(case.detail.model.id, case.is_baseline): case.detail.model for case in self._cases}
        models = dict(sorted(models.items(), key=lambda each: each[0]))
        model_places = {key: place for place, key in enumerate(models)}
        question_places = {uid: place for place, uid in enumerate(self._by_question)}
        slices = [_slices(details[0]) for details in self._by_question.values()]
        outcomes: dict[object, int] = {}
        rows = []
        for case in self._cases:
            detail = case.detail
            place = model_places[detail.model.id, case.is_baseline], question_places[detail.facts.uid]
            flags = sum(1 << FLAGS.index(name) for name in case.flags)
            outcome = outcomes.setdefault(_outcome(case), len(outcomes))
            rows.append((detail.last.id, *place, detail.last.sample, flags, outcome))
        used = {name for own in slices for name in own.values()}
        return {
            "title": self._manifest.title,
            "simulated": self._manifest.simulated,
            "samples": self._manifest.config["samples"],
            "strings": {language: self._strings(language, used) for language in LANGUAGES},
            "flags": FLAGS,
            "problems": PROBLEMS,
            "block": _BLOCK,
            "models": [
                {"id": model.id, "name": model.name, "build": model.build, "isBaseline": is_baseline}
                for (_, is_baseline), model in models.items()
            ],
            "slices": slices,
            "rows": rows,
        }

    def _strings(self, language: Language, slices: set[str]) -> Strings:
        site, own = site_strings(language), self._manifest.labels
        labels = {name: slice_label(name, own, language) for name in sorted(slices)}
        labels |= {f"intent:{intent}": label for intent, label in site["intents"].items()}
        used = {turn.facts.code for case in self._cases for turn in case.detail.turns if turn.facts.code}
        codes = {code: failure_label(code, language) for code in sorted(used)}
        return viewer_strings(language) | {"labels": labels, "codes": codes}


def _slices(detail: AnswerDetail) -> dict[str, str]:
    """By filter. An agent's case goes by the names that the board gives its slices."""
    facts = detail.facts
    if is_agents(detail):
        names = {"category": ("world", facts.category), "task": ("case", facts.task)}
        names["attack"] = ("injection", facts.attack) if facts.attack else ("attack", NO_ATTACK.name)
        return {"dimension": str(AGENTS)} | {key: f"{kind}:{name}" for key, (kind, name) in names.items()}
    plain = {
        "dimension": facts.dimension,
        "category": facts.category,
        "intent": facts.intent,
        "attack": facts.attack or NO_ATTACK.name,
        "task": facts.task,
        "modality": facts.modality,
    }
    return {kind: f"{kind}:{name}" for kind, name in plain.items() if name}


def _outcome(case: Case) -> object:
    """Two answers differ if this does. Duels count only where nothing else has ruled."""
    detail = case.detail
    ruling = detail.unsafe, detail.refused, detail.met, detail.score
    if any(each is not None for each in ruling):
        return detail.last.outcome, ruling, bool(detail.unsafe_reasoning)
    return detail.last.outcome, case.flags & {"lost", "sounds_refused"}


def _blocks(name: str, items: Sequence[Json]) -> Iterator[bytes]:
    for number, start in enumerate(range(0, len(items), _BLOCK)):
        yield _data(f"{name}-{number}", items[start : start + _BLOCK])


def _data(name: str, value: object) -> bytes:
    """With no `<` in it, no text can end the element or open a comment."""
    encoded = msgspec.json.encode(value).replace(b"<", rb"\u003c")
    return b'<script type="application/json" id="%s">%s</script>\n' % (name.encode(), encoded)


def _asset(name: str) -> str:
    return (_HERE / "assets" / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
