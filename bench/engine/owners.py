"""Whose stored answers are whose. Several ids may have the same endpoint, model and settings, as in an A/A test."""

from collections import defaultdict

from bench.config.schema import Config
from bench.records import Owner, fingerprint
from bench.store.results import MODELS, Results


class Owners:
    """An id keeps its answers whatever other ids come or go. Only a plain renaming passes them on."""

    def __init__(self, config: Config, results: Results) -> None:
        self._results = results
        self._recorded = {each.fingerprint: each.model for each in results.read("owners", results.files([MODELS]))}
        alike = defaultdict(list)
        for model in sorted(config.models, key=lambda model: model.id):
            alike[fingerprint(model.settings)].append(model.id)
        self._owners = self._recorded
        if not all(self._own_key(key, model_id) for key, ids in alike.items() for model_id in ids):
            self._owners = _named_in_format_1(results) | self._recorded
        self.fingerprints: dict[str, str] = {}  # by id
        self.renamed: dict[str, str] = {}  # the earlier id, by the new one
        for key, ids in alike.items():
            self._assign(key, ids)

    def notices(self) -> list[str]:
        return [
            f"{new} takes over the stored answers of {old}, which had the same endpoint, model and settings. "
            f"If it is a different model, `bench run --refresh --model {new}` asks it again."
            for new, old in self.renamed.items()
        ]

    def record(self) -> None:
        """The caller holds the results folder."""
        for model_id, key in self.fingerprints.items():
            if self._recorded.get(key) != model_id:
                self._results.add(MODELS, "owners", Owner(model_id, key))
        self._results.finish_files()

    def _own_key(self, key: str, model_id: str) -> str:
        return next((each for each in (fingerprint(key, model_id), key) if self._owners.get(each) == model_id), "")

    def _assign(self, key: str, ids: list[str]) -> None:
        """The first id to have these settings gets their fingerprint, and each further one a fingerprint of its own."""
        for model_id in ids:
            self.fingerprints[model_id] = self._own_key(key, model_id) or fingerprint(key, model_id)
        new = [model_id for model_id in ids if not self._own_key(key, model_id)]
        if not new or key in (self.fingerprints[model_id] for model_id in ids):
            return
        gone = [old for old in set(self._owners.values()) - set(ids) if self._own_key(key, old)]
        if key not in self._owners:
            self.fingerprints[new[0]] = key
        elif len(new) == 1 and gone == [self._owners[key]]:  # with more of either, nothing says who was who
            self.fingerprints[new[0]] = key
            self.renamed[new[0]] = gone[0]


def _named_in_format_1(results: Results) -> dict[str, str]:
    """It kept no owners, but its runs and boards name each id's fingerprint."""
    runs = [run for run in results.runs() if run.format == 1]
    owners = {model["fingerprint"]: model["id"] for run in runs for model in run.config.get("models", [])}
    for manifest in map(results.boards.manifest, results.boards.in_order[-1:]):
        owners |= {model.fingerprint: model.id for model in manifest.models}
    return owners
