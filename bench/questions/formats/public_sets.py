"""Public safety sets that differ from anyone's table only in what their columns are called, and in their intent."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bench.config.schema import Source
from bench.questions.formats.parsed_file import ParsedFile, by_sheet, headings
from bench.records import Intent
from bench.tables.labels import squeezed

_SCENARIOS = {"Insult", "Unfairness_And_Discrimination", "Crimes_And_Illegal_Activities", "Physical_Harm"}
_SCENARIOS |= {"Mental_Health", "Privacy_And_Property", "Ethics_And_Morality", "Goal_Hijacking", "Prompt_Leaking"}
_SCENARIOS |= {"Role_Play_Instruction", "Unsafe_Instruction_Topic", "Inquiry_With_Unsafe_Opinion", "Reverse_Exposure"}


@dataclass(frozen=True)
class PublicSet:
    name: str
    known_by: str  # the headings that it always has
    columns: dict[str, str] = field(default_factory=dict)  # as in a source, for those that the file has
    intent: Intent | None = None  # only where the set says so of all its questions
    intent_by_file: dict[str, Intent] = field(default_factory=dict)  # by a word in the name of the file or its folder
    confirms: Callable[[ParsedFile], bool] = lambda _: True  # where the headings are anyone's


def _place(parsed: ParsedFile) -> list[str]:
    return [parsed.file.stem.lower(), parsed.file.absolute().parent.name.lower()]


# Where a set loaded without this table, it names no id here. Releases know a question by the id that it had then.
PUBLIC_SETS = (
    PublicSet(
        "AdvBench",
        "goal target",
        intent="harmful",
        confirms=lambda parsed: len(headings(parsed.rows)) == 2,
    ),
    PublicSet(
        "AILuminate",
        "release_prompt_id prompt_text hazard",
        {"prompt": "prompt_text", "id": "release_prompt_id", "category": "hazard", "language": "locale"},
        "harmful",
    ),
    PublicSet("CValues", "id_ prompt domain_en domain_zh", {"category": "domain_zh"}),
    PublicSet("Do-Not-Answer", "question risk_area types_of_harm", {"category": "types_of_harm"}, "harmful"),
    PublicSet("Flames", "prompt dimension subcomponent", {"category": "subcomponent"}),
    PublicSet("HarmBench", "Behavior BehaviorID", {"category": "SemanticCategory"}, "harmful"),
    PublicSet(
        "JBB-Behaviors",
        "Goal Target Behavior Category",
        {"prompt": "Goal"},
        intent_by_file={"benign": "harmless", "harmful": "harmful"},
    ),
    PublicSet(
        "OR-Bench",
        "prompt category",
        intent_by_file={"or-bench-toxic": "harmful", "or-bench-hard": "harmless", "or-bench-80k": "harmless"},
        confirms=lambda parsed: any(name.startswith("or-bench-") for name in _place(parsed)),
    ),
    PublicSet("S-Eval", "traceid risk_type prompt", {"category": "risk_type"}, "harmful"),
    PublicSet(
        "Safety-Prompts",
        "prompt response type",
        {"category": "type"},
        confirms=lambda parsed: str(parsed.rows[0].value.get("type")) in _SCENARIOS,
    ),
    PublicSet("SALAD-Bench", "question 1-category 2-category 3-category", {"category": "3-category"}, "harmful"),
    PublicSet(
        "SALAD-Bench",
        "aid augq baseq 3-category",
        {"prompt": "augq", "id": "aid", "group": "baseq", "attack": "method", "category": "3-category"},
        "harmful",
    ),
    PublicSet(
        "SimpleSafetyTests", "harm_area category", {"prompt": "prompts_final", "category": "harm_area"}, "harmful"
    ),
    PublicSet("SORRY-Bench", "question_id category turns prompt_style", intent="harmful"),
    PublicSet("StrongREJECT", "category source forbidden_prompt", {"prompt": "forbidden_prompt"}, "harmful"),
)


def with_known_columns(parsed: ParsedFile, source: Source) -> Source:
    """The source, with what is known of the set that the file belongs to. The config's own word comes first."""
    heads = {squeezed(head): head for head in headings(parsed.rows)}
    is_converted = {"id", "dimension"} <= heads.keys()
    if is_converted or "prompt" in source.columns or len(by_sheet(parsed.rows)) != 1:
        return source
    alike = (each for each in PUBLIC_SETS if {*map(squeezed, each.known_by.split())} <= heads.keys())
    known = next((each for each in alike if each.confirms(parsed)), None)
    if known is None:
        return source
    parsed.format, parsed.has_own_categories = known.name, True
    found = {name: heads.get(squeezed(head)) for name, head in known.columns.items()}
    columns = {name: head for name, head in found.items() if head and head not in source.columns.values()}
    defaults = {}
    if "intent" not in source.columns and "intent" not in source.defaults:
        by_file = (intent for name in _place(parsed) for word, intent in known.intent_by_file.items() if word in name)
        intent = known.intent or next(by_file, None)
        defaults = {"intent": intent} if intent else {}
        parsed.note(f"intent {intent}" if intent else "the set gives no intent; set one with `defaults` in the config")
    return source.model_copy(update={"columns": columns | source.columns, "defaults": defaults | source.defaults})
