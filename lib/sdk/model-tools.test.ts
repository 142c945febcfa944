import { expect, test, vi } from "vitest";
import { clientOf } from "../doors/mcp/testing/connect";
import { todayFor } from "../features/grants/today";
import { importBills } from "../features/records/import-bills";
import { calendarSchema } from "../kernel/calendar/calendar";
import { orThrow } from "../kernel/refusal";
import { describeDatabases } from "../testing/databases";
import { openRig } from "../testing/rig";
import { Agent } from "./agent";
import { mendArguments } from "./mend-arguments";
import { openServedRig, pay } from "./testing/served";
import { agentTools } from "./tools";

async function toolsOf(agent) {
  const tools = await agentTools(agent, { callsHaveIds: false });
  return async (name, input) => (await tools.find((tool) => tool.name === name).call(input)).value;
}

const LIST = { type: "array", items: { type: "string" }, minItems: 1 };

test.each([
  ...["", " ", 0, null, false, [], {}].map((blank) => [{ type: "string" }, blank, undefined]),
  ...["", 0, null, [], "[]"].map((blank) => [LIST, blank, undefined]),
  [{ type: "integer", minimum: 1 }, 0, undefined],
  [{ type: "integer", minimum: 0 }, 0, 0],
  [{ type: "boolean" }, false, false],
  [{ type: "boolean" }, "true", true],
  [{ type: "integer" }, "12", 12],
  [{ type: "integer" }, "1.000", "1.000"],
  [{ type: "string" }, 1042, "1042"],
  [{ type: "string" }, 10.5, 10.5],
  [LIST, '["A-1", 2]', ["A-1", "2"]],
  [{ type: "object", properties: { note: { type: "string" } } }, '{"note":""}', {}],
])("an optional %j given as %j is read as %j", (schema, given, read) => {
  expect(mendArguments({ one: given }, { type: "object", properties: { one: schema } })).toEqual({
    one: read,
  });
});

test("blanks change nothing about a payment, and no amount is guessed", async () => {
  const { agent } = await (await openServedRig()).enrol();
  const call = await toolsOf(agent);
  const { params } = pay("80.00 EUR");
  const { id } = await call("payments_send", params);
  for (const blank of ["", 0, null]) {
    const blanks = { executeOn: blank, settles: blank, _reason: blank, _attempt: blank, _onBehalfOf: blank };
    expect(await call("payments_send", { ...params, ...blanks })).toMatchObject({
      id,
      repeated: expect.any(String),
    });
  }
  expect((await call("payments_send", JSON.stringify({ ...params, amount: "80 EUR" }))).id).toBe(id);
  for (const amount of [
    80,
    80.5,
    0,
    "",
    null,
    "80",
    "1,250 EUR",
    "1.250 EUR",
    "€80",
    { value: 80, currency: "EUR" },
  ])
    expect((await call("payments_send", { ...params, amount })).error.code).toBe("invalid_params");
  expect((await agent.intents()).items).toHaveLength(1);
});

describeDatabases("a model", (dialect) => {
  test("finds what waits, what was paid and its own bills, and is pointed to them", async () => {
    const rig = await openServedRig({ dialect });
    const { agent } = await rig.enrol("bot", rig.terms({ payees: ["acme"] }));
    const bill = (n, payee) => ({
      id: `${n}`,
      account: "main",
      payee,
      amount: "600.00 EUR",
      number: `INV-${1000 + n}`,
      dueOn: `2030-01-${10 + (n % 3)}`,
    });
    await importBills(rig.gateway, {
      bills: [...Array.from({ length: 22 }, (_unused, n) => bill(n, "acme")), bill(50, "globex")],
    });
    const call = await toolsOf(agent);
    const send = (...args) => call("payments_send", pay(...args).params);
    const [paid, held] = [await send("80.00 EUR", "INV-1001"), await send("500.00 EUR", "INV-1002")];
    await (await rig.enrol("other")).agent.propose(pay("7.00 EUR", "INV-77"));

    const listed = async (input) => (await call("procura_list", input)).items.map(({ id }) => id);
    expect([
      await listed({ show: "waiting" }),
      await listed({ show: "done" }),
      await listed({ reference: "1001" }),
      await listed({ payee: "globex" }),
    ]).toEqual([[held.id], [paid.id], [paid.id], []]);

    const first = await call("procura_find_bills", {});
    const rest = await call("procura_find_bills", { cursor: first.next });
    expect([new Set([...first.items, ...rest.items].map(({ number }) => number)).size, rest.next]).toEqual([
      22,
      null,
    ]);
    expect((await call("procura_find_bills", { q: "inv 1002" })).items).toMatchObject([
      { amount: "600.00 EUR", remaining: "100.00 EUR" },
    ]);
    expect((await call("procura_find_bills", { dueBy: "2030-01-10" })).items).toHaveLength(8);
    const planner = await rig.enrol("planner", rig.terms({}, { plansOnly: true }));
    expect((await planner.agent.bills()).items).toEqual([]);

    expect((await send("5.00 EUR", "A", "Acme GmbH")).help).toContain("procura_find_payees");
    expect((await send("5.00 EUR", "B", "globex")).help).toContain("procura_find_payees");
    expect((await send("20000.00 EUR", "C")).help).toContain("procura_limits");
    expect(
      (await call("payments_send", { ...pay("5.00 EUR", "D").params, executeOn: "2024-01-02" })).help,
    ).toContain("procura_today");
    expect((await call("procura_wait", { id: "1" })).help).toContain("procura_list");
    expect(paid.help).toBeUndefined();
  });
});

test("the earliest day follows the bank's clock, cut-off and weekend", async () => {
  const { gateway, cast, agent, advance } = await openRig({ start: Date.parse("2031-01-09T23:30:00Z") });
  const calendar = calendarSchema.parse({ timeZone: "Europe/Berlin", cutOff: "15:30" });
  orThrow(
    await cast.change({ kind: "connector.set", connector: { type: "sandbox", id: "sandbox", calendar } }),
  );
  await agent();
  const today = () => todayFor(gateway, { agent: "bot" });
  expect(await today()).toMatchObject({
    today: "2031-01-10",
    cutOffs: [{ cutOff: "15:30", earliestDay: "2031-01-10", closesAt: "2031-01-10T14:30:00.000Z" }],
  });
  await advance(15 * 3_600_000);
  expect(await today()).toMatchObject({ today: "2031-01-10", cutOffs: [{ earliestDay: "2031-01-13" }] });
});

test("a call through MCP is one request to the gateway, a repeat too", async () => {
  const { file } = await (await openServedRig()).enrol();
  const counted = vi.fn(fetch);
  const client = await clientOf(new Agent(file, { fetch: counted }));
  await client.listTools();
  counted.mockClear();
  const call = async () =>
    (await client.callTool({ name: "payments_send", arguments: pay("8.00 EUR").params })).structuredContent;
  expect([(await call()).repeated, (await call()).repeated]).toEqual([undefined, expect.any(String)]);
  expect(counted).toHaveBeenCalledTimes(2);
});
