import json
import unittest

import agents
from openai.types.responses import ResponseFunctionToolCall, ResponseOutputMessage, ResponseOutputText
from realm import agent, payment

from procura.openai_agents import openai_agents_tools

agents.set_tracing_disabled(True)


class ScriptedModel(agents.Model):
    """Makes one call a turn, and then says that it is done."""

    def __init__(self, *arguments):
        self.arguments = list(arguments)

    async def get_response(self, *_args, **_kwargs):
        if self.arguments:
            call_id = f"call_{len(self.arguments)}"
            text = self.arguments.pop(0)
            item = ResponseFunctionToolCall(type="function_call", call_id=call_id, name="payments_send", arguments=text)
        else:
            content = [ResponseOutputText(type="output_text", text="Done", annotations=[])]
            item = ResponseOutputMessage(id="1", type="message", role="assistant", status="completed", content=content)
        return agents.ModelResponse(output=[item], usage=agents.Usage(), response_id=None)

    def stream_response(self, *_args, **_kwargs):
        raise NotImplementedError


class OpenAiAgents(unittest.TestCase):
    def test_a_run_pays_once_and_outlives_bad_arguments(self):
        pay = json.dumps(payment("6.00 EUR", "INV-600", executeOn=None))
        model = ScriptedModel("{oops", pay, pay, json.dumps(payment("500.00 EUR", "INV-601")))
        clerk = agents.Agent(name="Clerk", model=model, tools=openai_agents_tools(agent("ed25519")))
        run = agents.Runner.run_sync(clerk, "Pay")
        bad, first, again, held = (json.loads(item.output) for item in run.new_items if item.type == "tool_call_output_item")
        self.assertEqual(bad["error"]["code"], "invalid_params")
        self.assertEqual((first["status"], again["id"], held["status"]), ("executed", first["id"], "held"))
