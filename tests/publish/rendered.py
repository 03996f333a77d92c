"""The pages of a benchmark's stored boards as text, without the theme, whose build takes seconds."""

import html
import re

from bench.config.load import load_config
from bench.privacy.boards import PublicBoards
from bench.publish import reports
from bench.publish.about import About
from bench.publish.disputes import VerdictsAgainst
from bench.publish.history import read_history
from bench.publish.pages import Pages
from bench.publish.view import BoardView


def rendered(world, language="en"):
    """By address."""
    config = load_config(world.save())
    boards = PublicBoards(config)
    history = read_history(boards, on_fit=lambda stored: None, errata=[])
    view = history.shown and BoardView(history.shown)
    wording = Pages(language, About.of(config), history, view, VerdictsAgainst())
    if not history.published:
        return {page.url: as_text(page.body) for page in wording.without_a_board()}
    written = reports.pages(boards, language)
    pages = wording.of_board(view, boards.catalogue(view.stored.name), {}, written)
    return {page.url: as_text(page.body) for page in pages} | wording.files(view, written)


def as_text(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", re.sub(r"</?(b|bdi|a)\b[^>]*>", "", markup))).split())
