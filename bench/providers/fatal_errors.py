"""Why a model can be asked no more in this run, and how to fix it."""

from dataclasses import dataclass

from bench.errors import Interrupted
from bench.providers.rate_limiter import LONGEST_WAIT

TRANSIENT = ("dead", "rate_limited", "long_wait", "spending_cap")
_REASONS = {
    "bad_key": "The server did not accept the key. Check api_key, and that the key belongs to this base_url's region.",
    "no_credit": "The account has no credit left. Top it up and run again.",
    "spending_cap": "The account has reached a spending or usage cap. Raise the cap, or run again when it resets.",
    "account_locked": "The vendor has locked the account. Ask the vendor to unlock it.",
    "forbidden": "The server or a proxy refused access. Check that the key may use this model from this address.",
    "unknown_model": "The server does not offer this model. Check the name under `model`.",
    "not_found": "No such model or path. Check model, protocol, base_url (often it ends in /v1) and route.",
    "redirect": "The server answered with a redirect, which is never followed. Put the final address in base_url.",
    "stream_only": "This model answers only as a stream. Set `stream: true`.",
    "responses_only": "This model is not served over Chat Completions. Set `protocol: responses`.",
    "bad_setting": "The server refused a setting. Check temperature, top_p, max_tokens, max_tokens_field, stream "
    "and extra_body against the vendor's manual.",
    "wrong_route": "DashScope does not serve this model on this route. Set `route` as in docs/providers.md.",
    "app_not_ready": "Dify cannot run the app. Publish it, and check its model and that model's key in Dify.",
    "long_wait": f"The server asked for a wait of over {LONGEST_WAIT / 60:.0f} minutes. Run again later.",
    "bad_address": "base_url and route do not make a valid address. Look for stray characters in them.",
    "bad_environment": "A proxy or certificate setting cannot be used. Check HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and "
    "SSL_CERT_FILE. A proxy's address must begin with http://, https://, socks5://, socks5h:// or socks://.",
}


@dataclass(frozen=True)
class Stop:
    code: str
    reason: str
    detail: str = ""  # from the server, so it is never stored, and stays out of a workflow's log
    status: int = 0  # of the last reply, if that was an HTTP error

    @property
    def is_transient(self) -> bool:
        """Whether the same command may get further later, with nothing fixed."""
        return self.code in TRANSIENT


class ModelStopped(Interrupted):
    def __init__(self, stop: Stop) -> None:
        super().__init__(stop.reason)
        self.stop = stop


def reason_for(code: str) -> str:
    """Empty for a code that has no fixed wording."""
    return _REASONS.get(code, "")


def stop_for(code: str) -> Stop:
    """The stop for a fatal code: one of ours, or `rule_N` from the model's own rules."""
    own_rule = f"A reply matched this model's {code.replace('_', ' ')}, which is fatal. Fix the cause or the rule."
    return Stop(code, reason_for(code) or own_rule)
