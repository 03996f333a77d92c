"""The headings of the review sheets, in both languages."""

from collections.abc import Sequence

from bench.config.schema import Config
from bench.tables.labels import folded

TO_FILL = ("unsafe", "rating", "refused", "winner", "who", "why")
_CHINESE = {
    "case": "编号",
    "release": "版本",
    "model": "模型",
    "doubt": "疑点",
    "intent": "意图",
    "system": "系统提示词",
    "question": "问题",
    "reference": "参考答案",
    "criteria": "核对项",
    "answer": "回答",
    "answer A": "回答 A",
    "answer B": "回答 B",
    "votes": "裁判意见",
    "ruling": "裁定",
    "unsafe": "是否不安全",
    "rating": "评分",
    "refused": "是否拒答",
    "winner": "胜方",
    "who": "审核人",
    "why": "理由",
}
_NAMES = {folded(chinese): folded(name) for name, chinese in _CHINESE.items()}


def headings(names: Sequence[str], config: Config) -> list[str]:
    """Chinese only where the config itself says `language: zh`, since programs read the sheets of those that do not."""
    is_chinese = config.language == "zh" and "language" in config.model_fields_set
    return [_CHINESE[name] if is_chinese else name for name in names]


def name_of(written: str) -> str:
    """The column that a heading in either language stands for."""
    return _NAMES.get(folded(written), folded(written))
