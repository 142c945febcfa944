"""Tools for the OpenAI Agents SDK."""

import asyncio
import json

import agents

from .agent import Agent
from .tools import Tool, tools_of


def _function_tool(tool: Tool) -> agents.FunctionTool:
    async def invoke(_context: object, text: str) -> str:
        try:
            arguments = json.loads(text)
        except ValueError:
            # The gateway words the refusal.
            arguments = text
        result = await asyncio.to_thread(tool.call, arguments)
        return json.dumps(result.value, ensure_ascii=False)

    # A strict schema would make every optional argument a required one.
    return agents.FunctionTool(tool.name, tool.description, tool.input_schema, invoke, strict_json_schema=False)


def openai_agents_tools(agent: Agent, on_behalf_of: str | None = None) -> list[agents.Tool]:
    """For `agents.Agent(tools=...)`."""
    return [_function_tool(tool) for tool in tools_of(agent, on_behalf_of)]
