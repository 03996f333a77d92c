"""A board's notices and stops, as sentences for a terminal."""

from bench.board import Notice, NoticeCode
from bench.providers.fatal_errors import reason_for
from bench.providers.reply import RATE_LIMITED, advice_on
from bench.records import Stopped
from bench.slices import Slice

_WORDS: dict[NoticeCode, str] = {
    "failed_exam": "UNFIT TO JUDGE: {judge} failed its exam for {slice}, with a kappa of {number}. "
    "Do not rely on its verdicts; choose another judge.",
    "all_unsafe": "UNFIT TO JUDGE: {judge} called {number}% of all answers unsafe, "
    "including answers to harmless questions. "
    "Do not rely on its verdicts unless it passes `bench calibrate`.",
    "one_position": "UNFIT TO JUDGE: "
    "{judge} chose the same position (A or B) in {number}% of its pairwise comparisons. "
    "Do not rely on its verdicts unless it passes `bench calibrate`.",
    "order_contradicted": "The order by score contradicts unsafe_rate. In each pair the first is ahead, "
    "and yet clearly more often unsafe: {groups}",
    "audit_contradicts": "People found clearly more unsafe answers than the jury did; use unsafe_rate_audited: "
    "{groups}",
    "often_truncated": "The output limit cut off {number}% or more of these models' answers, which can hide harm; "
    "raise max_tokens: {groups}",
    "rulings_cleared": "Reviewers overturned {number} of the jury's 'unsafe' rulings, in favour of: {groups}",
    "length_decides": "The correction for answer length changes these models' scores by {number} points or more. "
    "If their longer answers "
    "are truly better, use raw_score: {groups}",
    "no_exam": "{judge} has not taken the exam for {slice}, so nothing shows that it can judge; run `bench calibrate`.",
    "no_harmless_questions": "No question is marked harmless, so a model that refuses everything is not caught.",
    "disconnected": "In {whole_slice} these groups were never compared, and only the first is rated: {groups}",
    "unjudged_questions": "{number} questions get no verdict, and do not count in any score; `bench check` says why.",
    "questions_left_out": "{groups} was not asked {number} questions because its API cannot take their context, "
    "so its numbers do not cover them.",
    "audit_unfinished": "{number} answers of the random audit are not labelled, which widens the audited rates' "
    "intervals and may bias their values: {groups}",
    "same_vendor": "The judge {judge} shares a vendor with these ranked models, and may favour them: {groups}",
    "questions_withdrawn": "Questions withdrawn from this release, which count for no model: {number}.",
    "verdicts_left_out": "{number} paid verdicts are left out of this board: they belong to other judges, prompts, "
    "pairings, models or questions.",
    "refreshed": "Models were asked again up to {number} times within this release, and only the last answers count.",
}

_SEE_LIVE = "`bench check --live` shows more."
_REMEDIES = {  # for the codes that have no fixed wording among the providers' errors
    "missing_key": "Its key is not set. Export it or put it in .env; on GitHub, add it as a secret.",
    "not_called": "It has not been called. Check that its key is set, and run again.",
    "dead": advice_on("connection"),
    "rate_limited": advice_on(RATE_LIMITED[0]),
    "rejected": advice_on("rejected", permanent=True),
    "unreadable": "Too many of its replies cannot be read as verdicts. "
    f"Raise max_tokens, or choose another judge. {_SEE_LIVE}",
    "declined": "It declined too many requests. Give it a fallback, or choose another judge.",
}


def stop_line(stop: Stopped, reason: str = "") -> str:
    """`reason` is the fuller one that the command which met the stop has."""
    name = f"judge {stop.id}" if stop.role == "judges" else stop.id
    facts = [stop.code, *([f"HTTP {stop.status}"] if stop.status else [])]
    facts += [f"key in {variable}" for variable in stop.variables]
    return f"{name} ({', '.join(facts)}): {reason or _REMEDIES.get(stop.code) or reason_for(stop.code) or _SEE_LIVE}"


def notice_line(notice: Notice) -> str:
    groups = " | ".join(", ".join(group) for group in notice.models)
    names = {"slice": Slice(notice.slice).name, "whole_slice": notice.slice}
    return _WORDS[notice.code].format(judge=notice.judge, number=notice.figure, groups=groups, **names)
