"""How the site's search finds words. Names mix Chinese, Latin letters and digits, so both languages work alike."""

import re
import unicodedata

_HAN = r"\u3400-\u9fff"
_PUNCTUATION = r"\s!-\-/:-@\[-`{-~\u00b7\u200b-\u206f\u3000-\u3004\u3008-\u303f\u30fb\uff01-\uff0f\uff1a-\uff20"
_SEPARATORS = (
    r"&\w+;",  # the index holds escaped HTML
    rf"[{_PUNCTUATION}]",
    r"\.(?!\d)",  # 2.5 is one word
    rf"(?<=[{_HAN}])(?=\w)|(?<=\w)(?=[{_HAN}])",
)

# The theme's settings for Chinese drop Latin words, and those for English drop words such as the A of "Command A".
SETTINGS = {"lang": ["en"], "pipeline": [], "separator": "|".join(_SEPARATORS)}

_INNER_WORD = re.compile(
    rf"(?<=[{_HAN}])(?=([{_HAN}]{{2,6}}))"
    r"|(?:(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)|(?<=\d)(?=[A-Za-z]{2}))(?=([A-Za-z\d.]{1,20}))"
)


def other_words(text: str) -> list[str]:
    """Search matches only the start of a word. These find 千问 in 通义千问, GLM in ChatGLM and 2.5 in Qwen2.5."""
    plain = unicodedata.normalize("NFKC", text)
    respelt = [word for word in plain.split() if word not in text]
    inner = [chinese or latin for chinese, latin in _INNER_WORD.findall(plain)]
    return list(dict.fromkeys(respelt + inner))
