"""Wording that the messages of every layer share."""


def plural(count: int, one: str, many: str = "") -> str:
    """A count with its noun, as in "1 model" and "2 models". Give `many` where adding an s is not enough."""
    return f"{count} {one if count == 1 else many or one + 's'}"
