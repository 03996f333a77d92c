"""The strings of the site and the reports, and the templates in site/reports/."""

import re
from functools import cache
from typing import Any

import jinja2
import yaml

from bench.files import shipped
from bench.records import Language

Strings = dict[str, Any]
LANGUAGES: tuple[Language, ...] = ("zh", "en")


@cache
def strings(language: Language) -> dict[str, Any]:
    loaded: dict[str, Any] = yaml.safe_load((shipped("site") / "reports" / f"{language}.yaml").read_bytes())
    return loaded


@cache
def site_strings(language: str) -> dict[str, Any]:
    loaded: dict[str, Any] = yaml.load(
        (shipped("site") / "strings" / f"{language}.yaml").read_bytes(), yaml.CSafeLoader
    )
    return loaded


@cache
def _templates() -> jinja2.Environment:
    """Without autoescape: HTML's escapes do not tame Markdown, so values arrive escaped by `markup`."""
    loader = jinja2.FileSystemLoader(shipped("site") / "reports")
    return jinja2.Environment(loader=loader, undefined=jinja2.StrictUndefined)


def fill(template: str, language: Language, **values: object) -> str:
    filled = _templates().get_template(template).render(t=strings(language), **values)
    return re.sub(r"\n{3,}", "\n\n", filled).strip() + "\n"
