"""No guide escapes its test, in either language."""

from pathlib import Path

import pytest

from tests.guides import following as harness
from tests.guides.following import GUIDES, ROOT, blocks, example, following

WRITTEN = [guide for guide in GUIDES if (ROOT / f"docs/{guide}.md").exists()]
PAGE = """\
```sh
echo one    # first
```

<!-- not run: it needs an account -->
```sh
false
```

1. In a list:

   ```sh
   echo two
   ```
"""


@pytest.mark.parametrize("guide", WRITTEN)
def test_both_languages_have_the_same_example(guide):
    assert example(ROOT / f"docs/{guide}.md") == example(ROOT / f"docs/{guide}.zh.md")


@pytest.mark.parametrize("guide", WRITTEN)
def test_a_test_follows_the_guide(guide):
    tests = Path(__file__).parent.glob("test_*.py")
    assert any(f'following("{guide}"' in test.read_text(encoding="utf-8") for test in tests)


def test_a_block_that_is_neither_run_nor_marked_is_a_failure(tmp_path, monkeypatch):
    monkeypatch.setattr(harness, "ROOT", tmp_path)
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/toy.md").write_text(PAGE)
    with following("toy", tmp_path) as follow:
        one, two = blocks(follow.page, "sh")
        assert follow(one + two, replacing={"two": "三"}) == "one\n三\n"
    with pytest.raises(AssertionError, match="not run: WHY"), following("toy", tmp_path) as follow:
        follow(one)


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [("first", "第一", True), ("an account", "账号", True), ("echo two", "echo 2", False), ("not run", "x", False)],
)
def test_a_translation_may_change_comments_only(tmp_path, old, new, is_same):
    (tmp_path / "en.md").write_text(PAGE)
    (tmp_path / "zh.md").write_text(PAGE.replace(old, new), encoding="utf-8")
    assert (example(tmp_path / "en.md") == example(tmp_path / "zh.md")) is is_same
