"""Keys: from the environment into headers, and never into a record."""

import re
from urllib.parse import parse_qsl, urlsplit

from bench.config.credentials import credentials_in
from bench.config.models import FROM_ENVIRONMENT, Model
from bench.environment import variable

_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.A)
_HEADER_VALUE = re.compile(r"[\t -~]*")
_VARIABLE_NAME = re.compile(r"(?!.*[A-Z0-9]{20})[A-Z_][A-Z0-9_]*")
_SHORTEST_SECRET = 8  # shorter values are placeholders such as EMPTY, and scrubbing those would garble answers


class UnusableKey(Exception):
    """Says how to fix a key or header, without showing it."""


def missing_keys(model: Model) -> list[str]:
    return [name for name in dict.fromkeys(model.key_names) if not variable(name)]


def public_names(names: list[str]) -> tuple[str, ...]:
    """Those that look like a variable's name, since someone may have pasted the key itself after `env_var:`."""
    return tuple(name for name in dict.fromkeys(names) if _VARIABLE_NAME.fullmatch(name))


class Keys:
    def __init__(self, model: Model) -> None:
        if missing := missing_keys(model):
            names = ", ".join(public_names(missing)) or "the variable that is named after env_var:"
            raise UnusableKey(f"Set {names} in the environment or in .env.")
        if not all(map(_HEADER_NAME.fullmatch, model.headers)):
            raise UnusableKey("A name under headers is not a valid header name. Use letters, digits and hyphens.")
        self.api_key = _resolve(model.api_key, "api_key")
        self.headers = {name.lower(): _resolve(value, f"the header {name}") for name, value in model.headers.items()}

        # Whatever the published settings leave out is a credential.
        public = model.settings
        secrets = {self.api_key}
        secrets |= {self.headers[name.lower()] for name in model.headers.keys() - public.get("headers", {}).keys()}
        secrets |= {model.extra_body[name] for name in model.extra_body.keys() - public.get("extra_body", {}).keys()}
        secrets |= set(credentials_in(model.request))
        secrets |= _query_values(model.route) - _query_values(public.get("route", ""))
        secrets |= {variable(name) for name in model.key_names}
        secrets |= {secret.rpartition(" ")[2] for secret in secrets}  # the key in "Bearer KEY"
        for name in model.template_headers:
            secrets.discard(self.headers.pop(name.lower(), ""))
        stand_ins = dict.fromkeys(secrets, "[key]")
        if model.address_variable:
            address = urlsplit(model.base_url)
            stand_ins |= dict.fromkeys([model.base_url, address.netloc, address.hostname or ""], "[address]")
        longest_first = sorted(stand_ins, key=len, reverse=True)
        self._stand_ins = {secret: stand_ins[secret] for secret in longest_first if len(secret) >= _SHORTEST_SECRET}

    def scrub(self, text: str) -> str:
        for secret, stand_in in self._stand_ins.items():
            text = text.replace(secret, stand_in)
        return text


def _resolve(value: str, place: str) -> str:
    if value.startswith(FROM_ENVIRONMENT):
        place = value.removeprefix(FROM_ENVIRONMENT).strip()
        value = variable(place)
    value = value.strip()
    if not _HEADER_VALUE.fullmatch(value):
        raise UnusableKey(
            f"The value of {place} holds a line break or a character outside ASCII, so it cannot be sent as a header. "
            "Copy it again."
        )
    return value


def _query_values(route: str) -> set[str]:
    return {value for _, value in parse_qsl(route.partition("?")[2])}
