#!/usr/bin/env python3
"""A Procura client in one file. It needs only `cryptography` (Debian: python3-cryptography).

python3 examples/procura_client.py .procura/demo/agents/petty-cash.json IDEMPOTENCY_KEY [ACTION_JSON]

Without an action, it proposes the `example` in the agent's file.
"""

import base64
import hashlib
import http.client
import json
import sys
import time
import urllib.error
import urllib.request

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

FINAL = {"denied", "executed", "failed", "rejected", "changes_requested", "expired", "cancelled", "observed"}
ATTEMPTS = 5


class ProcuraError(Exception):
    """A refused or unanswered request. A denied intent is an answer, and is not raised."""

    def __init__(self, code, detail):
        super().__init__(f"{code}: {detail}")
        self.code = code


def _base64url(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def _json(value):
    return json.dumps(value, separators=(",", ":"), sort_keys=True).encode()


class Agent:
    def __init__(self, path):
        with open(path, encoding="utf-8-sig") as file:
            self.file = json.load(file)
        jwk = self.file["key"]
        if jwk["crv"] != "Ed25519":
            raise ValueError("This client signs with Ed25519 keys only")
        self._key = Ed25519PrivateKey.from_private_bytes(base64.urlsafe_b64decode(jwk["d"] + "="))
        # RFC 7638: the digest of the key's public members, in order.
        self._kid = _base64url(hashlib.sha256(_json({name: jwk[name] for name in ("crv", "kty", "x")})).digest())

    def propose(self, action, idempotency_key, summary=None, dry_run=False):
        """The same key always gives the same intent, so this is safe to call again."""
        claims = {"jti": idempotency_key, "grant": self.file["grant"], "action": action}
        if "model" in self.file:
            claims["model"] = self.file["model"]
        if summary:
            claims["case"] = {"summary": summary}
        if dry_run:
            claims["dryRun"] = True
        return self._send("POST", "/intents?dryRun=1" if dry_run else "/intents", claims)

    def wait(self, intent_id):
        """The intent, once it is final."""
        while True:
            intent = self._send("GET", f"/intents/{intent_id}?wait=60")
            if intent["status"] in FINAL:
                return intent

    def cancel(self, intent_id):
        return self._send("POST", f"/intents/{intent_id}/cancel")

    def _sign(self, typ, claims):
        now = int(time.time())
        header = {"alg": "EdDSA", "typ": typ, "kid": self._kid}
        payload = {**claims, "iss": self.file["agent"], "aud": self.file["aud"], "iat": now, "exp": now + 120}
        signed = f"{_base64url(_json(header))}.{_base64url(_json(payload))}"
        return f"{signed}.{_base64url(self._key.sign(signed.encode()))}"

    def _send(self, method, path, envelope=None):
        for attempt in range(ATTEMPTS):
            time.sleep(2**attempt - 1)
            request = urllib.request.Request(f"{self.file['url'].rstrip('/')}/api/v1{path}", method=method)
            if envelope:
                request.data = self._sign("procura-intent+jwt", envelope).encode()
                request.add_header("Content-Type", "application/jose")
            else:
                request.add_unredirected_header("Authorization", f"Bearer {self._sign('procura-access+jwt', {})}")
            try:
                with urllib.request.urlopen(request, timeout=90) as response:
                    return json.load(response)
            except urllib.error.HTTPError as error:
                is_problem = error.headers.get_content_type() == "application/problem+json"
                problem = json.load(error) if is_problem else {"code": "unexpected_answer", "detail": error}
                failure = ProcuraError(problem["code"], problem["detail"])
                if error.code < 500 and error.code != 429:
                    break
            except (OSError, http.client.HTTPException) as error:
                failure = ProcuraError("unreachable", error)
        raise failure


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    agent = Agent(sys.argv[1])
    try:
        proposed = agent.propose(json.loads(sys.argv[3]) if sys.argv[3:] else agent.file["example"], sys.argv[2])
        print(proposed["id"], proposed["status"], flush=True)
        print(json.dumps(agent.wait(proposed["id"])))
    except ProcuraError as refusal:
        sys.exit(str(refusal))
