"""The gateway words what a tool call asks for, and the agent signs it. So it must say what the model said."""

import json
from collections.abc import Mapping
from typing import Any

from .agent import INTENT_TYPE, TASK_TYPE


def _parsed(value: Any) -> Any:
    try:
        return json.loads(value) if isinstance(value, str) else value
    except ValueError:
        return value.strip()


def _is_drawn_from(wanted: Any, said: Any) -> bool:
    """The same value, but for blanks that were dropped and JSON that was sent as text or the other way round."""
    if isinstance(wanted, str) != isinstance(said, str):
        wanted, said = _parsed(wanted), _parsed(said)
    if isinstance(wanted, dict) and isinstance(said, dict):
        dropped = [said[name] for name in said if name not in wanted and not name.startswith("_")]
        kept = all(name in said and _is_drawn_from(value, said[name]) for name, value in wanted.items())
        return kept and not any(map(_parsed, dropped))
    if isinstance(wanted, list) and isinstance(said, list):
        return len(wanted) == len(said) and all(map(_is_drawn_from, wanted, said))
    return bool(wanted == said)


def _parsed_arguments(call: Mapping[str, Any]) -> Mapping[str, Any]:
    arguments = _parsed(call["arguments"])
    return arguments if isinstance(arguments, dict) else {}


def is_faithful(typ: str, claims: Mapping[str, Any], call: Mapping[str, Any]) -> bool:
    """Whether signing `claims` would ask for nothing but `call`."""
    if typ == "procura-tool+jwt":
        return bool(claims["jti"] == call["jti"] and call["name"].endswith(claims["tool"]))
    if typ == TASK_TYPE:
        return call["name"] == "procura_request_task" and _is_drawn_from(dict(claims), call["arguments"])
    is_for_task = call["name"] == "procura_pay_for_task"
    grant = _parsed_arguments(call).get("_task") if is_for_task else call["grant"]
    if claims.get("grant") != grant or call.get("onBehalfOf") not in (None, claims.get("onBehalfOf")):
        return False
    if typ == INTENT_TYPE:
        return _is_drawn_from(claims["action"]["params"], call["arguments"])
    if typ == "procura-plan+jwt":
        is_plan = call["name"] == "procura_run_plan" and not claims.get("inputs")
        return is_plan and _is_drawn_from({"source": claims["source"]}, call["arguments"])
    return False
