"""One language's pages, put through MkDocs Material."""

import logging
import posixpath
import shutil
from pathlib import Path
from typing import Any

import jieba  # type: ignore[import-untyped]
import yaml
from mkdocs.commands.build import build
from mkdocs.config import load_config

from bench.files import shipped
from bench.publish import search
from bench.publish.about import About
from bench.publish.pages import LANGUAGES, Page, theme_text
from bench.publish.reports.wording import Strings, site_strings
from bench.records import Language


def build_language(
    language: Language, about: About, pages: list[Page], files: dict[str, str], scratch: Path, site: Path
) -> None:
    strings = site_strings(language)
    base_file = shipped("mkdocs.yml")
    base = yaml.safe_load(base_file.read_bytes())

    docs = scratch / language
    shutil.copytree(base_file.parent / base["docs_dir"], docs)
    for path, text in (files | {f"{page.url}index.md": page.source for page in pages}).items():
        (docs / path).parent.mkdir(parents=True, exist_ok=True)
        (docs / path).write_text(text, encoding="utf-8")

    first_pages: dict[str, str] = {}
    for page in pages:
        first_pages.setdefault(page.tab, page.url)
    extra = {
        "strings": strings,
        "simulated": about.simulated,
        "repository": about.repository,
        "feed": "feed.xml" in files,
        "tabs": first_pages if len(first_pages) > 1 else {},
        "translations": _translations(language),
        "root": "../" * LANGUAGES[language].count("/") or "./",
        "base_path": about.base_path,
        "languages": [
            {"lang": each, "folder": folder, "strings": site_strings(each)} for each, folder in LANGUAGES.items()
        ],
    }
    jieba.setLogLevel(logging.WARNING)
    logging.getLogger("mkdocs").setLevel(logging.WARNING)
    config = load_config(
        str(base_file),
        docs_dir=str(docs),
        site_dir=str(site / LANGUAGES[language]),
        site_name=theme_text(about.title or strings["title"]),
        site_url=about.address(LANGUAGES[language]) or None,
        nav=["index.md"],
        theme=base["theme"] | {"language": language, "palette": _palette(strings)},
        plugins=[{"search": dict(search.SETTINGS)}],
        extra=base["extra"] | extra,
    )
    build(config)


def _translations(language: Language) -> list[dict[str, str]]:
    """The other languages, each with the way from this build's root to its own."""
    return [
        {
            "lang": other,
            "name": site_strings(other)["language"],
            "root": posixpath.relpath(f"/{folder}", f"/{LANGUAGES[language]}") + "/",
        }
        for other, folder in LANGUAGES.items()
        if other != language
    ]


def _palette(strings: Strings) -> list[dict[str, Any]]:
    return [
        {
            "media": f"(prefers-color-scheme: {preference})",
            "scheme": scheme,
            "primary": "custom",
            "accent": "custom",
            "toggle": {"icon": f"material/{icon}", "name": strings[switch]},
        }
        for preference, scheme, icon, switch in [
            ("light", "default", "weather-night", "to_dark"),
            ("dark", "slate", "white-balance-sunny", "to_light"),
        ]
    ]
