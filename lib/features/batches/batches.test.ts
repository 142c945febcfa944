import { expect, test, vi } from "vitest";
import { readEntry } from "../../adapters/store/entries";
import { proposeBatchAs, voteOnBatchAs } from "../../demo/batches";
import { payment } from "../../demo/scripted-agent";
import { addPerson } from "../../demo/set-up";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases } from "../../testing/databases";
import { DAY_MS, openRig, PERMIT_ALL } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { cancelIntent } from "../intents/cancel-intent";
import { cancelBatch, readBatch } from "./read-batch";

const TWO_ABOVE_5000 = `${PERMIT_ALL}
@id("large") @hold("treasury:2") forbid (principal, action == Action::"payments.send", resource)
when { context.amount > 500000 };`;

const limitApprovers = async ({ cast }, most) =>
  orThrow(await cast.change({ kind: "group.set", id: "approvers", name: "All", signingLimits: [most] }));

async function openBatchRig(options) {
  const rig = await openRig(options);
  const bot = await rig.agent();
  const caller = { realm: rig.gateway.id, agent: "bot" };
  let references = 0;
  const lines = (...euros) =>
    euros.map((each) => payment("main", "acme", `${each}.00 EUR`, `B-${++references}`));
  return {
    ...rig,
    bot,
    caller,
    lines,
    propose: (actions, claims) => proposeBatchAs(rig.gateway, bot, actions, claims),
    vote: (person, { id }, how) => voteOnBatchAs(rig.cast, person, id, how),
    outcomes: async (batch) =>
      (await Promise.all(batch.lines.map(({ id }) => rig.settled(id)))).map(({ status }) => status),
  };
}

describeDatabases("a batch", (dialect) => {
  test("is one thing to approve, and each line has its own token and outcome", async () => {
    const rig = await openBatchRig({ dialect });
    await rig.publish(TWO_ABOVE_5000);
    const batch = orThrow(await rig.propose(rig.lines(10, 6000, 20_000, 30)));
    expect(batch).toMatchObject({ status: "held", counts: { held: 3, denied: 1 }, totals: ["26040.00 EUR"] });
    expect((await rig.cast.vote("cleo", batch.lines[0].id)).code).toBe("in_batch");
    expect((await rig.vote("cleo", batch, { struck: [4] })).code).toBe("reason_needed");

    expect((await rig.vote("cleo", batch, { struck: [4], reason: "Disputed" })).status).toBe("held");
    expect((await rig.vote("cleo", batch)).code).toBe("already_voted");
    expect(await rig.outcomes(batch)).toEqual(["held", "held", "denied", "rejected"]);
    const restarted = await rig.open();
    expect(restarted.peek().batches).toEqual(rig.gateway.peek().batches);

    expect((await rig.vote("dev", batch)).status).toBe("approved");
    expect(await rig.outcomes(batch)).toEqual(["executed", "executed", "denied", "rejected"]);
    expect(await rig.balance()).toBe(100_000_000n - 601_000n);
    const after = await readBatch(rig.gateway, rig.caller, batch.id);
    expect(after).toMatchObject({ status: "decided", reasons: [{ code: "struck_out" }] });
    expect(after.reasons[0].message).toContain("Disputed");
    expect(rig.gateway.peek().waiting.get("bot")).toBe(0);
    await expectVerified(rig.gateway);
  });
});

test("the same jti gives the same batch, and other lines under it are a conflict", async () => {
  const rig = await openBatchRig();
  const lines = rig.lines(1, 2);
  const answers = await Promise.all([1, 2, 3].map(() => rig.propose(lines, { jti: "run" })));
  expect(new Set(answers.map(({ id }) => id)).size).toBe(1);
  expect((await rig.propose(rig.lines(1, 3), { jti: "run" })).code).toBe("idempotency_conflict");
  expect(await rig.gateway.store.db.intent.count()).toBe(2);
  await rig.agent("other");
  expect((await readBatch(rig.gateway, { ...rig.caller, agent: "other" }, answers[0].id)).code).toBe(
    "not_found",
  );
});

test("lines that cannot be read are refused whole, naming the cause", async () => {
  const rig = await openBatchRig();
  const [good] = rig.lines(1);
  const size = rig.gateway.peek().size;
  const refusals = [
    [[good, payment("main", "acme", "1,00 EUR", "X")], /^Line 2: amount/],
    [[good, null], /^Line 2/],
    [[], /one or more/],
    [Array(5001).fill(good), /at most 5,000/],
    [Buffer.from("[{"), /Expected JSON/],
    [Buffer.from(JSON.stringify([payment("main", "acme", "1.00 EUR", "Müller")]), "latin1"), /UTF-8/],
  ];
  for (const [lines, message] of refusals) expect((await rig.propose(lines)).message).toMatch(message);
  expect((await rig.propose([good], { lines: "0".repeat(64) })).code).toBe("document_unknown");
  expect(rig.gateway.peek().size).toBe(size);
  expect((await rig.propose(Buffer.from(`\uFEFF${JSON.stringify([good], null, 2)}\r\n`))).size).toBe(1);
  await expectVerified(rig.gateway);
});

test("a signing limit must cover the total of the lines that are kept", async () => {
  const rig = await openBatchRig();
  await limitApprovers(rig, "1000.00 EUR");
  await addPerson(rig.cast, "eva", { name: "Eva Fictive" }, ["approver"], ["approvers"]);
  const batch = await rig.propose(rig.lines(600, 600));
  expect((await rig.vote("eva", batch)).code).toBe("not_eligible");
  expect((await rig.vote("eva", batch, { struck: [1, 2], reason: "No" })).code).toBe("nothing_left");
  expect((await rig.vote("eva", batch, { struck: [2], reason: "Next week" })).status).toBe("approved");
  expect(await rig.outcomes(batch)).toEqual(["executed", "rejected"]);
});

test("a batch can be returned, withdrawn or left to expire, and a dated line waits for its day", async () => {
  const rig = await openBatchRig({ settings: { maxHeldPerAgent: 4 } });
  const [now, later] = rig.lines(1, 2);
  later.params.executeOn = new Date(rig.clock.now + 10 * DAY_MS).toISOString().slice(0, 10);
  const [returned, withdrawn, ignored, dated] = await Promise.all(
    [rig.lines(1, 2), rig.lines(1, 2), rig.lines(1, 2), [now, later]].map((lines) => rig.propose(lines)),
  );
  expect((await rig.propose(rig.lines(1))).code).toBe("too_many_held");
  orThrow(await rig.vote("cleo", returned, { decision: "return", reason: "Wrong month" }));
  expect((await cancelBatch(rig.gateway, rig.caller, withdrawn.id)).counts).toEqual({ cancelled: 2 });
  orThrow(await rig.vote("cleo", dated));
  expect(await rig.outcomes(returned)).toEqual(["changes_requested", "changes_requested"]);
  expect(await rig.outcomes(dated)).toEqual(["executed", "scheduled"]);

  await rig.advance(2 * DAY_MS);
  expect(rig.gateway.peek().batches.get(ignored.id).chased).toBe("reminded");
  await rig.advance(8 * DAY_MS);
  expect(await rig.outcomes(ignored)).toEqual(["expired", "expired"]);
  expect(await rig.outcomes(dated)).toEqual(["executed", "executed"]);
  expect(rig.gateway.peek().batches.size).toBe(0);
  await expectVerified(rig.gateway);
});

test("no line can be added to a batch that the agent did not sign", async () => {
  const rig = await openBatchRig();
  const batch = await rig.propose(rig.lines(1));
  const { leaf, attachments } = await readEntry(rig.gateway.store.db, "main", rig.gateway.peek().size - 1);
  const { command } = JSON.parse(leaf);
  const added = { ...command, id: "f".repeat(32), source: { kind: "batch", batch: batch.id, line: 2 } };
  expect((await rig.gateway.submit({ command: added, attachments })).code).toBe("not_in_batch");
});

test("a batch whose checks are down is held without asking for every line, and is approved once they answer", async () => {
  const checkPayee = vi.fn().mockRejectedValue(new Error("down"));
  const bank = { deduplicates: true, execute: async () => ({ status: "executed" }), checkPayee };
  const rig = await openBatchRig({ connectors: { sandbox: bank } });
  const batch = await rig.propose(rig.lines(...Array(100).fill(1)));
  expect(checkPayee).toHaveBeenCalledTimes(1);
  expect((await rig.vote("cleo", batch)).code).toBe("checks_unavailable");
  checkPayee.mockResolvedValue({ nameCheck: "match", screening: "clear" });
  expect((await rig.vote("cleo", batch)).code).toBe("checks_changed");
  expect((await rig.vote("cleo", batch)).status).toBe("approved");
  expect(new Set(await rig.outcomes(batch))).toEqual(new Set(["executed"]));
});

test("a batch that needs fewer approvals once a line has gone can still be approved", async () => {
  const rig = await openBatchRig();
  await rig.publish(TWO_ABOVE_5000);
  const [struck, withdrawn] = [
    await rig.propose(rig.lines(10, 6000)),
    await rig.propose(rig.lines(10, 6000)),
  ];
  for (const batch of [struck, withdrawn]) expect((await rig.vote("cleo", batch)).status).toBe("held");

  expect((await rig.vote("dev", struck, { struck: [2], reason: "Disputed" })).status).toBe("approved");
  expect(await rig.outcomes(struck)).toEqual(["executed", "rejected"]);
  orThrow(await cancelIntent(rig.gateway, rig.caller, withdrawn.lines[1].id));
  await addPerson(rig.cast, "eva", { name: "Eva Fictive" }, ["approver"], []);
  expect((await rig.vote("eva", withdrawn)).code).toBe("not_eligible");
  expect((await rig.vote("cleo", withdrawn)).status).toBe("approved");
  expect(await rig.outcomes(withdrawn)).toEqual(["executed", "cancelled"]);
  await expectVerified(rig.gateway);
});

test("an approval that has lapsed does not undo the two that took its place", async () => {
  const rig = await openBatchRig();
  await rig.publish(TWO_ABOVE_5000);
  await addPerson(rig.cast, "eva", { name: "Eva Fictive" }, ["approver"], ["treasury"]);
  const batch = await rig.propose(rig.lines(10, 6000));
  orThrow(await rig.vote("cleo", batch));
  orThrow(await rig.cast.change({ kind: "person.suspend", id: "cleo" }));
  for (const person of ["eva", "dev"]) orThrow(await rig.vote(person, batch));
  expect(await rig.outcomes(batch)).toEqual(["executed", "executed"]);
});

test("a dated line returns to the queue when its approver may no longer sign for the batch's total", async () => {
  const rig = await openBatchRig();
  const lines = rig.lines(600, 600);
  lines[1].params.executeOn = new Date(rig.clock.now + 2 * DAY_MS).toISOString().slice(0, 10);
  const batch = await rig.propose(lines);
  orThrow(await rig.vote("cleo", batch));
  expect(await rig.outcomes(batch)).toEqual(["executed", "scheduled"]);
  await limitApprovers(rig, "1000.00 EUR");
  await rig.advance(2 * DAY_MS);
  expect(await rig.outcomes(batch)).toEqual(["executed", "held"]);
  await expectVerified(rig.gateway);
});

test("a line that a rule sends to one group does not let that group approve the other lines", async () => {
  const rig = await openBatchRig();
  orThrow(await rig.cast.change({ kind: "group.set", id: "petty", name: "Petty", signingLimits: "any" }));
  await addPerson(rig.cast, "eva", { name: "Eva Fictive" }, ["approver"], ["petty"]);
  await rig.publish(`${PERMIT_ALL}
@id("small") @hold("petty:1") forbid (principal, action == Action::"payments.send", resource)
when { context.amount < 200 };`);
  const batch = await rig.propose(rig.lines(1, 9000));
  expect((await rig.vote("eva", batch)).status).toBe("held");
  expect((await rig.vote("cleo", batch)).status).toBe("approved");
  expect(await rig.outcomes(batch)).toEqual(["executed", "executed"]);
  await expectVerified(rig.gateway);
});
