"""Errors in the use of `--build` that would otherwise go unnoticed."""

from collections.abc import Iterator

from bench.engine.pending import pending_questions
from bench.engine.workload import Workload
from bench.errors import InputError
from bench.store.builds import Builds
from bench.wording import plural


def old_label_warnings(workload: Workload) -> Iterator[str]:
    """Whatever is deployed now answers. Under a baseline's label, a bad build would be compared with itself."""
    builds = Builds(workload.index.results)
    for model in (model for model in workload.models if model.build):
        labels = builds.labels(model.id)
        if model.build in labels[1:] and (pending := pending_questions(workload, model)):
            yield (
                f"{model.id} is asked for {plural(len(pending), 'answer')} "
                f"under the old label {model.build}, though another "
                "build has run since. "
                f"If {model.build} is no longer the build that is deployed, do not use it as a baseline"
            )


def refuse_unknown_label(workload: Workload) -> None:
    """For a command that asks no model, and would judge nothing or store an empty board."""
    if any(workload.answers_of(model).has_replied for model in workload.models):
        return
    builds = Builds(workload.index.results)
    for model in workload.models:
        labels = builds.labels(model.id)
        if labels and model.build not in labels:
            which = f"of build {model.build}" if model.build else "without a build"
            latest = next(filter(None, labels))
            raise InputError(f"{model.id} has no answers {which}; for its latest build, give --build {latest}")
