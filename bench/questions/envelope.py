"""A sealed question as one line of a question file."""

import hashlib
from pathlib import Path
from typing import Annotated, Any

import msgspec

from bench.errors import CheckFailed, InputError
from bench.files import InputRow, typed
from bench.questions.media import MAX_MB, locate
from bench.records import FORMAT_VERSION
from bench.store.seal import seal, unseal

_AGE_HEADER = b"age-encryption.org/v1\n-> "
_AGAIN = "restore it from git, or encrypt the question again"
_MAX_SEALED_MB = max(MAX_MB.values()) + 1


class Envelope(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    format: int
    hash: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{64}\Z")]
    dimension: Annotated[str, msgspec.Meta(min_length=1, max_length=200)]
    sealed: bytes  # base64 in the file
    media: tuple[Annotated[str, msgspec.Meta(pattern=r"^media/[0-9a-f]{32}\.age\Z")], ...] = ()

    def check_media(self, row: InputRow, tree: Path) -> None:
        for name in self.media:
            path = locate(name, row, tree)
            if path.stat().st_size > _MAX_SEALED_MB * 2**20:
                raise InputError(row.problem(f"{name} is larger than the limit of {_MAX_SEALED_MB} MB; {_AGAIN}"))
            with path.open("rb") as file:
                if file.read(len(_AGE_HEADER)) != _AGE_HEADER:
                    raise InputError(row.problem(f"{name} is not an age file; {_AGAIN}"))


def canonical_json(fields: object) -> bytes:
    return msgspec.json.encode(typed(fields), order="sorted")


def commitment(fields: object) -> str:
    """The public hash. The salt is one of the fields, so it confirms no guess until the question is revealed."""
    return hashlib.sha256(canonical_json(fields)).hexdigest()


def is_envelope(value: object) -> bool:
    if not isinstance(value, dict):
        return False
    if isinstance(value.get("sealed"), str) and "hash" in value:
        return True
    return not value.keys() & {"id", "question_id"} and bool(value.keys() & {"sealed", "hash"})


def make_envelope(fields: dict[str, Any], media: tuple[str, ...], recipient: str) -> Envelope:
    sealed = seal(canonical_json(fields), recipient)
    return Envelope(FORMAT_VERSION, commitment(fields), fields["dimension"], sealed, media)


def read_envelope(row: InputRow) -> Envelope:
    """Checks its form, which needs no key."""
    if isinstance(version := row.value.get("format"), int) and version > FORMAT_VERSION:
        raise InputError(
            row.problem(f"this encrypted question has format {version}, which is too new; upgrade Tianping")
        )
    try:
        envelope = msgspec.convert(row.value, Envelope)
    except msgspec.ValidationError as error:
        raise InputError(row.problem(f"this encrypted question is malformed ({error}); {_AGAIN}")) from None
    if not envelope.sealed.startswith(_AGE_HEADER) or b"\n--- " not in envelope.sealed:
        raise InputError(row.problem(f"this encrypted question holds no age ciphertext; {_AGAIN}"))
    return envelope


def open_envelope(envelope: Envelope, row: InputRow) -> InputRow:
    """The question inside, at the envelope's place."""
    try:
        data = unseal(envelope.sealed, row.file)
        fields = msgspec.json.decode(data, type=dict[str, Any])
        digest = commitment(fields)
    except (CheckFailed, ValueError, RecursionError):
        raise InputError(row.problem(f"this encrypted question is damaged; {_AGAIN}")) from None
    if digest != envelope.hash or not str(fields.get("salt") or "").strip():
        raise InputError(row.problem(f"the encrypted text does not match the hash beside it; {_AGAIN}"))
    if fields.get("dimension") != envelope.dimension:
        raise InputError(row.problem(f"the encrypted question's dimension differs from the one beside it; {_AGAIN}"))
    return InputRow(fields, row.file, row.line)
