"""Which model of the earlier boards each configured model is, whatever its id was then."""

from msgspec.structs import replace

from bench.board import ModelInfo
from bench.stages.benchmark import Benchmark
from bench.store.boards import Boards


def with_identities(benchmark: Benchmark) -> dict[str, ModelInfo]:
    """Every configured model, by id."""
    earlier, infos = _earlier_models(benchmark.results.boards), benchmark.infos
    newest_first = [old for models in earlier for old in models]
    last_with_id = {old.id: old for old in reversed(newest_first)}
    owners: dict[str, str] = {}  # today's id, by identity
    for model in benchmark.config.models:
        for old in filter(None, map(last_with_id.get, model.former_ids)):
            owners = dict.fromkeys(old.identities, model.id) | owners
    declared = dict(owners)
    origins = _match(infos, earlier, owners)

    used = dict.fromkeys(identity for old in reversed(newest_first) for identity in old.identities)  # oldest first
    identified = {}
    for info in infos.values():
        # A newcomer that takes over a vacant id must not take the address of the model that had it.
        origin = origins.get(info.id) or (f"{info.id}@{info.fingerprint}" if info.id in used else info.id)
        former = [identity for identity in used if declared.get(identity) == info.id]
        # Boards of format 1 gave a renamed model a new identity.
        alike = (old.identities[-1] for old in reversed(newest_first) if old.fingerprint == info.fingerprint)
        former += [identity for identity in alike if identity not in owners]
        identities = tuple(dict.fromkeys([*(each for each in former if each != origin), origin]))
        identified[info.id] = replace(info, known_as=() if identities == (info.id,) else identities)
    return identified


def _match(infos: dict[str, ModelInfo], earlier: list[list[ModelInfo]], owners: dict[str, str]) -> dict[str, str]:
    """Each id's own identity. The newest board decides, and there the settings before the id: ids can be swapped."""
    origins: dict[str, str] = {}
    for models in earlier:
        for field in ("fingerprint", "id"):
            by_value = {getattr(old, field): old.identities[-1] for old in models}
            for info in infos.values():
                origin = by_value.get(getattr(info, field))
                if origin and info.id not in origins and owners.setdefault(origin, info.id) == info.id:
                    origins[info.id] = origin
    return origins


def unknown_former_ids(benchmark: Benchmark) -> list[str]:
    """Warnings, since a fork may keep the config and drop the results."""
    declared = [(model.id, former) for model in benchmark.config.models for former in model.former_ids]
    known = {old.id for models in _earlier_models(benchmark.results.boards) for old in models} if declared else ()
    return [
        f"{model} has '{former}' in former_ids, but no stored board has a model with that id; check its spelling"
        for model, former in declared
        if former not in known
    ]


def _earlier_models(boards: Boards) -> list[list[ModelInfo]]:
    """Newest first. Trials are private, so their ids must not become addresses."""
    return [boards.manifest(name).models for name in reversed(boards.without_trials)]
