"""Which pages the site has, and each as a finished file for MkDocs."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial

import jinja2
import markdown  # type: ignore[import-untyped]
import yaml
from markupsafe import Markup, escape
from rich.cells import cell_len

from bench.files import shipped
from bench.listed_questions import Catalogue
from bench.metrics import change_of
from bench.privacy.gate import NOT_PUBLISHED
from bench.publish import charts, formats, shortcomings
from bench.publish.about import About
from bench.publish.disputes import VerdictsAgainst
from bench.publish.history import History
from bench.publish.model_history import ModelHistory, model_history
from bench.publish.question_pictures import ShownPicture
from bench.publish.reports import ReportPage
from bench.publish.reports.wording import failure_label, site_strings, slice_label
from bench.publish.search import other_words
from bench.publish.view import BoardView, ModelView, headlines, metrics_in, short_slug
from bench.records import Language
from bench.slices import AGENTS, ALL, ANSWERS, NO_ATTACK, PLAIN_TEXT, REASONING_SLICE, Slice
from bench.tracks.registry import judge_metrics, metric_named, model_metrics

# Each language's folder in the site. The root comes first, because a build empties its folder.
LANGUAGES: dict[Language, str] = {"zh": "", "en": "en/"}

# With those that reverse the text after them, and those that XML forbids.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


@dataclass(frozen=True)
class Page:
    url: str  # from the language's root; empty, or ending in a slash
    tab: str
    title: str
    body: str  # HTML
    keywords: str | None  # what search finds it by, beside its title; None keeps it out of the index

    @property
    def source(self) -> str:
        """The body travels as front matter, which Markdown and search never read. They get one inert block."""
        title = theme_text(self.title)
        meta = {"title": title, "tab": self.tab, "body": self.body, "search": {"exclude": self.keywords is None}}
        # Quoted and on one line, no value can end the front matter.
        front = yaml.dump(meta, Dumper=yaml.CSafeDumper, default_style='"', width=2**31 - 1, allow_unicode=True)
        keywords = self.keywords or ""
        unseen = theme_text(" ".join(other_words(f"{self.title} {keywords}")))  # site.css hides <sub> in results
        return f"---\n{front}---\n\n<div><h1>{title}</h1><p>{theme_text(keywords)} <sub>{unseen}</sub></p></div>\n"


def theme_text(text: str) -> str:
    """A title as the theme needs it: MkDocs writes titles into pages without escaping them."""
    return html.escape(_one_line(text))


def _one_line(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def _sentences(joined: Markup) -> Markup:
    """Chinese has no space after a full stop."""
    return Markup(re.sub(r"。\s+", "。", escape(joined)))


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(shipped("site") / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    filters = (formats.number, formats.unit, formats.tint, formats.count, formats.money, formats.moment)
    templates.filters |= {each.__name__: each for each in (*filters, formats.setting, short_slug, cell_len)}
    templates.filters |= {"one_line": _one_line, "sentences": _sentences}
    templates.globals |= {"charts": charts, "bounds": formats.bounds, "slice_of": Slice.of, "ALL": ALL}
    templates.globals |= {"AGENTS": AGENTS, "ANSWERS": ANSWERS, "NO_ATTACK": NO_ATTACK, "PLAIN_TEXT": PLAIN_TEXT}
    templates.globals["shortcomings"] = shortcomings
    templates.globals |= {each.__name__: each for each in (headlines, metrics_in, metric_named, change_of)}
    return templates


class Pages:
    """One language's pages and the files beside them."""

    def __init__(
        self, language: Language, about: About, history: History, view: BoardView | None, against: VerdictsAgainst
    ) -> None:
        self._language, self._about, self._history, self._view = language, about, history, view
        self._against = against
        self._strings = site_strings(language)
        self.title = about.title or self._strings["title"]

    def without_a_board(self) -> list[Page]:
        return [self._page("", "leaderboard", "unfit.html" if self._view else "begin.html")]

    def of_board(
        self, view: BoardView, catalogue: Catalogue, pictures: dict[str, ShownPicture], reports: list[ReportPage]
    ) -> Iterator[Page]:
        """Tabs stand in the order of their first pages."""
        strings = self._strings
        yield self._page("", "leaderboard", "leaderboard.html")
        for own, model in view.pages:
            url, keywords = f"models/{model.slug}/", self._model_keywords(model)
            yield self._page(url, "leaderboard", "model.html", model.name, keywords, model=model, view=own)
            if spots := self._against.weak_spots(own, model):
                title = f"{strings['against_heading']}{strings['colon']}{model.name}"
                page = self._page(
                    f"{url}verdicts/", "leaderboard", "verdicts.html", title, model=model, view=own, spots=spots
                )
                yield replace(page, keywords=None)
        for own, model in self._models.withdrawn:
            url, keywords = f"models/{model.slug}/", self._model_keywords(model)
            yield self._page(url, "leaderboard", "withdrawn.html", model.name, keywords, model=model, view=own)
        for name in view.dimensions:
            url = f"dimensions/{short_slug(name.name)}/"
            about = strings["dimension_leads"].get(name, "")
            yield self._page(url, "dimensions", "dimension.html", self._label(name), about, slice=name)
        for tab, metric in (("attacks", "asr"), ("accuracy", "accuracy")):
            names = [name for kind in ("attack", "category", "task") for name in view.slices(metric, kind=kind)]
            if names or (view.present([metric]) and tab == "accuracy"):
                yield self._page(f"{tab}/", tab, f"{tab}.html", keywords=self._keywords(tab, names))
        for division in sorted(view.stored.board.divisions):
            yield self._page(f"{division}/", division, f"{division}.html")
        if len(view.models) > 1:
            moved = {old: model.slug for old, model in self._models.moved.items()}
            model_names = {model.slug: model.name for _, model in (*view.pages, *self._models.withdrawn)}
            yield self._page("compare/", "compare", "compare.html", moved=moved, names=model_names)
        yield self._page("releases/", "releases", "releases.html")
        for release in self._history.releases:
            title = strings["release_title"].format(release=self._release_name(release.name))
            yield self._page(f"releases/{release.slug}/", "releases", "frozen.html", title, "", view=release.view)
        yield self._page("errata/", "errata", "errata.html")
        for erratum in self._history.errata:
            named = {"release": self._release_name(erratum.release), "time": formats.moment(erratum.time)}
            title = strings["erratum_title"].format(**named)
            yield self._page(f"errata/{erratum.board}/", "errata", "erratum.html", title, "", erratum=erratum)
        yield self._page("reports/", "reports", "reports.html", reports=reports)
        for report in reports:
            yield Page(f"reports/{report.slug}/", "reports", report.title, self._report(report), None)
        yield self._page("trust/", "trust", "trust.html")
        categories = sorted({Slice.of("category", each.category) for each in catalogue.questions if each.category})
        yield self._page(
            "questions/",
            "questions",
            "questions.html",
            keywords=self._keywords("questions", categories),
            catalogue=catalogue,
            pictures=pictures,
            listed=Counter(question.dimension for question in catalogue.questions),
            authors=Counter(question.author for question in catalogue.questions if question.author).most_common(),
        )
        yield self._page("data/", "data", "data.html", editions={each.slug: each.edition for each in reports})

    def files(self, view: BoardView, reports: list[ReportPage]) -> dict[str, str]:
        files = {"feed.xml": self._render("feed.xml", editions={each.slug: each.edition for each in reports})}
        for own, model in (*view.pages, *self._models.withdrawn):
            badge = self._render("badge.svg", model=model, view=own, withdrawn=own.stored.name != view.stored.name)
            files[f"models/{model.slug}/badge.svg"] = badge
        for address, model in self._models.moved.items():
            files[f"models/{address}/badge.svg"] = files[f"models/{model.slug}/badge.svg"]
            files[f"models/{address}/index.html"] = self._render("moved.html", model=model)
        return files

    @cached_property
    def _models(self) -> ModelHistory:
        return model_history(self._history.appearances, self._view) if self._view else ModelHistory()

    def _model_keywords(self, model: ModelView) -> str:
        return " · ".join([model.info.id, model.info.vendor, *self._models.former_names[model.slug]])

    def _page(self, url: str, tab: str, template: str, title: str = "", keywords: str = "", **values: object) -> Page:
        body = self._render(template, home="../" * url.count("/") or "./", **values)
        if not title:
            title, keywords = self._strings["tabs"][tab], keywords or self._keywords(tab, [])
        return Page(url, tab, title, body, keywords)

    def _report(self, report: ReportPage) -> str:
        body: str = markdown.markdown(report.markdown, extensions=["tables"])
        # The column of models stays in view: the first one, or the one after the ranks.
        model = f"<th>{self._strings['model']}</th>"
        body = body.replace(f"</th>\n{model}", "</th>\n" + model.replace("<th>", '<th class="tp-name">'))
        opening = '<div class="tp-scroll" tabindex="0"><table class="tp-table tp-report">'
        return body.replace("<table>", opening).replace("</table>", "</table></div>")

    def _render(self, template: str, home: str = "", **values: object) -> str:
        folder = LANGUAGES[self._language]
        root = home + "../" * folder.count("/")
        return _templates().get_template(template).render(self._shared | {"home": home, "root": root} | values)

    @cached_property
    def _shared(self) -> dict[str, object]:
        metrics = model_metrics()
        labels = {name: metric.label(self._language) for name, metric in metrics.items()}
        return {
            "t": self._strings | {"metrics": labels | {"cost": self._strings["cost_label"]}},
            "lower_is_better": {name for name, metric in metrics.items() if metric.lower_is_better},
            "judge_metrics": judge_metrics(),
            "language": self._language,
            "folder": LANGUAGES[self._language],
            "title": self.title,
            "about": self._about,
            "history": self._history,
            "errata": self._history.errata,
            "against": self._against,
            "model_history": self._models,
            "view": self._view,
            "label": self._label,
            "failure_label": partial(failure_label, language=self._language),
            "release_name": self._release_name,
            "reasoning": REASONING_SLICE,
            "not_published": NOT_PUBLISHED,
        }

    @cached_property
    def _labels(self) -> dict[str, dict[str, str]]:
        """A past release may have slices that today's has not."""
        views = [*(release.view for release in self._history.releases), *filter(None, [self._view])]
        return {name: names for view in views for name, names in view.stored.manifest.labels.items()}

    def _label(self, slice_name: str) -> str:
        return slice_label(slice_name, self._labels, self._language)

    def _release_name(self, release: str) -> str:
        return str(self._strings["release_names"].get(release, release))

    def _keywords(self, tab: str, slices: Iterable[str]) -> str:
        return " · ".join([self._strings["keywords"][tab], *map(self._label, slices)])
