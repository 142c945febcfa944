"""Tools in no framework's form. Their schemas, their wording and what they do all come from the gateway."""

import uuid
from dataclasses import dataclass, field
from typing import Any

from .agent import Agent, given
from .faithful import is_faithful
from .transport import ProcuraError


@dataclass(frozen=True)
class ToolResult:
    is_error: bool
    value: dict[str, Any]
    """What to tell the model."""


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    input_schema: dict[str, Any]
    read_only: bool
    agent: Agent = field(repr=False)
    on_behalf_of: str | None = None

    def call(self, arguments: object = None) -> ToolResult:
        """A proposal with the same arguments always gives the same intent. A refusal is a result."""
        call = given(
            {
                "name": self.name,
                "arguments": arguments or {},
                "jti": uuid.uuid4().hex,
                "grant": self.agent.file["grant"],
                "model": self.agent.file.get("model"),
                "onBehalfOf": self.on_behalf_of,
            }
        )
        try:
            answer = self.agent.post("/tools/run", call)
            if wanted := answer.get("sign"):
                if not is_faithful(wanted["typ"], wanted["claims"], call):
                    raise ProcuraError("unexpected_answer", "The gateway asked to have something else signed. It was not")
                signed = self.agent.signer.sign(wanted["typ"], wanted["claims"])
                answer = self.agent.post("/tools/run", {**call, "signed": signed})
        except ProcuraError as error:
            return ToolResult(True, {"error": {"code": error.code, "message": error.detail}})
        return ToolResult(answer["isError"], answer["value"])


def tools_of(agent: Agent, on_behalf_of: str | None = None) -> list[Tool]:
    """The tools that the agent has now."""
    listed = agent.get("/tools", grant=agent.file["grant"], onBehalfOf=on_behalf_of)["tools"]
    return [
        Tool(tool["name"], tool["description"], tool["inputSchema"], tool["readOnly"], agent, on_behalf_of)
        for tool in listed
    ]
