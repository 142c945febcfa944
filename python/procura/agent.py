import json
import math
import os
import time
import urllib.parse
import urllib.request
from collections.abc import Mapping
from typing import Any, TypedDict

from .signing import Signer
from .transport import ProcuraError, send

INTENT_TYPE = "procura-intent+jwt"
TASK_TYPE = "procura-task+jwt"
OPEN_STATUSES = frozenset({"in_review", "held", "scheduled", "authorized", "executing", "unknown"})

_MAX_WAIT_SECONDS = 60


class Action(TypedDict):
    operation: str
    params: Mapping[str, Any]


class Reason(TypedDict):
    code: str
    message: str


class _Decision(TypedDict):
    status: str
    reasons: list[Reason]


class Intent(_Decision, total=False):
    """A dry run has only `status` and `reasons`."""

    id: str
    action: Action
    proposedAt: str
    result: Any
    settlement: str
    wouldBe: str


def given(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


class Agent:
    """Signs every request, and sends again for `retry_seconds` any that gets no answer."""

    def __init__(self, file: str | os.PathLike[str] | Mapping[str, Any], retry_seconds: float = 10) -> None:
        """`file` is the agent's file, or what it holds."""
        if isinstance(file, Mapping):
            self.file = dict(file)
        else:
            # Given bytes, json finds the encoding itself: PowerShell saves UTF-16.
            with open(file, "rb") as saved:
                try:
                    self.file = json.load(saved)
                except ValueError as error:
                    raise ValueError(f"{file} is not JSON: {error}") from None
        lacking = [name for name in ("url", "aud", "agent", "grant", "key") if name not in self.file]
        if lacking:
            raise ValueError(f"The agent's file lacks {', '.join(lacking)}")
        self.signer = Signer(self.file["agent"], self.file["aud"], self.file["key"])
        self._retry_seconds = retry_seconds

    def propose(
        self,
        action: Action,
        idempotency_key: str,
        summary: str | None = None,
        dry_run: bool = False,
        on_behalf_of: str | None = None,
        grant: str | None = None,
    ) -> Intent:
        """The same key always gives the same intent, so this is safe to call again. A denial is a result."""
        claims = {"grant": grant, "onBehalfOf": on_behalf_of, "dryRun": True if dry_run else None}
        # A 0.1 gateway ignores the claim, and would execute this without the query.
        url = self._url("/intents", {"dryRun": 1 if dry_run else None})
        return self._submit(url, action, idempotency_key, summary, claims)

    def report(self, action: Action, idempotency_key: str, summary: str | None = None) -> Intent:
        """Tells Procura of an action that an observed agent performs itself. It can never execute there."""
        return self._submit(self._url("/observations", {}), action, idempotency_key, summary, {"observeOnly": True})

    def request_task(self, purpose: str, total: str, payees: list[str], last_day: str) -> dict[str, str]:
        """Asks two admins for a task grant. Once its status is `granted`, give its id to `propose` as `grant`."""
        claims = {"purpose": purpose, "total": total, "payees": payees, "lastDay": last_day}
        task: dict[str, str] = self._send_signed(self._url("/tasks", {}), TASK_TYPE, claims)
        return task

    def wait(self, intent_id: str, timeout_seconds: float = math.inf) -> Intent:
        """The intent once it is final, or as it is at the timeout. It outlasts an outage of the gateway."""
        end = time.monotonic() + timeout_seconds
        while True:
            wait = round(max(0, min(_MAX_WAIT_SECONDS, end - time.monotonic())), 3)
            try:
                intent: Intent = self.get(f"/intents/{urllib.parse.quote(intent_id, safe='')}", wait=wait)
                if intent["status"] not in OPEN_STATUSES or time.monotonic() >= end:
                    return intent
            except ProcuraError as error:
                if not error.is_transient or time.monotonic() >= end:
                    raise
                time.sleep(0.5)

    def cancel(self, intent_id: str) -> Intent:
        """Withdraws an intent whose token is unspent."""
        intent: Intent = self.post(f"/intents/{urllib.parse.quote(intent_id, safe='')}/cancel", {})
        return intent

    def get(self, path: str, **query: object) -> Any:
        """Any read of the API, as in `get("/payees", q="acme")`."""
        return send(lambda: self._request(self._url(path, query), None), self._retry_seconds)

    def post(self, path: str, body: Mapping[str, Any]) -> Any:
        """Any call of the API that takes JSON, as in `post("/plans/check", {"source": source})`."""
        return send(lambda: self._request(self._url(path, {}), json.dumps(body).encode()), self._retry_seconds)

    def _submit(self, url: str, action: Action, key: str, summary: str | None, more: Mapping[str, Any]) -> Intent:
        claims = {
            "jti": key,
            "grant": self.file["grant"],
            "action": action,
            "model": self.file.get("model"),
            "case": {"summary": summary} if summary else None,
        }
        intent: Intent = self._send_signed(url, INTENT_TYPE, given(claims) | given(more))
        return intent

    def _send_signed(self, url: str, typ: str, claims: Mapping[str, Any]) -> Any:
        def prepare() -> urllib.request.Request:
            signed = self.signer.sign(typ, claims).encode()
            return urllib.request.Request(url, signed, {"Content-Type": "application/jose"})

        return send(prepare, self._retry_seconds)

    def _url(self, path: str, query: Mapping[str, object]) -> str:
        return f"{self.file['url'].rstrip('/')}/api/v1{path}?{urllib.parse.urlencode(given(query))}".rstrip("?")

    def _request(self, url: str, body: bytes | None) -> urllib.request.Request:
        token = self.signer.sign("procura-access+jwt", {})
        return urllib.request.Request(url, body, {"Authorization": f"Bearer {token}", "Content-Type": "application/json"})
