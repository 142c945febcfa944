import datetime
import json
import unittest
from unittest import mock

from realm import FOLDER, agent, payment

from procura import Agent, ProcuraError, tools_of
from procura.agent import INTENT_TYPE, OPEN_STATUSES
from procura.faithful import is_faithful


def send(amount, reference):
    return {"operation": "payments.send", "params": payment(amount, reference)}


def tool(name, client=None, **options):
    return next(one for one in tools_of(client or agent("ed25519"), **options) if one.name == name)


class Client(unittest.TestCase):
    def test_pays_once_with_either_kind_of_key(self):
        for name in ("ed25519", "p256"):
            action = send("8.00 EUR", f"Büro № {name}")
            self.assertEqual(agent(name).propose(action, "key-1", dry_run=True)["status"], "authorized")
            first, second = (agent(name).propose(action, "key-1") for _ in range(2))
            self.assertEqual((first["id"], agent(name).wait(first["id"])["status"]), (second["id"], "executed"))

    def test_waits_no_longer_than_it_is_told_and_cancels(self):
        client = agent("ed25519")
        held = client.propose(send("500.00 EUR", "INV-20"), "key-2", summary="Due", on_behalf_of="cleo")
        self.assertEqual(client.wait(held["id"], timeout_seconds=0.05)["status"], "held")
        self.assertEqual(client.cancel(held["id"])["status"], "cancelled")

    def test_a_report_is_decided_and_never_executes(self):
        intent = agent("observed").report(send("500.00 EUR", "INV-25"), "key-3")
        self.assertEqual((intent["status"], intent["wouldBe"]), ("observed", "held"))
        with self.assertRaises(ProcuraError) as raised:
            agent("ed25519").report(send("8.00 EUR", "INV-26"), "key-3")
        self.assertEqual(raised.exception.code, "not_observed")

    def test_raises_a_refusal_with_its_code(self):
        with self.assertRaises(ProcuraError) as raised:
            agent("ed25519").wait("../authority")
        self.assertEqual((raised.exception.code, raised.exception.status), ("not_found", 404))

    def test_reads_a_file_however_it_was_saved(self):
        text = (FOLDER / "p256.json").read_text()
        for encoding in ("utf-8-sig", "utf-16"):
            (FOLDER / "saved.json").write_text(text, encoding)
            self.assertEqual(agent("saved").get("/authority")["agent"], "p256")
        with self.assertRaisesRegex(ValueError, "lacks aud, agent, grant, key"):
            Agent({"url": "http://localhost"})

    def test_knows_the_statuses_that_can_change(self):
        self.assertEqual(OPEN_STATUSES, set(json.loads((FOLDER / "open-statuses.json").read_text())))


class Tools(unittest.TestCase):
    def test_a_mangled_call_is_the_same_call(self):
        pay = tool("payments_send")
        first = pay.call(payment("9.00 EUR", "3001", _reason="Due"))
        again = pay.call(payment("9 EUR", 3001, executeOn="", settles="[]", _attempt=0))
        self.assertEqual((first.value["status"], first.value["id"]), ("executed", again.value["id"]))
        self.assertEqual(("repeated" in first.value, "repeated" in again.value), (False, True))
        self.assertEqual(len(tool("procura_list").call({"reference": "3001"}).value["items"]), 1)

    def test_an_error_is_a_result_that_points_to_help(self):
        result = tool("payments_send").call(payment(9.5, "INV-40", payee="Acme GmbH"))
        self.assertEqual((result.is_error, result.value["error"]["code"]), (True, "invalid_params"))
        self.assertIn("procura_find_payees", result.value["help"])

    def test_passes_a_call_through(self):
        result = tool("pay").call({"invoice": "Nº 1", "cents": 0})
        self.assertEqual((result.is_error, result.value["content"]), (False, [{"type": "text", "text": "Paid"}]))

    def test_checks_and_runs_a_plan(self):
        source = {"source": (FOLDER / "plan.ts").read_text()}
        self.assertTrue(tool("procura_check_plan", agent("planner")).call(source).value["admitted"])
        self.assertTrue(tool("procura_run_plan", agent("planner")).call(source).value["admitted"])

    def test_asks_for_a_task_and_signs_under_the_one_that_the_model_names(self):
        last_day = str(datetime.date.today() + datetime.timedelta(days=3))
        task = agent("ed25519").request_task("Trip", "900.00 EUR", ["acme"], last_day)
        asked = {"purpose": "Trip", "total": "900 EUR", "payees": ["acme"], "lastDay": last_day}
        again = tool("procura_request_task").call(asked).value
        self.assertEqual((again["id"], again["status"]), (task["id"], "pending"))
        call = {"name": "procura_pay_for_task", "grant": "own", "arguments": payment("1 EUR", "T", _task="task")}
        signed = [is_faithful(INTENT_TYPE, {"grant": id, "action": send("1 EUR", "T")}, call) for id in ("task", "own")]
        self.assertEqual(signed, [True, False])

    def test_signs_nothing_but_what_the_model_asked_for(self):
        client = agent("ed25519")
        pay, post = tool("payments_send", client, on_behalf_of="cleo"), client.post
        changes = [
            lambda wanted: wanted["claims"]["action"]["params"].update(amount="90.00 EUR"),
            lambda wanted: wanted["claims"]["action"]["params"].pop("executeOn"),
            lambda wanted: wanted["claims"].pop("onBehalfOf"),
            lambda wanted: wanted.update(typ="procura-grant+jwt"),
        ]
        for change in changes:

            def altered(path, body):
                self.assertNotIn("signed", body)
                answer = post(path, body)
                change(answer["sign"])
                return answer

            with mock.patch.object(client, "post", altered):
                result = pay.call(payment("9.00 EUR", "INV-50", executeOn="2040-01-02"))
            self.assertEqual(result.value["error"]["code"], "unexpected_answer")
