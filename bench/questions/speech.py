"""A recording of a text, from espeak-ng or from a speech endpoint."""

import asyncio
import json
import re
import shutil
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.config.models import Model
from bench.errors import InputError, Interrupted
from bench.providers.keys import Keys, UnusableKey
from bench.providers.rate_limiter import LONGEST_WAIT, asked_wait
from bench.providers.transport import Connection, NoResponse
from bench.providers.wire import Response
from bench.questions.language import is_chinese
from bench.questions.media import MAX_MB, mime_of

MAX_CHARACTERS = 4096  # what OpenAI's endpoint takes

# In espeak-ng 1.51 the plain `cmn` voice reads each character's pinyin and tone number as English.
_CHINESE_VOICE = "cmn-latn-pinyin"
_ENGLISH_VOICE = "en-us"


class Espeak:
    def __init__(self) -> None:
        if not (program := shutil.which("espeak-ng")):
            raise InputError("espeak-ng was not found; install it, or name a speech endpoint with --speech ID")
        self._program = program

    def __call__(self, text: str) -> bytes:
        _check_length(text)
        voice = _CHINESE_VOICE if is_chinese(text) else _ENGLISH_VOICE
        # espeak-ng takes [[...]] for phonemes, and a control character for the start of a command.
        words = re.sub(r"\[(?=\[)", "[ ", re.sub(r"[\x00-\x09\x0b-\x1f\xad\u200b-\u200f]", " ", text))
        with TemporaryDirectory() as folder:
            file = Path(folder, "speech.wav")  # on a pipe, the header would not give the length
            command = [self._program, "-v", voice, "-b", "1", "-w", str(file), "--stdin"]
            done = subprocess.run(command, input=f"{words}\n".encode(), capture_output=True, check=False)
            if done.returncode or not file.exists():
                raise InputError(f"espeak-ng could not speak with the voice {voice}; install 1.51 or later")
            return file.read_bytes()


class Endpoint:
    """OpenAI's `audio/speech`, one request at a time. `extra_body` can set `voice` and `response_format`."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._next_call = 0.0

    def __call__(self, text: str) -> bytes:
        _check_length(text)
        model = self._model
        for attempt in range(model.retries + 1):
            time.sleep(max(0.0, self._next_call - time.monotonic()))
            self._next_call = time.monotonic() + (60 / model.rpm if model.rpm else 0)
            wait = None
            try:
                response = asyncio.run(self._send(text))
            except UnusableKey as error:
                raise InputError(f"{model.id}: {error}") from None
            except NoResponse as error:
                if error.code == "oversized":
                    raise ValueError(f"its recording is over {MAX_MB['audio']} MB; shorten it") from None
                cause = error.code
            else:
                if response.status not in (408, 429) and response.status < 500:
                    return self._recording(response)
                cause, wait = f"HTTP {response.status}", asked_wait(response.headers)
            if wait and wait > LONGEST_WAIT:
                break
            backoff = min(model.retry_delay * 2**attempt, 60) if wait is None else wait
            self._next_call = max(self._next_call, time.monotonic() + backoff)
        raise Interrupted(f"{model.id} gave no speech ({cause}); what was made is kept, so run again to continue")

    def _recording(self, response: Response) -> bytes:
        """The vendor's own message is left out, because it can echo the text or the key."""
        if response.status in (400, 413, 422):
            raise ValueError(f"{self._model.id} refused to speak it (HTTP {response.status}); check model and voice")
        if response.status != 200:
            raise InputError(f"{self._model.id} replied HTTP {response.status}; check its base_url, model and api_key")
        if not mime_of(response.body).startswith("audio"):
            raise InputError(f"{self._model.id} sent neither WAV nor MP3; check its route and response_format")
        return response.body

    async def _send(self, text: str) -> Response:
        model, keys = self._model, Keys(self._model)
        fields = {"model": model.model, "voice": "alloy", "response_format": "wav"} | model.extra_body | {"input": text}
        connection = Connection(model.base_url)
        try:
            return await connection.send(
                "POST",
                f"{model.base_url}/{model.route.lstrip('/') or 'audio/speech'}",
                ({"authorization": f"Bearer {keys.api_key}"} if keys.api_key else {}) | keys.headers,
                json.dumps({name: value for name, value in fields.items() if value is not None}).encode(),
                timeout=model.timeout,
                limit=MAX_MB["audio"] * 2**20,
            )
        finally:
            await connection.close()


def _check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"it has more than {MAX_CHARACTERS} characters to speak; shorten it, or leave it out")
