"""A client for agents that propose actions to Procura."""

from .agent import Action, Agent, Intent, Reason
from .tools import Tool, ToolResult, tools_of
from .transport import ProcuraError

__all__ = ["Action", "Agent", "Intent", "ProcuraError", "Reason", "Tool", "ToolResult", "tools_of"]
