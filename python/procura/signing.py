"""Compact JWS, signed with an agent's Ed25519 or P-256 key."""

import base64
import hashlib
import json
import time
from collections.abc import Mapping
from typing import Any

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, utils

_REQUEST_SECONDS = 120


def _base64url(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), sort_keys=True, ensure_ascii=False).encode(errors="backslashreplace")


class Signer:
    def __init__(self, iss: str, aud: str, jwk: Mapping[str, str]) -> None:
        if jwk.get("crv") not in ("Ed25519", "P-256") or "d" not in jwk:
            raise ValueError("The agent's key must be a private Ed25519 or P-256 JWK")
        self._claims = {"iss": iss, "aud": aud}
        secret = base64.urlsafe_b64decode(jwk["d"] + "=")
        is_edwards = jwk["crv"] == "Ed25519"
        self._key = (
            ed25519.Ed25519PrivateKey.from_private_bytes(secret)
            if is_edwards
            else ec.derive_private_key(int.from_bytes(secret, "big"), ec.SECP256R1())
        )
        # RFC 7638: the digest of the key's public members, in order.
        public = {name: jwk[name] for name in ("crv", "kty", "x", "y") if name in jwk}
        kid = _base64url(hashlib.sha256(_json(public)).digest())
        self._header = {"alg": "EdDSA" if is_edwards else "ES256", "kid": kid}

    def sign(self, typ: str, claims: Mapping[str, Any]) -> str:
        now = int(time.time())
        payload = {**claims, **self._claims, "iat": now, "exp": now + _REQUEST_SECONDS}
        signed = f"{_base64url(_json({**self._header, 'typ': typ}))}.{_base64url(_json(payload))}"
        return f"{signed}.{_base64url(self._signature(signed.encode()))}"

    def _signature(self, message: bytes) -> bytes:
        if isinstance(self._key, ed25519.Ed25519PrivateKey):
            return self._key.sign(message)
        # RFC 7518 section 3.4: r and s side by side, and not DER.
        halves = utils.decode_dss_signature(self._key.sign(message, ec.ECDSA(hashes.SHA256())))
        return b"".join(half.to_bytes(32, "big") for half in halves)
