import { expect, test } from "vitest";
import { upstreamServer } from "../../adapters/connectors/testing/upstream-mcp";
import { listUpstreamTools } from "../../adapters/connectors/upstream-mcp";
import { proposeBatchAs, voteOnBatchAs } from "../../demo/batches";
import { readFacts } from "../../formats/record-facts";
import { defineOperation } from "../../formats/standard-operations";
import { operationSchema } from "../../kernel/catalogue/operation";
import { orThrow } from "../../kernel/refusal";
import { serveLocally } from "../../sdk/testing/served";
import { limit, openRig, PERMIT_ALL } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { readDossier } from "../queue/dossier";
import { runRechecks } from "../queue/recheck";

const facts = {
  amount: { type: "money", minor: "amount", currency: "currency" },
  customer: { type: "text", path: "customer.id", optional: true },
  disputed: { type: "boolean", path: "disputed" },
};

const REFUND = defineOperation({
  name: "charges.refund",
  title: "Refund a charge",
  description: "",
  class: "emit",
  connector: "provider",
  params: {
    charge: { type: "text", label: "Charge", maxLength: 40 },
    amount: { type: "money", label: "Amount" },
  },
  exposure: { amount: "amount" },
  http: { method: "POST", path: "/refunds", executed: [200] },
  record: { key: "charge", path: "/charges/${params.charge}", facts, cap: "amount" },
});

const charge = (euros, more) => ({
  amount: euros * 100,
  currency: "eur",
  customer: { id: "cus_9" },
  disputed: false,
  ...more,
});
const refund = (id, amount) => ({ operation: REFUND.name, params: { charge: id, amount } });
const brief = ({ status, reasons }) => [status, ...reasons.map(({ code }) => code)].join(" ");

async function openRefundRig(connector, operation) {
  const rig = await openRig();
  orThrow(await rig.cast.change({ kind: "connector.set", connector }));
  orThrow(await rig.cast.change({ kind: "operation.define", operation }));
  await rig.publish(`${PERMIT_ALL}
    @id("disputed") forbid (principal, action == Action::"charges.refund", resource) when { context.record.disputed };`);
  const limits = [...limit(10_000), { currency: "USD", windows: [], each: "100.00 USD" }];
  const bot = await rig.agent("bot", rig.terms({ operation: REFUND.name, limits, requireRecord: true }));
  return { ...rig, bot, refund: async (id, amount) => orThrow(await bot.propose(refund(id, amount))) };
}

test("refunds of a charge at an HTTP service total at most what it says, read again before a late release", async () => {
  const charges = {
    ch_1: charge(50),
    ch_2: charge(50, { disputed: true }),
    ch_3: charge(100),
    ch_4: charge(500),
    ch_5: charge(60),
  };
  let isDown = false;
  const url = await serveLocally((request, response) => {
    const found = request.method === "POST" ? {} : charges[request.url.split("/").pop().toLowerCase()];
    response.writeHead(isDown ? 503 : found ? 200 : 404).end(JSON.stringify(found));
  });
  const rig = await openRefundRig({ type: "http", id: "provider", url }, REFUND);
  for (const [id, amount, outcome] of [
    ["ch_1", "150.00 EUR", "denied record_exceeded"],
    ["ch_1", "5.00 USD", "denied record_exceeded"],
    ["ch_1", "30.00 EUR", "executed within_authority"],
    ["CH_1", "20.01 EUR", "denied record_exceeded"],
    ["ch_1", "20.00 EUR", "executed within_authority"],
    ["ch_2", "1.00 EUR", "denied disputed"],
    ["ch_9", "1.00 EUR", "denied record_unknown"],
    ["../ch_1", "1.00 EUR", "denied record_unknown"],
  ])
    expect(brief(await rig.refund(id, amount)), `${amount} of ${id}`).toBe(outcome);

  const replica = rig.bot.via(await rig.open());
  const raced = await Promise.all(
    [rig.bot, replica, rig.bot, replica].map((agent) => agent.propose(refund("ch_3", "40.00 EUR"))),
  );
  expect(raced.filter(({ status }) => status === "denied")).toHaveLength(2);
  const batch = orThrow(
    await proposeBatchAs(rig.gateway, rig.bot, [refund("ch_5", "40.00 EUR"), refund("ch_5", "30.00 EUR")]),
  );
  orThrow(await voteOnBatchAs(rig.cast, "cleo", batch.id));
  const lines = await Promise.all(batch.lines.map(({ id }) => rig.settled(id)));
  expect(lines.map(({ status }) => status)).toEqual(["executed", "denied"]);

  const [shrinking, frozen] = [
    await rig.refund("ch_4", "200.00 EUR"),
    await rig.refund("ch_4", "150.00 EUR"),
  ];
  charges.ch_4 = charge(400);
  expect((await rig.cast.vote("cleo", shrinking.id)).code).toBe("checks_changed");
  const dossier = await readDossier(rig.gateway, rig.cast.caller("cleo"), shrinking.id);
  expect(dossier.lookUp.facts).toContain('"amount":"400.00 EUR","customer":"cus_9"');
  expect(dossier.records).toMatchObject([{ remaining: "400.00 EUR", payments: [{ id: frozen.id }] }]);
  orThrow(await rig.cast.vote("cleo", shrinking.id));
  expect((await rig.settled(shrinking.id)).status).toBe("executed");
  expect(JSON.stringify(await rig.gateway.store.db.entry.findMany({ select: { leaf: true } }))).not.toContain(
    "cus_9",
  );

  isDown = true;
  const waiting = await rig.refund("ch_3", "20.00 EUR");
  expect(brief(waiting)).toBe("held checks_unavailable");
  expect((await rig.cast.vote("cleo", waiting.id)).code).toBe("checks_unavailable");
  isDown = false;
  await runRechecks(rig.gateway);
  expect((await rig.settled(waiting.id)).status).toBe("executed");

  expect((await rig.cast.vote("cleo", frozen.id)).code).toBe("checks_changed");
  orThrow(await rig.cast.change({ kind: "freeze.set", scope: { of: "realm" } }));
  orThrow(await rig.cast.vote("cleo", frozen.id));
  delete charges.ch_4;
  await rig.advance(600_000);
  orThrow(await rig.cast.change({ kind: "freeze.lift", scope: { of: "realm" } }));
  await rig.advance(1000);
  expect(await rig.settled(frozen.id)).toMatchObject({ status: "denied", codes: ["record_unknown"] });
  await expectVerified(rig.gateway);
});

test("a pinned MCP tool serves as the look-up", async () => {
  const upstream = upstreamServer();
  const connector = { type: "mcp", id: "provider", url: await serveLocally(upstream.listener) };
  const [{ name, pin }] = await listUpstreamTools(connector);
  const tool = { name, pin, arguments: { invoice: "${params.charge}", cents: 0 }, failed: ["No such"] };
  const record = { key: "charge", tool, facts, cap: "amount" };
  const rig = await openRefundRig(connector, { ...REFUND, http: undefined, tool, record });
  const outcomeAfter = async (text, isError, amount = "50.00 EUR") => {
    upstream.answer = () => ({ content: [{ type: "text", text }], isError });
    return brief(await rig.refund("ch_1", amount));
  };
  expect(await outcomeAfter(JSON.stringify(charge(50)), false, "50.01 EUR")).toBe("denied record_exceeded");
  expect(await outcomeAfter("No such charge", true)).toBe("denied record_unknown");
  expect(await outcomeAfter("Busy", true)).toBe("held checks_unavailable");
  expect(await outcomeAfter(JSON.stringify(charge(50)), false)).toBe("executed within_authority");
  upstream.description = "Changed";
  expect(await outcomeAfter(JSON.stringify(charge(500)), false)).toBe("held checks_unavailable");
});

test.each([
  [{ minor: "at" }, 5000, "50.00 EUR"],
  [{ minor: "at" }, "0", "0.00 EUR"],
  [{ decimal: "at" }, 12.5, "12.50 EUR"],
  [{ decimal: "at" }, "100.0000", "100.00 EUR"],
  [{ decimal: "at" }, "100.1050", undefined],
  [{ minor: "at" }, 50.5, undefined],
  [{ minor: "at" }, -1, undefined],
  [{ minor: "at" }, null, undefined],
])("an amount at %o of %j is read as %s", (where, at, expected) => {
  const read = () =>
    readFacts({ facts: { amount: { type: "money", currency: "EUR", ...where } } }, { at }).amount;
  if (expected) expect(read()).toBe(expected);
  else expect(read).toThrow("no money at at");
});

test.each([
  [{ key: "amount" }, "required text or integer"],
  [{ path: "/charges/${params.charge}/${params.amount.minor}" }, "There is no"],
  [{ path: "/charges/latest" }, "must name"],
  [{ path: undefined }, "either a `path` or a `tool`"],
  [{ cap: "disputed" }, "money fact"],
])("a look-up with %o is refused", (change, message) => {
  const { error } = operationSchema.safeParse({ ...REFUND, record: { ...REFUND.record, ...change } });
  expect(error.issues[0].message).toContain(message);
});

test("a record's total outlasts a change of the address at which it is looked up", async () => {
  const url = await serveLocally((_request, response) => response.end(JSON.stringify(charge(50))));
  const rig = await openRefundRig({ type: "http", id: "provider", url }, REFUND);
  expect(brief(await rig.refund("ch_1", "30.00 EUR"))).toBe("executed within_authority");
  const moved = { ...REFUND, record: { ...REFUND.record, path: "/v2/charges/${params.charge}" } };
  for (const operation of [moved, { ...moved, name: "charges.credit" }])
    orThrow(await rig.cast.change({ kind: "operation.define", operation }));
  expect(brief(await rig.refund("ch_1", "20.01 EUR"))).toBe("denied record_exceeded");
  const other = await rig.agent("other", rig.terms({ operation: "charges.credit" }));
  const credit = (amount) => other.propose({ ...refund("ch_1", amount), operation: "charges.credit" });
  expect(brief(await credit("20.01 EUR"))).toBe("denied record_exceeded");
  expect(brief(await credit("20.00 EUR"))).toBe("executed within_authority");
  await expectVerified(rig.gateway);
});
