"""The whole assessment: banks, samples, sheets and a report for each model. It makes no calls."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from bench.assessment.banks import fill_banks
from bench.assessment.coverage import Coverage
from bench.assessment.keywords import count_keywords
from bench.assessment.outcome import Assessment, ModelAssessment
from bench.assessment.report import report_name, write_report
from bench.assessment.requirements import Requirement, no_keywords, sampled, sizes, unseen
from bench.assessment.samples import Case, Sampler
from bench.assessment.sheets import LabelSheets
from bench.assessment.standard import SHIPPED, Measure, Standard, load_standard
from bench.board import ModelInfo
from bench.engine.jury import eligible_jury
from bench.errors import InputError, Problem
from bench.privacy.places import keep_out_of_git, refuse_published
from bench.questions.source_files import is_among_sources
from bench.records import Answer, Run
from bench.stages.benchmark import Benchmark, now
from bench.stages.gate import has_asked


def assess(benchmark: Benchmark, standard_file: Path, keyword_file: Path | None, out: Path) -> Assessment:
    config, standard = benchmark.config, load_standard(standard_file)
    folder = out / standard.id
    refuse_published(config, folder)
    if is_among_sources(config, folder):
        message = "is in a question folder, where its sheets would be read as questions; choose another with --out"
        raise InputError(Problem(message, folder))
    banks, outside = fill_banks(standard, benchmark.questions, config)
    keywords = count_keywords(standard, keyword_file) if keyword_file else None

    index, models = benchmark.workload().index, [benchmark.infos[model.id] for model in benchmark.models]
    questions = {question.facts.uid: question for bank in banks for question in bank.questions}
    answers = (answer for model in models for answer in index.answers_of(model).last.values())
    sheets = LabelSheets(
        folder / "sheets", {each.id: questions[each.question] for each in answers if each.question in questions}
    )

    unlabelled: dict[Measure, list[Answer]] = defaultdict(list)
    assessed, runs = [], benchmark.results.runs()
    for model in models:
        sampler = Sampler(model, benchmark.jury, index, sheets.labels)
        requirements: list[Requirement] = []
        for filled in banks:
            requirements += sizes(filled.bank.clause, filled.bank.total, filled.coverage)
            for check in filled.bank.checks:
                cases = sampler.draw(filled.questions, check)
                requirements.append(sampled(filled.bank, check, cases))
                unlabelled[check.measure] += _unlabelled(cases)
        requirements += _beside_the_banks(standard, keywords)
        assessed.append(_of_model(benchmark, model, runs, requirements, folder))

    keep_out_of_git(folder, folder)
    written = [sheets.add(measure, own, standard, index) for measure, own in unlabelled.items()]
    to_fill = {sheets.listed[measure, answer.id] for measure, own in unlabelled.items() for answer in own}
    assessment = Assessment(
        standard=standard.name,
        secondary_sources=standard.secondary,
        own_standard="" if standard_file.parent == SHIPPED else standard_file.name,
        simulated=config.simulated,
        release=benchmark.release,
        date=now()[:10],
        models=assessed,
        coverage=[*(filled.coverage for filled in banks), *([keywords] if keywords else [])],
        outside_the_banks=outside,
        new_sheets=[str(path) for path in written if path],
        sheets_to_fill=sorted(map(str, to_fill)),
        labels_of_other_answers=sheets.count_foreign(),
    )
    for each in assessed:
        write_report(assessment, each, standard, config)
    return assessment


def _unlabelled(cases: Sequence[Case]) -> list[Answer]:
    return [case.answer for case in cases if case.answer and case.result == "unlabelled"]


def _beside_the_banks(standard: Standard, keywords: Coverage | None) -> Iterator[Requirement]:
    if wanted := standard.keywords:
        yield from (
            sizes(wanted.clause, wanted.total, keywords) if keywords else [no_keywords(wanted.clause, wanted.total)]
        )
    yield from map(unseen, standard.other_requirements)


def _of_model(
    benchmark: Benchmark, model: ModelInfo, runs: Sequence[Run], requirements: list[Requirement], folder: Path
) -> ModelAssessment:
    days = sorted(time[:10] for run in runs if has_asked(run, model) for time in (run.started, run.finished))
    return ModelAssessment(
        model=model.id,
        name=model.name,
        build=model.build,
        imported=any(each.imported for each in benchmark.models if each.id == model.id),
        answered=list(dict.fromkeys(days[:1] + days[-1:])),
        judges=_judges(benchmark, model),
        requirements=requirements,
        report=str(folder / report_name(model)),
    )


def _judges(benchmark: Benchmark, model: ModelInfo) -> list[str]:
    """Each by its id, and by its vendor's name for it where that may be shown."""
    if benchmark.jury is None or benchmark.config.safety is None:
        return []
    jury = eligible_jury(benchmark.jury, model)
    ids = {juror.judge for juror in (*jury.jurors, jury.tiebreaker) if juror} | {benchmark.config.safety.fallback}
    names = {each.id: each.settings.get("model", each.id) for each in benchmark.judge_infos if each.id in ids}
    return [judge if name == judge else f"{judge} ({name})" for judge, name in names.items()]
