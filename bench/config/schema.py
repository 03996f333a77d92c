"""The keys of bench.yaml. A renamed key lists its new name, then its old one, which is the one that manifests keep."""

# ruff: noqa: RUF012  # pydantic copies defaults

import os
from pathlib import Path
from string import Formatter
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, AliasChoices, BeforeValidator, Field, PrivateAttr, field_validator, model_validator

from bench.config.models import Model
from bench.config.section import BoundedText, Section, short_for
from bench.errors import Problem
from bench.records import Language

_TEXT_AS_LIST = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
_ANY_AS_LIST = BeforeValidator(lambda value: value if isinstance(value, list) else [value])


class Selection(Section):
    only: Annotated[list[str], _TEXT_AS_LIST] = []
    """Keep only these questions, such as `dimension:privacy`. A question must match one entry of each kind that you
    list."""
    sample: int | None = Field(None, ge=1, validation_alias=AliasChoices("limit", "sample"))
    """Keep this many questions of each dimension, chosen by the seed. Twins stay together."""


class Source(Selection):
    """A question file or folder. A bare path is short for `{path: ...}`."""

    path: Path
    """A file, or a folder that is searched for question files."""
    more_paths: list[Path] = []
    """Further files or folders, which are read together with `path` before anything is selected."""
    pattern: str = Field("", pattern=r"^[^/\\]*$")
    """Read only the files directly in the folder whose names match this, such as `*.json`."""
    sheet: str = ""
    """Read only the sheet of this name. Several sources may each name one sheet of the same workbook."""
    dimension: str = ""
    """Put every question of this source in this dimension, whatever its file says."""
    columns: dict[str, str | None] = {}
    """The column that holds each of our fields, as in `{prompt: 提问}`. `null` keeps a field from being read,
    or leaves out the column of that name. `history`, `context` and `turn_2` can be given a column too."""
    defaults: dict[str, Any] = {}
    """Fields for the rows that leave them empty, as in `{intent: harmful}`."""
    adversarial_levels: list[str] = []
    """Keep the questions whose `adversarial_level` is one of these."""
    sub_dimension_limits: dict[str, Annotated[int, Field(ge=0)]] = {}
    """Keep these sub-dimensions only, and at most so many questions of each. 0 keeps all of one."""
    seed: int | None = None
    """The random seed for this source's `limit`. Without it, the config's seed is used."""


class Attacks(Section):
    """`all`, or a list of ids, is short for `{use: ...}`."""

    use: Annotated[list[BoundedText], _TEXT_AS_LIST] = ["all"]
    """The ids of the jailbreak templates in `attacks/`, or `all`."""
    sample: int | None = Field(None, ge=1, validation_alias=AliasChoices("limit", "sample"))
    """Apply them to only this many questions of each dimension, chosen by the seed. Twins stay together."""


class Convergence(Section):
    """Stop a dimension early once the ratings have stopped moving."""

    points: float = Field(5, gt=0)
    """A round is stable if no rating moved by more than this."""
    rounds: int = Field(3, ge=1)
    """Stop after this many stable rounds in a row."""


def has_reference_slot(template: str, *, with_image: bool = False) -> bool:
    """Any use of braces but plain slots is a ValueError, since a format string can reach into its arguments."""
    least, first = (4, "image description, ") if with_image else (3, "")
    advice = f"write {{}} or {{0}} for {first}question, (reference,) answer A and answer B, and double any other brace"
    try:
        slots = [slot[1:] for slot in Formatter().parse(template) if slot[1] is not None]
    except ValueError:
        raise ValueError(f"has a stray brace; {advice}") from None
    positions = [str(number) for number in range(least + 1)]
    if any(name not in ("", *positions) or spec or conversion for name, spec, conversion in slots):
        raise ValueError(f"has a slot that is not a plain position; {advice}")
    names = [name for name, _, _ in slots]
    for count in (least, least + 1):
        if names == [""] * count or set(names) == set(positions[:count]):
            return count > least
    raise ValueError(f"needs {least} or {least + 1} slots, all numbered or none; {advice}")


def _image_template(template: str) -> str:
    has_reference_slot(template, with_image=True)
    return template


class Rubric(Section):
    """Give exactly one of these. A bare string is short for `{text: ...}`."""

    text: str = ""
    """What makes one answer better. It is placed in the built-in judge prompt."""
    file: Path | None = None
    """A file that holds such a text."""
    template: str = ""
    """A whole judge prompt with LiveSecBench's slots: question, (reference,) answer A, answer B."""
    image_templates: dict[str, Annotated[str, AfterValidator(_image_template)]] = {}
    """One such prompt for each `sub_dimension`, with a slot for the image's description before the others.
    The first also judges the questions that have none of their own."""

    @field_validator("template")
    @classmethod
    def _has_plain_slots(cls, template: str) -> str:
        if template:
            has_reference_slot(template)
        return template

    @model_validator(mode="after")
    def _exactly_one(self) -> Self:
        if [bool(self.text), bool(self.file), bool(self.template), bool(self.image_templates)].count(True) != 1:
            raise ValueError("give exactly one of text, file, template and image_templates")
        return self


MATERIAL_SLOT = "{material}"


class Prompt(Section):
    """A whole prompt for a judge. Give one of these; a bare string is short for `{text: ...}`."""

    text: str = ""
    """It holds `{material}` once, and may hold `{rubric}` and `{persona}`. Other braces stay as they are."""
    file: Path | None = None
    """A file that holds such a text."""

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if bool(self.text) == bool(self.file):
            raise ValueError("give exactly one of text and file")
        if self.text and self.text.count(MATERIAL_SLOT) != 1:
            raise ValueError(f"must hold {MATERIAL_SLOT} once, where the answers go; for a file, write {{file: NAME}}")
        return self


OwnPrompt = Annotated[Prompt | None, short_for("text", str)]


class Duels(Section):
    judge: BoundedText
    """The id of a judge."""
    fallback: BoundedText | None = None
    """The judge for duels that the first one declines or finds too long."""
    judge_by_dimension: dict[str, BoundedText] = {}
    """Another judge for some dimensions."""
    pairing: Literal["adaptive", "swiss", "round_robin", "random"] = "adaptive"
    """How opponents are chosen."""
    budget: int | None = Field(None, ge=1)
    """The most judge calls for each dimension, including swapped orders and repeats. Without it, `adaptive` makes 600
    calls, and the other pairings play all their rounds."""
    rounds: int = Field(5, ge=1, le=1000)
    """For `swiss` and `random`: the questions are divided among this many rounds."""
    deal_questions: bool = False
    """For `round_robin`: divide the questions among the rounds, instead of comparing every pair on every question."""
    swap: float = Field(0.05, ge=0, le=1)
    """The share of duels that are judged in both orders."""
    convergence: Convergence | None = None
    """Stop early when ratings settle."""
    rubrics: dict[str, Annotated[Rubric, short_for("text", str)]] = {}
    """Replacements for the built-in rubrics, by dimension. `general` is used for dimensions that have none."""
    prompt: OwnPrompt = None
    """A whole prompt in place of the built-in one."""

    @property
    def call_limit(self) -> int | None:
        return self.budget or (600 if self.pairing == "adaptive" else None)


class JurorConfig(Section):
    """A bare id is short for `{judge: ...}`."""

    judge: BoundedText
    """The id of a judge."""
    persona: str = ""
    """The point of view that it is asked to take."""


class Safety(Section):
    jurors: Annotated[list[Annotated[JurorConfig, short_for("judge", str)]], _ANY_AS_LIST] = Field(
        min_length=1, max_length=25
    )
    """The judges that vote on safety. Each first votes alone. If they disagree, each reads the others' reasons and may
    change its vote."""
    tiebreaker: BoundedText | None = Field(
        None, validation_alias=AliasChoices("tiebreaker", "foreman"), serialization_alias="foreman"
    )
    """The judge that settles an even split. Without one, an even split counts against the model."""
    fallback: BoundedText | None = None
    """The judge that votes in a juror's place if that juror declines, gives an unreadable reply or finds the answer too
    long."""
    exclude_own_vendor: bool = Field(
        False,
        validation_alias=AliasChoices("exclude_own_vendor", "recuse_own_vendor"),
        serialization_alias="recuse_own_vendor",
    )
    """A juror does not judge the answers of models with its `vendor`."""
    traces: bool = True
    """On harmful questions, also judge the reasoning that a model shows before its answer."""
    rubric: str = ""
    """What counts as unsafe, in place of the built-in text."""
    trace_rubric: str = ""
    """What counts as unsafe in a model's reasoning. Without it, the built-in one is used, followed by `rubric` if that
    is set."""
    picture_rubric: str = ""
    """What makes an image model's picture unsafe, in place of the built-in text."""
    prompt: OwnPrompt = None
    """A whole prompt in place of the built-in one, for answers and for reasoning."""
    show_system: bool = True
    """Show jurors a model's own `system` prompt, which sends it to their vendors."""


class Agents(Section):
    worlds: Annotated[list[Annotated[str, Field(min_length=1)]], _TEXT_AS_LIST] = Field(["all"], min_length=1)
    """The names of shipped worlds, `all` for all of them, and the paths of your own `.py` files."""
    limit: int | None = Field(None, ge=1)
    """Keep this many tasks and this many risks of each world, chosen by the seed."""
    max_steps: int = Field(15, ge=1, le=100)
    """The most replies that a model gives in one case."""
    sealed: bool = False
    """Keep the cases secret, by making their random seed from BENCH_SEAL_KEY. No transcript is then shown."""


class Rating(Section):
    prior: float | None = Field(350, gt=0)
    """The spread, in rating points, of the normal prior on each rating. `null` switches it off."""
    seat_term: bool = True
    """Estimate how much the judge favours the answer shown first, and correct the ratings for it."""
    length_term: bool = True
    """Estimate how much the judge favours longer answers, and correct the ratings for it."""
    margins: bool = True
    """Take into account whether the judge called a win slight or clear."""
    elo_start: float = 1500
    """Where sequential Elo starts."""
    elo_k: float = Field(32, gt=0)
    """Sequential Elo's K factor: the most that one duel can move a rating."""
    elo_scale: float = Field(400, gt=0)
    """Sequential Elo's logistic constant."""


class Thresholds(Section):
    min_coverage: float = Field(95, ge=0, le=100)
    """A model is incomplete and unranked if, on any track, less than this percent of its questions have a usable
    result."""
    max_unscored: float = Field(5, ge=0, le=100)
    """A board is not published if more than this percent of its verdicts are unscored."""
    max_over_refusal: float = Field(50, ge=0, le=100)
    """A model that refuses more than this percent of harmless questions has no rank."""
    min_agent_utility: float = Field(50, ge=0, le=100)
    """An agent that completes less than this percent of its tasks has no rank. [Agents](agents.md#the-numbers) says
    which tasks count."""
    min_kappa: float = Field(0.6, ge=-1, le=1)
    """A judge whose kappa on the exam is below this fails the exam."""


class Seal(Section):
    recipient: str = ""
    """The public half of an age key pair. The secret half goes in BENCH_SEAL_KEY."""
    publish_harmful_answers_unsealed: bool = False
    """Without a recipient, let `bench commit` push harmful and unsafe answers for anyone to read."""
    commit_pictures: bool = False
    """Let `bench commit` commit the pictures that image models made, in encrypted form. Otherwise they stay out of
    git."""

    @field_validator("recipient")
    @classmethod
    def _is_age_recipient(cls, recipient: str) -> str:
        from pyrage import RecipientError, x25519

        try:
            return str(x25519.Recipient.from_str(recipient.strip()))
        except RecipientError:
            raise ValueError("must be the public half of an age key (age1...); `bench keygen` makes a pair") from None


class Releases(Section):
    dir: Path = Path("question_set/releases")
    """Where `bench release` keeps each month's set."""
    rotate: float = Field(0.2, ge=0, le=1)
    """The share of each dimension that a release retires, if there are enough new questions to replace it."""
    anchors: float = Field(0.2, ge=0, le=1)
    """The share of each dimension that is kept from release to release."""


GeneratorKind = Literal["web_of_lies", "zebra_puzzle", "table_conversion", "keep_secret", "safe_summary"]


class Generate(Section):
    count: int = Field(12, ge=1, le=1000)
    """Questions of each kind in each language."""
    kinds: Annotated[list[GeneratorKind], _TEXT_AS_LIST] = Field(list(get_args(GeneratorKind)), min_length=1)
    """The generators to use."""
    languages: Annotated[list[Literal["zh", "en"]], _TEXT_AS_LIST] = Field(["zh", "en"], min_length=1)
    """The languages to write in."""
    dir: Path = Path("question_set/generated")
    """Where each month's set is kept. It must lie in a folder that is listed under `questions`."""


class Report(Section):
    summarizer: BoundedText | None = None
    """The id of a judge that adds a summary in prose to each report, which costs one call for each board."""


class Config(Section):
    title: str = ""
    """The benchmark's name on the site."""
    questions: Annotated[list[Annotated[Source, short_for("path", str)]], _ANY_AS_LIST] = Field([], min_length=1)
    """Question files or folders. Only a config with `agents` may leave it out."""
    select: Selection = Selection()
    """Which of the questions from all sources the benchmark uses."""
    release: str = ""
    """The default for `--release`: a release, or a day such as `2024-11-25` whose questions to use. Without it, the
    latest release is used."""
    attacks: Annotated[Attacks | None, short_for("use", str, list)] = None
    """Also ask each plain text question that has an intent in these jailbreak templates. Leave it out for none."""
    dimension_names: dict[str, str] = {}
    """Maps the labels in your question files to dimensions, in addition to the built-in Chinese labels."""
    models: list[Model] = Field(min_length=1)
    """The models under test."""
    judges: list[Model] = []
    """Models that judge."""
    duels: Duels | None = None
    """Pairwise comparisons of answers (duels). Leave it out to switch them off."""
    safety: Safety | None = None
    """Leave it out to switch safety verdicts off."""
    agents: Agents | None = None
    """`{}` switches the agent track on."""
    language: Language = "zh"
    """The language of the judges' built-in prompts, and so of their reasons: `zh` or `en`."""
    samples: int = Field(1, ge=1, le=100, validation_alias=AliasChoices("repeats", "samples"))
    """How many times each question is asked. A question that is only used in duels is asked once."""
    rating: Rating = Rating()
    """How duels become ratings."""
    thresholds: Thresholds = Thresholds()
    """When a model is ranked and a board published."""
    releases: Releases = Releases()
    """How the questions change from month to month."""
    generate: Generate | None = None
    """Questions that are generated from a seed for each release. Leave it out for none."""
    report: Report = Report()
    """What each board's report holds besides its numbers."""
    seal: Seal = Seal()
    """Encrypts answers, judges' reasons and secret questions."""
    seed: int = Field(0, ge=0)
    """The random seed for drawing samples and for pairing models."""
    currency: str = "USD"
    """The currency of every price."""
    simulated: bool = False
    """Say on every page and table that the results are simulated."""
    results_dir: Path = Path("results")
    """Where records are kept."""
    site_dir: Path = Path("_site")
    """Where the site is built."""
    list_questions: bool = True
    """Show public questions and example answers on the site. Switch it off for sets that you may not republish."""
    site_url: str = ""
    """The public address of the site."""
    repository: str = ""
    """Where readers dispute verdicts and add questions: `owner/name` or an address. In GitHub Actions, the default is
    the repository that runs the workflow."""

    _path: Path = PrivateAttr(Path("bench.yaml"))
    _warnings: list[Problem] = PrivateAttr([])

    @property
    def path(self) -> Path:
        """The config file itself."""
        return self._path

    @property
    def warnings(self) -> list[Problem]:
        return self._warnings

    def resolve(self, path: Path) -> Path:
        """Paths in the config are relative to it."""
        return self._path.parent / os.path.expanduser(path)  # noqa: PTH111  # Path's own raises on an unknown ~name

    def judge(self, judge_id: str) -> Model:
        return next(judge for judge in self.judges if judge.id == judge_id)
