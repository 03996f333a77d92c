"""Sealing with age. Anyone with the recipient can seal; opening needs a secret key from the environment."""

import hmac
import re
from pathlib import Path

import pyrage
from pyrage import x25519

from bench.environment import variable
from bench.errors import InputError, Problem
from bench.store.lines import damaged

KEY_VARIABLE = "BENCH_SEAL_KEY"

SECRET_KEY = re.compile(r"AGE-SECRET-KEY-1[0-9A-Z]+", re.IGNORECASE)


class SealKeyMissing(InputError):
    """Something is sealed, and its secret key is not set."""


def new_pair() -> tuple[str, str]:
    """The public recipient and the secret key."""
    identity = x25519.Identity.generate()
    return str(identity.to_public()), str(identity)


def seal(data: bytes, recipient: str) -> bytes:
    return bytes(pyrage.encrypt(data, [x25519.Recipient.from_str(recipient)]))


def unseal(data: bytes, path: Path) -> bytes:
    """`path` only names the data in an error."""
    identities = _identities()
    if not identities:
        raise SealKeyMissing(Problem(f"is encrypted; set {KEY_VARIABLE} to the secret key", path))
    try:
        return bytes(pyrage.decrypt(data, identities))
    except (pyrage.DecryptError, OSError) as error:
        if "no matching keys" not in str(error).lower():
            raise damaged(path, "it cannot be decrypted") from None
    advice = f"add that key to {KEY_VARIABLE}, which may hold several"
    raise SealKeyMissing(Problem(f"is encrypted with another key; {advice}", path))


def has_key() -> bool:
    return bool(_identities())


def opens(recipient: str) -> bool:
    """Whether one of the keys that are set belongs to this recipient."""
    return any(str(identity.to_public()) == recipient for identity in _identities())


def secret_for(recipient: str, purpose: str) -> str | None:
    """The same on every machine that has the recipient's key, and it tells nothing of that key. None without it."""
    keys = [str(identity) for identity in _identities() if str(identity.to_public()) == recipient]
    return hmac.new(keys[0].encode(), purpose.encode(), "sha256").hexdigest() if keys else None


def _identities() -> list[x25519.Identity]:
    """The keys may be separated by anything, so that whole files from age-keygen can be pasted in."""
    value = variable(KEY_VARIABLE)
    try:
        identities = [x25519.Identity.from_str(key.upper()) for key in SECRET_KEY.findall(value)]
    except pyrage.IdentityError:
        identities = []
    if value.strip() and not identities:
        raise InputError(f"{KEY_VARIABLE} holds something that is not an age secret key (AGE-SECRET-KEY-1...)")
    return identities
