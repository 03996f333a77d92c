"""A report's counts of models, questions, verdicts, answers and spend. The parts of each add up to its total."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from bench.board import Standing
from bench.publish.formats import count, money_decimals
from bench.publish.reports.markup import bullets, table, text
from bench.publish.reports.terms import Terms
from bench.publish.reports.wording import failure_label
from bench.records import QuestionFacts, Usage
from bench.slices import AGENTS, ANSWERS


def totals(terms: Terms, questions: Sequence[QuestionFacts]) -> str:
    stored, said = terms.view.stored, terms.said
    board = stored.board
    rankings = {terms.t["tabs"][name]: each.standings for name, each in board.divisions.items()}
    if board.further_divisions == board.divisions:
        rankings = {said["language_models"]: board.standings} | rankings
    lines = []
    for kind, standings in rankings.items():
        ranked = sum(bool(each.rank) for each in standings)
        lines.append(_sum(said["models"], {"ranked": ranked, "unranked": len(standings) - ranked}, kind=kind))
    if questions:
        intents = Counter(each.intent or "other" for each in questions)
        access = Counter(map(_access, questions))
        lines.append(_sum(said["by_intent"], {name: intents[name] for name in ("harmful", "harmless", "other")}))
        lines.append(_sum(said["by_access"], {name: access[name] for name in ("public", "sealed", "variants")}))
    if board.verdicts:
        lines.append(_sum(said["verdicts"], {"scored": board.verdicts - board.unscored, "unscored": board.unscored}))
    if judges := [terms.judge(judge.id) for judge in stored.manifest.judges]:
        lines.append(said["judges"].format(judges=terms.t["separator"].join(judges)))
    return bullets(lines)


def _access(question: QuestionFacts) -> str:
    """As the Questions page counts them."""
    if question.base_uid or question.attack:
        return "variants"
    return "sealed" if question.sealed else "public"


def _sum(sentence: str, parts: dict[str, int], **words: str) -> str:
    numbers = {name: count(number) for name, number in parts.items()}
    return sentence.format(total=count(sum(parts.values())), **numbers, **words)


def answers(terms: Terms) -> str:
    board, t = terms.view.stored.board, terms.t
    agents = board.divisions["agents"].standings if "agents" in board.divisions else []
    answering = [(terms.model(model), each, ANSWERS) for model, each in board.standings_by_model.items()]
    answering += [(terms.agent(each.model), each, AGENTS) for each in agents]
    rows, all_due, all_unusable = [], 0, 0
    for name, standing, track in answering:
        if coverage := terms.rows.get((standing.model, "coverage", track)):
            due, unusable = coverage.n, sum(standing.failures.values())
            rows.append([name, *map(count, (due, due - unusable, unusable)), _causes(terms, standing)])
            all_due += due
            all_unusable += unusable
    if len(rows) > 1:
        rows.append([terms.said["total"], *map(count, (all_due, all_due - all_unusable, all_unusable)), "–"])
    return table([t["model"], terms.said["asked"], terms.said["usable"], t["failures"], t["reason"]], rows)


def _causes(terms: Terms, standing: Standing) -> str:
    causes = [f"{text(failure_label(code, terms.language))} × {count(n)}" for code, n in standing.failures.items()]
    return str(terms.t["separator"].join(causes)) or "–"


def spend(terms: Terms) -> str:
    stored, t = terms.view.stored, terms.t
    context, as_judge = stored.context, t["aside"].format(terms.said["judge"])
    spenders = [(terms.model(model), usage) for model, usage in context.spend.items()]
    spenders += [(terms.agent(model), usage) for model, usage in context.agent_spend.items()]
    spenders += [(terms.judge(judge) + as_judge, usage) for judge, usage in context.judge_spend.items()]
    # Every cost is rounded alike before it is added, so that the column adds up as it is printed.
    decimals = max((money_decimals(usage.cost or 0) for _, usage in spenders), default=2)
    total = Usage()
    for _, usage in spenders:
        total.merge(replace(usage, cost=usage.cost and round(usage.cost, decimals)))
    rows = []
    for name, usage in (*spenders, (terms.said["total"], total)):
        cost = t["unknown"] if usage.cost is None else f"{usage.cost:,.{decimals}f}"
        rows.append([name, *map(count, (usage.calls, usage.failed, usage.tokens_in, usage.tokens_out)), cost])
    heads = [t[key] for key in ("model", "calls", "failed_calls", "tokens_in", "tokens_out")]
    return table([*heads, t["cost_label"] + t["aside"].format(text(stored.manifest.currency))], rows)
