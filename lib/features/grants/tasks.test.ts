import { expect, test } from "vitest";
import { offsetsOf } from "../../formats/zone-offsets";
import { UTC_CALENDAR } from "../../kernel/calendar/realm-calendar";
import { orThrow } from "../../kernel/refusal";
import { Agent } from "../../sdk/agent";
import { codesOf, openServedRig, pay } from "../../sdk/testing/served";
import { agentTools } from "../../sdk/tools";
import { openRig } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { filedGrants } from "../config/grant-entries";
import { draftTask } from "./tasks";

const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
const trip = { purpose: "Trip to Lisbon", total: "3000 EUR", payees: ["globex"], lastDay: inDays(4) };
const countersign = async ({ cast, gateway }, id) =>
  orThrow(await cast.change(gateway.peek().pending.get(id).change));

test("a task lasts through its last day in the realm's time zone, and no longer", async () => {
  const rig = await openRig({ start: Date.parse("2027-03-24T09:00:00Z") });
  const calendar = { ...UTC_CALENDAR, timeZone: "Europe/Berlin", offsets: offsetsOf("Europe/Berlin") };
  orThrow(await rig.cast.change({ kind: "calendar.set", calendar }));
  const bot = await rig.agent();
  const draft = (more) => draftTask(rig.gateway, rig.cast.caller("ada"), { ...trip, agent: "bot", ...more });
  expect(await draft({ lastDay: "2027-03-23" })).toMatchObject({ field: "lastDay" });
  expect(await draft({ lastDay: "2027-03-26", operation: "payments.refund" })).toMatchObject({
    field: "operation",
  });

  const { text, claim } = await draft({ lastDay: "2027-03-26" });
  orThrow(await rig.cast.change(JSON.parse(text)));
  const send = async (amount) => (await bot.pay(amount, { payee: "globex", grant: claim.subject })).status;
  await rig.advance(Date.parse("2027-03-26T22:59:58Z") - rig.clock.now);
  expect(await send("2000.00 EUR")).toBe("executed");
  await rig.advance(2000);
  expect(await send("1.00 EUR")).toBe("denied");
});

test("an agent asks for a task, two admins sign, and it pays with the file that it has", async () => {
  const rig = await openServedRig();
  const [{ agent }, { agent: other }] = [await rig.enrol(), await rig.enrol("other")];
  const task = await agent.requestTask(trip);
  expect([task.status, await agent.requestTask(trip)]).toEqual(["pending", task]);
  await expect(other.task(task.id)).rejects.toMatchObject({ code: "not_found" });
  const spend = (amount, payee = "globex") =>
    agent.propose(pay(amount, `Bill of ${amount}`, payee), { grant: task.id });
  expect(codesOf(await spend("9.00 EUR"))).toEqual(["grant_unknown"]);

  await countersign(rig, task.id);
  expect(await agent.requestTask(trip)).toEqual({ id: task.id, status: "granted" });
  const outcomes = [await spend("2500.00 EUR"), await spend("7.00 EUR", "acme"), await spend("500.01 EUR")];
  expect(outcomes.map(codesOf)).toEqual([["within_authority"], ["payee_not_granted"], ["limit_exceeded"]]);
  expect(filedGrants(rig.gateway.peek()).map(({ id }) => id)).not.toContain(task.id);

  const helper = new Agent(await agent.attenuate({ name: "Helper" }));
  await expect(helper.requestTask(trip)).rejects.toMatchObject({ code: "wrong_role" });
  await expectVerified(rig.gateway);
});

test("a model does the same with tools that were listed before the task existed", async () => {
  const rig = await openServedRig();
  const tools = await agentTools((await rig.enrol()).agent, { callsHaveIds: false });
  const call = async (name, input) => (await tools.find((tool) => tool.name === name).call(input)).value;
  const { id } = await call("procura_request_task", trip);
  const payment = { _task: id, ...pay("800.00 EUR", "Hotel 12", "globex").params };
  expect((await call("procura_pay_for_task", payment)).error.message).toContain("Two admins must sign");
  await countersign(rig, id);
  const paid = await call("procura_pay_for_task", payment);
  expect([paid.status, (await call("procura_pay_for_task", payment)).id]).toEqual(["executed", paid.id]);
  expect((await call("procura_limits")).tasks).toMatchObject([
    { id, purpose: trip.purpose, remaining: "2200.00 EUR" },
  ]);
});
