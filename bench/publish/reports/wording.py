"""The strings of the site and the reports, and the templates in site/reports/."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import jinja2
import yaml

from bench.files import shipped
from bench.records import Language
from bench.slices import Slice

Strings = dict[str, Any]
LANGUAGES: tuple[Language, ...] = ("zh", "en")


@cache
def site_strings(language: str) -> dict[str, Any]:
    loaded: dict[str, Any] = {}
    for path in sorted((shipped("site") / "strings" / language).glob("*.yaml")):
        loaded |= yaml.load(path.read_bytes(), yaml.CSafeLoader)
    return loaded


def slice_label(name: str, labels: Mapping[str, Mapping[str, str]], language: Language) -> str:
    """`labels` are a manifest's. A slice that nobody has labelled goes by the name that its author gave it."""
    built_in: dict[str, str] = site_strings(language)["slices"]
    return labels.get(name, {}).get(language) or built_in.get(name) or Slice(name).name


def failure_label(code: str, language: Language) -> str:
    """Some codes end in a number, as http_418 does."""
    t = site_strings(language)
    kind, _, number = code.rpartition("_")
    if number.isdigit() and kind in t["numbered_failures"]:
        return str(t["numbered_failures"][kind].format(number))
    return str(t["failure_codes"].get(code, code))


@cache
def _templates() -> jinja2.Environment:
    """Without autoescape: HTML's escapes do not tame Markdown, so values arrive escaped by `markup`."""
    loader = jinja2.FileSystemLoader(shipped("site") / "reports")
    return jinja2.Environment(loader=loader, undefined=jinja2.StrictUndefined)


def fill(template: str, language: Language, **values: object) -> str:
    t = site_strings(language)
    filled = _templates().get_template(template).render(t=t, said=t["reporting"], **values)
    return re.sub(r"\n{3,}", "\n\n", filled).strip() + "\n"
