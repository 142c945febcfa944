"""HTTP with retries. Every call of the API is safe to send twice."""

import http.client
import json
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from typing import Any

_ANSWER_SECONDS = 90


class ProcuraError(Exception):
    """A refused or unanswered request. A denied intent is an answer, and is not raised."""

    def __init__(self, code: str, detail: str, status: int | None = None, retry_after: float = 0) -> None:
        super().__init__(code, detail, status, retry_after)
        self.code = code
        self.detail = detail
        self.status = status
        self.retry_after = retry_after

    def __str__(self) -> str:
        return f"{self.code}: {self.detail}"

    @property
    def is_transient(self) -> bool:
        """Other 429s are quotas, such as the number of held intents, which a few seconds will not free."""
        passing = ("too_many_requests", "too_many_at_once", "unexpected_answer")
        is_throttled = self.status == 429 and self.code in passing
        return self.status is None or self.status >= 500 or is_throttled


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """What is signed for the gateway goes nowhere else."""

    def redirect_request(self, *_args: object, **_kwargs: object) -> None:
        return None


def _attempt(request: urllib.request.Request) -> Any:
    try:
        try:
            response = urllib.request.build_opener(_NoRedirects).open(request, timeout=_ANSWER_SECONDS)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            text = response.read()
    except (OSError, http.client.HTTPException) as error:
        raise ProcuraError("unreachable", f"Procura did not answer at {request.host}") from error
    try:
        answer = json.loads(text)
        if response.status == 200:
            return answer
        code, detail = answer["code"], answer["detail"]
    except (ValueError, KeyError, TypeError):
        code, detail = "unexpected_answer", f"{request.host} answered HTTP {response.status}, and not as Procura would"
    wait = response.headers.get("Retry-After", "")
    raise ProcuraError(code, detail, response.status, int(wait) if wait.isdecimal() else 0)


def send(prepare: Callable[[], urllib.request.Request], retry_seconds: float) -> Any:
    """`prepare` runs for each attempt, so that a late one is signed afresh."""
    give_up_at = None
    back_off = 0.1
    while True:
        try:
            return _attempt(prepare())
        except ProcuraError as error:
            give_up_at = give_up_at or time.monotonic() + retry_seconds
            pause = error.retry_after + back_off
            if not error.is_transient or time.monotonic() + pause > give_up_at:
                raise
        time.sleep(pause)
        back_off = min(5, back_off * 2)
