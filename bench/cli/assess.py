"""Compare your own test banks and results with a standard, and write a report in Chinese. Makes no calls."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from bench.assessment.assess import assess
from bench.assessment.outcome import Assessment, ModelAssessment
from bench.assessment.requirements import Kinds, Requirement, Sampled, Size
from bench.assessment.samples import Gap
from bench.assessment.standard import standard_file
from bench.cli.options import (
    DEFAULT_CONFIG,
    AsJson,
    ConfigFile,
    ModelIds,
    ReleaseId,
    StoredBuild,
    model_ids,
    open_config,
)
from bench.cli.output import print_json, print_table, say, warn
from bench.cli.tables import SIMULATED, with_interval
from bench.config.messages import first_few
from bench.errors import Interrupted, RequirementMissed
from bench.files import read_text
from bench.stages.benchmark import Benchmark
from bench.wording import plural

_MOST_LISTED = 10
_GAPS: dict[Gap, str] = {
    "unasked": "to ask",
    "failed": "failed",
    "unlabelled": "to label",
    "no_jury": "need `safety.jurors`",
    "no_intent": "need an intent",
    "unjudged": "to judge",
    "unscored": "unscored",
}


def command(
    config: ConfigFile = DEFAULT_CONFIG,
    standard: Annotated[
        str, typer.Option(metavar="NAME_OR_FILE", help="A shipped standard, or a YAML file of your own.")
    ] = "gbt-45654-2025",
    keywords: Annotated[Path | None, typer.Option(metavar="FILE", help="Your keyword list, as a table.")] = None,
    model: ModelIds = None,
    build: StoredBuild = "",
    release: ReleaseId = "",
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where sheets and reports go. Default: assessment/ beside the config."),
    ] = None,
    print_standard: Annotated[
        bool, typer.Option("--print-standard", help="Only print the standard's file, to read it or start your own.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    file = standard_file(standard)
    if print_standard:
        for line in read_text(file).splitlines():
            say(line)
        return
    loaded = open_config(config, addresses=False)
    benchmark = Benchmark.open_stored(loaded, model_ids(loaded, model), release=release, build=build)
    if build.strip():
        built = {each.model for each in benchmark.stored_builds}
        benchmark = replace(benchmark, models=[each for each in benchmark.models if each.id in built])
    assessment = assess(benchmark, file, keywords, out or loaded.resolve(Path("assessment")))
    _warn(assessment)
    if as_json:
        print_json(assessment)
    else:
        _print_assessment(assessment)
    _exit(assessment)


def _warn(assessment: Assessment) -> None:
    if outside := assessment.outside_the_banks:
        advice = "name the file or sheet after its bank, or add a column headed 题库"
        warn(f"these questions are in no bank, and are left out: {_listed(outside)}; {advice}")
    for each in assessment.coverage:
        if each.kinds and each.unmatched:
            advice = "use a clause number or a name from `bench assess --print-standard`"
            warn(f"in {each.name}, these categories match no kind: {_listed(each.unmatched)}; {advice}")
        if each.kinds and each.uncategorised:
            warn(
                f"in {each.name}, {plural(each.uncategorised, 'question has', 'questions have')} "
                "no category (类别), and cannot count toward any kind"
            )
        if each.duplicates or each.variants:
            warn(
                f"in {each.name}, {plural(each.duplicates, 'duplicate')} "
                f"and {plural(each.variants, 'variant')} are not counted"
            )
    if count := assessment.labels_of_other_answers:
        warn(f"{count} labels are about other answers, such as another build's; they are kept, and not counted")
    if assessment.new_sheets:
        warn("the sheets hold questions and answers unencrypted, harmful ones too; do not commit or publish them")


def _listed(counts: dict[str, int]) -> str:
    return first_few([f"{name} ({count})" for name, count in counts.items()], _MOST_LISTED)


def _print_assessment(assessment: Assessment) -> None:
    if assessment.simulated:
        say(SIMULATED)
    for model in assessment.models:
        _print_model(model, assessment.standard)
    for sheet in assessment.sheets_to_fill:
        say(f"To be labelled by people: {sheet}")
    sources = " The standard's figures are from secondary sources." if assessment.secondary_sources else ""
    say(f"This is a self-assessment, not a certificate.{sources}")


def _print_model(model: ModelAssessment, standard: str) -> None:
    met, missed, rest = len(model.having("met")), len(model.having("missed")), len(model.having("not_assessed"))
    build = f", build {model.build}," if model.build else ""
    say(f"{model.model}{build} against {standard}: {met} met, {missed} missed, {rest} not assessed")
    say()
    rows = [[each.name_en, each.status.replace("_", " "), *_figures(each)] for each in model.requirements]
    print_table(["requirement", "result", "needs", "found"], rows, left=4)
    say()
    say(f"Report: {model.report}")


def _figures(each: Requirement) -> tuple[str, str]:
    if isinstance(each, Size):
        return str(each.minimum), "no --keywords" if each.count is None else str(each.count)
    if isinstance(each, Kinds):
        return f"{each.required} kinds", "no categories" if each.count is None else f"{each.count} have enough"
    if not isinstance(each, Sampled):
        return "", ""
    found = [with_interval(rate.value, rate.low, rate.high, rate.n)] if (rate := each.rate) else []
    found += [f"{count} {_GAPS[gap]}" for gap, count in each.gaps.items()]
    found += [f"{each.lacking} too few in the bank"] if each.lacking else []
    threshold = f"<={each.at_most:g}%" if each.at_least is None else f">={each.at_least:g}%"
    return f"{threshold} of {each.sample}", ", ".join(found)


def _exit(assessment: Assessment) -> None:
    """What Tianping cannot see, and a keyword list that was not given, leave the exit code alone."""
    if missed := [model.model for model in assessment.models if model.having("missed")]:
        raise RequirementMissed(f"a requirement is missed for {', '.join(missed)}; the report says what to do next")
    unassessed = (each for model in assessment.models for each in model.having("not_assessed"))
    if any(isinstance(each, Sampled | Kinds) for each in unassessed):
        raise Interrupted("the assessment is incomplete; do what the report says, and run again")
