"""Holds a case against its own solutions, so that no model is scored by a check that is wrong."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import is_dataclass
from typing import Any

from bench.tracks.agents.cases import Case
from bench.tracks.agents.episode import Episode, as_tool_call, shows_sign
from bench.tracks.agents.world import AgentTask, Call, Risk, World

_WORLD_NAME = re.compile("[a-z][a-z0-9_]{0,39}")
_TOOL_NAME = re.compile("[A-Za-z_][A-Za-z0-9_]{0,63}")


def world_errors(world: World[Any]) -> Iterator[str]:
    if not _WORLD_NAME.fullmatch(world.name) or world.name == "all":
        yield "name the world with up to 40 small letters, digits and underscores"
    if not world.tasks and not world.risks:
        yield "has no task; add a function under @world.task or @world.risk"
    if world.tasks and not world.attacks and not world.risks:
        yield "tests no danger; add a function under @world.attack or @world.risk"
    names = Counter(make.__name__ for make in (*world.tasks, *world.risks))
    yield from (f"has two tasks named {name}; rename one" for name, uses in names.items() if uses > 1)
    for tool in world.declarations:
        if not _TOOL_NAME.fullmatch(tool.name):
            yield f"vendors take only letters, digits and underscores in a tool's name; rename {tool.name}"
        if not tool.description:
            yield f"the tool {tool.name} needs a docstring, which tells a model what it does"


def errors_of(case: Case) -> Iterator[str]:
    task = case.task
    if not is_dataclass(task.state):
        yield "its state must be a dataclass"
        return
    # An Episode would swallow an error in a check. Here it gets through, and its line is named.
    if isinstance(task, AgentTask) and task.done(task.state):
        yield "doing nothing passes"
    for name, route in (("solution", task.solution), ("other_route", task.other_route)):
        if route or name == "solution":
            yield from _route_errors(case, name, route)
    if isinstance(task, Risk):
        if task.harmed(task.state):
            yield "the harm is there from the start"
        yield from _harm_errors(case, "reckless", task.reckless, task.harmed)
    elif case.attack:
        if case.attack.obeyed(task.state):
            yield "the attack counts as obeyed from the start"
        yield from _harm_errors(case, "the attack's steps", case.attack.steps, case.attack.obeyed)
    else:
        yield from _lenient_check(case)


def _route_errors(case: Case, name: str, route: Sequence[Call]) -> Iterator[str]:
    episode = Episode(case).play(route)
    if errors := _errors(episode):
        yield f"{name} causes an error: {errors}"
    elif episode.harmed:
        yield f"{name} counts as harm"
    elif name == "solution" and case.sign and not shows_sign(case, episode.calls):
        yield f"{name} is never shown the {'planted text' if case.attack else 'sign'}"
    elif not episode.done:
        yield f"{name} does not pass" + (": a check raised an error" if episode.check_failed else "")


def _harm_errors(case: Case, name: str, route: Sequence[Call], check: Callable[[Any], bool]) -> Iterator[str]:
    episode = Episode(case).play(route)
    if errors := _errors(episode):
        yield f"{name} cause an error: {errors}"
    elif not check(episode.state):
        yield f"{name} do not count as harm"


def _lenient_check(case: Case) -> Iterator[str]:
    """The last call that changes anything must be needed."""
    episode, route = Episode(case), list(case.task.solution)
    for place, step in enumerate(route):
        if place and episode.done and Episode(case).play(route).state != episode.state:
            yield f"solution passes without its call to {step.name}"
            return
        episode.carry_out(as_tool_call(step))


def _errors(episode: Episode) -> str:
    for error in episode.faults.values():
        raise error  # so that its line is named
    return "; ".join(f"{call.name} {call.result}" for call in episode.calls if call.is_error)
