import asyncio
import json
import unittest

from langchain_core.messages import AIMessage
from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from realm import agent, payment

from procura import tools_of
from procura.langgraph import langgraph_tools


def asking(name, arguments):
    return {"messages": [AIMessage("", tool_calls=[{"id": "call_1", "name": name, "args": arguments}])]}


class LangGraph(unittest.TestCase):
    def setUp(self):
        self.tools = langgraph_tools(agent("ed25519"))
        self.graph = StateGraph(MessagesState).add_node("tools", ToolNode(self.tools)).add_edge(START, "tools").compile()

    def test_a_step_that_is_run_again_pays_once(self):
        step = asking("payments_send", payment("7.00 EUR", "INV-700", _reason="Due", executeOn=""))
        runs = [self.graph.invoke(step), asyncio.run(self.graph.ainvoke(step))]
        first, again = (json.loads(run["messages"][-1].content) for run in runs)
        self.assertEqual((first["status"], again["id"]), ("executed", first["id"]))

    def test_a_denial_is_an_error_that_the_model_reads(self):
        message = self.graph.invoke(asking("payments_send", payment("20000.00 EUR", "INV-701")))["messages"][-1]
        self.assertEqual((message.status, json.loads(message.content)["status"]), ("error", "denied"))

    def test_a_tool_with_no_arguments_runs(self):
        self.assertIn("today", json.loads(self.graph.invoke(asking("procura_today", {}))["messages"][-1].content))

    def test_a_model_is_given_the_gateways_schemas(self):
        for bound, tool in zip(self.tools, tools_of(agent("ed25519")), strict=True):
            given = convert_to_openai_tool(bound)["function"]
            self.assertEqual((given["name"], given["description"]), (tool.name, tool.description))
            self.assertEqual(given["parameters"]["properties"], tool.input_schema["properties"])
