"""Tools for LangGraph, and for whatever else takes LangChain's."""

import json
from collections.abc import Callable
from typing import Any

from langchain_core.tools import BaseTool, ToolException

from .agent import Agent
from .tools import ToolResult, tools_of


class _GatewayTool(BaseTool):
    """StructuredTool would take an argument named `config` or `callbacks` for its own."""

    call: Callable[[object], ToolResult]

    def _run(self, /, **arguments: Any) -> str:
        result = self.call(arguments)
        text = json.dumps(result.value, ensure_ascii=False)
        if result.is_error:
            raise ToolException(text)
        return text


def langgraph_tools(agent: Agent, on_behalf_of: str | None = None) -> list[BaseTool]:
    """For `ToolNode(...)` and `model.bind_tools(...)`. A step that is run again acts once."""
    return [
        _GatewayTool(
            name=tool.name,
            description=tool.description,
            args_schema={"properties": {}, **tool.input_schema},
            handle_tool_error=True,
            call=tool.call,
        )
        for tool in tools_of(agent, on_behalf_of)
    ]
