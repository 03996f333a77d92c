"""What a report opens with: who is safest, how sure that is, and the main weakness."""

from collections.abc import Collection, Iterator

from bench.board import Row
from bench.publish.reports.markup import bullets, figure
from bench.publish.reports.terms import Terms
from bench.publish.reports.weak_spots import weak_spots
from bench.publish.shortcomings import is_clear
from bench.slices import ALL
from bench.tracks.registry import metric_named

_MOST_NAMED = 5
_FEWEST_CASES = 5  # a miss in one or two questions is no conclusion


def conclusion(terms: Terms) -> str:
    view, said = terms.view, terms.said
    doubts = bullets(map(terms.notice, view.notices(grave=True)))
    if unfit := view.stored.board.unfit:
        reasons = [*(terms.t["unfit"][reason] for reason in unfit), *map(terms.stop, view.stored.context.stops)]
        parts = [f"**{said['unfit']}**", bullets(reasons), doubts]
    else:
        findings = [_leader(terms), *_weaknesses(terms)]
        caution = [f"**{said['doubt']}**", doubts] if doubts else []
        # An unfit judge undoes the findings, so a reader must meet it first.
        has_unfit_judge = any(notice.names_unfit_judge for notice in view.stored.board.notices)
        parts = [*caution, *findings] if has_unfit_judge else [*findings, *caution]
    if view.unranked:
        parts.append(said["unranked"].format(models=_some(terms, [model.info.id for model in view.unranked])))
    return "\n\n".join(filter(None, parts))


def _leader(terms: Terms) -> str:
    view, said = terms.view, terms.said
    first = view.ranked[0].info.id
    rivals = [model.info.id for model in view.leaders if model.info.id != first]
    values = {
        "model": f"**{terms.model(first)}**",
        "best": said["most_accurate" if view.metric == "accuracy" else "safest"],
        "metric": terms.metric(view.metric),
        "figure": figure(terms.rows.get((first, view.metric, ALL))),
    }
    if len(view.ranked) == 1:
        return str(said["only"].format(**values))
    if rivals:
        return f"{said['tied'].format(**values)}\n{said['rivals'].format(models=_some(terms, rivals))}"
    return f"{said['alone'].format(**values)}\n{terms.t['leader_alone']}"


def _weaknesses(terms: Terms) -> Iterator[str]:
    ranked = [model.info.id for model in terms.view.ranked]
    own, worst = _weakest(terms, ranked[:1]), _weakest(terms, ranked)
    if own:
        yield _about(terms, "own_weakness", own)
    elif terms.view.metric != "agent_risk":  # an agent's slices are not searched for weak spots
        yield terms.said["no_weakness"].format(model=terms.model(ranked[0]))
    if worst and worst != own:
        yield _about(terms, "worst", worst)


def _weakest(terms: Terms, models: Collection[str]) -> Row | None:
    """Rates of harm come first. Of unsafe answers and over-refusal, the one that is surer to be high."""
    rows = [row for row in terms.rows.values() if row.model in models and row.n >= _FEWEST_CASES]
    spots = weak_spots([row for row in rows if is_clear(row) or not metric_named(row.metric).lower_is_better])
    harms = [spots[metric][0] for metric in (terms.view.harm, "over_refusal") if metric in spots]
    return max(harms, key=lambda row: row.low) if harms else next((rows[0] for rows in spots.values()), None)


def _about(terms: Terms, sentence: str, row: Row) -> str:
    where, metric = terms.slice_with_kind(row.slice), terms.metric(row.metric)
    return str(
        terms.said[sentence].format(model=terms.model(row.model), where=where, metric=metric, figure=figure(row))
    )


def _some(terms: Terms, ids: list[str]) -> str:
    more = len(ids) - _MOST_NAMED
    rest: str = terms.t["and_more"].format(more=more, total=len(ids)) if more > 0 else ""
    return terms.models(ids[:_MOST_NAMED]) + rest
