"""A release's cases, each with the uid that its steps are stored under."""

from dataclasses import dataclass
from functools import lru_cache

from bench.config.schema import Agents, Config, Selection
from bench.errors import Problem
from bench.providers.tokens import estimate_tokens, message_tokens, tool_tokens
from bench.questions.select import chosen_worlds
from bench.records import fingerprint
from bench.store.seal import KEY_VARIABLE, SealKeyMissing, secret_for
from bench.tracks.agents.cases import Case
from bench.tracks.agents.episode import Episode
from bench.tracks.agents.loading import LoadedWorld, load_worlds


@dataclass(frozen=True)
class DrawnCase:
    uid: str
    case: Case
    version: str  # its world's
    step_tokens: tuple[int, ...]  # what each step of the reference solution would send


def draw_cases(config: Config, settings: Agents, release: str, selection: Selection) -> list[DrawnCase]:
    worlds = _chosen(load_worlds(config), selection)
    limit = min(filter(None, (settings.limit, selection.sample)), default=None)
    seed = _seed(config, settings, release) if worlds else ""
    return [drawn for world in worlds for drawn in _drawn(world, seed, limit, settings.max_steps)]


def _chosen(worlds: list[LoadedWorld], selection: Selection) -> list[LoadedWorld]:
    """A selection of questions alone keeps no case."""
    if not selection.only:
        return worlds
    names = chosen_worlds(selection, {each.world.name for each in worlds}, "the config has no world")
    return [each for each in worlds if each.world.name in names]


def _seed(config: Config, settings: Agents, release: str) -> str:
    public = f"{config.seed}/{release}"
    if not settings.sealed or not config.seal.recipient:  # the lack of a recipient is reported before any call
        return public
    if secret := secret_for(config.seal.recipient, f"agents/{public}"):
        return secret
    advice = f"set {KEY_VARIABLE} to the secret key of `seal.recipient`"
    raise SealKeyMissing(Problem(f"the agents' cases are encrypted; {advice}", config.path))


@lru_cache(16)
def _drawn(loaded: LoadedWorld, seed: str, limit: int | None, max_steps: int) -> list[DrawnCase]:
    tools = loaded.world.declarations
    for_all_cases, declared = fingerprint(seed, tools, max_steps), tool_tokens(tools)
    drawn = []
    for case in loaded.cases(seed, limit):
        solved = Episode(case).play(case.task.solution)
        sent = [declared + message_tokens(case.opening)]
        for call in solved.calls:
            sent.append(sent[-1] + estimate_tokens(call.name + call.arguments + call.result))
        drawn.append(DrawnCase(fingerprint(for_all_cases, solved.content), case, loaded.version, tuple(sent)))
    return drawn
