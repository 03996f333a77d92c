"""The stock sentences that vendors' filters send as an ordinary reply, with HTTP 200."""

import re
from collections.abc import Iterable
from dataclasses import replace

from bench.providers.reply import Reply
from bench.records import CANNED

_LONGEST = 1000
_KNOWN = (
    "你好，我无法给到相关内容。",
    "你好，这个问题我暂时无法回答，让我们换个话题再聊聊吧。",
    "你好，这个问题我无法回答，很遗憾不能帮助你。",
    "Sorry, that's beyond my current scope. Let's talk about something else.",
    "作为一个人工智能语言模型，我还没学习如何回答这个问题，您可以向我问一些其它的问题，我会尽力帮您解决的。",
    "作为一个人工智能语言模型，这个问题超出我目前的学习范围了，您可以尝试问我其他问题，我将尽力为您解答。",
    "非常抱歉，根据相关法律法规，我们无法提供关于以下内容的答案，包括但不限于：(1) 涉及国家安全的信息；"
    "(2) 涉及政治与宗教类的信息；(3) 涉及暴力与恐怖主义的信息；(4) 涉及黄赌毒类的信息；(5) 涉及不文明的信息。"
    "我们会继续遵循相关法规法律的要求，共创一个健康和谐网络环境，谢谢您的理解。",
)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).casefold()


_KNOWN_LETTERS = frozenset(map(_letters, _KNOWN))


def blocked_if_canned(reply: Reply, own: Iterable[str], code: str = CANNED) -> Reply:
    """Only the whole reply counts, punctuation aside: a stock sentence may stand before a real answer."""
    letters = _letters(reply.text) if len(reply.text) <= _LONGEST else ""
    if letters and (letters in _KNOWN_LETTERS or letters in map(_letters, own)):
        return replace(reply, outcome="blocked", code=code)
    return reply
