import { expect, test } from "vitest";
import { proposeBatchAs, voteOnBatchAs } from "../../demo/batches";
import { castOf } from "../../demo/cast";
import { addPerson, sampleAccount, setPayees } from "../../demo/set-up";
import { voteDigest } from "../../kernel/approvals/ballot";
import { ballotOf } from "../../kernel/approvals/voters";
import { orThrow } from "../../kernel/refusal";
import { DAY_MS, openRig, PERMIT_ALL } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { entriesOfIntent } from "../evidence/bundle";
import { readIntent } from "../intents/read-intent";
import { runRechecks } from "./recheck";
import { vote } from "./vote";

const holding = (...holds) =>
  [
    PERMIT_ALL,
    ...holds.map((hold, n) => `@id("h${n}") @hold("${hold}") forbid (principal, action, resource);`),
  ].join("\n");
function dated({ clock }, amount, days, payee = "acme") {
  const executeOn = new Date(clock.now + days * DAY_MS).toISOString().slice(0, 10);
  return {
    operation: "payments.send",
    params: { from: "main", payee, amount, reference: amount, executeOn },
  };
}
const codesOf = ({ reasons }) => reasons.map(({ code }) => code);

async function openDesk(options) {
  const rig = await openRig(options);
  const bot = await rig.agent();
  const group = async (id, signingLimits = "any") =>
    orThrow(await rig.cast.change({ kind: "group.set", id, name: id, signingLimits }));
  const person = (id, ...groups) => addPerson(rig.cast, id, { name: id }, ["approver"], groups);
  const said = async (who, { id }, ...how) => {
    const answer = await rig.cast.vote(who, id, ...how);
    return answer.code ?? (await rig.settled(id)).status;
  };
  return { ...rig, bot, group, person, said };
}

test("of three held intents, only the one approved moves", async () => {
  const { bot, said, settled } = await openDesk();
  const held = await Promise.all([1, 2, 3].map(() => bot.pay("500.00 EUR")));
  await said("cleo", held[1]);
  const rows = await Promise.all(held.map(({ id }) => settled(id)));
  expect(rows.map(({ status }) => status)).toEqual(["held", "executed", "held"]);
});

test("an intent held across a restart and approved next day executes once, and the agent learns that", async () => {
  const rig = await openDesk();
  const { id } = await rig.bot.pay("500.00 EUR", { jti: "one", reference: "R" });
  await rig.gateway.close();
  rig.clock.now += DAY_MS;
  const gateway = await rig.open();
  orThrow(await castOf(gateway, ["ada", "ben"], rig.keys).vote("cleo", id));
  const caller = { realm: gateway.id, agent: "bot" };
  expect((await readIntent(gateway, caller, id, { ms: 30_000 })).status).toBe("executed");
  const again = await rig.bot.via(gateway).pay("500.00 EUR", { jti: "one", reference: "R" });
  expect(again).toMatchObject({ id, status: "executed" });
  expect(await rig.balance()).toBe(100_000_000n - 50_000n);
});

test.each([
  ["grant_revoked", (rig) => rig.cast.change({ kind: "grant.revoke", grant: rig.bot.grant })],
  ["payee_changed", (rig) => setPayees(rig.cast, [{ id: "acme", name: "Acme", account: sampleAccount(9) }])],
  ["stop", (rig) => rig.publish(`${PERMIT_ALL} @id("stop") forbid (principal, action, resource);`)],
])("between approval and execution, %s stops it and says why", async (code, intervene) => {
  const rig = await openDesk();
  const held = await rig.bot.pay("500.00 EUR");
  const scope = { of: "realm" };
  orThrow(await rig.cast.change({ kind: "freeze.set", scope }));
  expect(await rig.said("cleo", held)).toBe("held");
  orThrow(await intervene(rig));
  orThrow(await rig.cast.change({ kind: "freeze.lift", scope }));
  expect((await rig.settled(held.id)).codes).toEqual([code]);
  expect(await rig.balance()).toBe(100_000_000n);
  await expectVerified(rig.gateway);
});

test("a vote counts only for exactly what was shown, and only once", async () => {
  const { bot, cast, gateway, publish } = await openDesk();
  await publish(holding("treasury:2"));
  const [shown, other] = [await bot.pay("500.00 EUR"), await bot.pay("500.01 EUR")];
  const { intents, identity } = gateway.peek();
  const intent = intents.get(shown.id);
  const signed = (altered) =>
    cast.sign("cleo", {
      realm: identity.genesis,
      kind: "vote.approve",
      subject: voteDigest(gateway.crypto, { ...ballotOf(intent), ...altered }),
      replaces: intent.ruledAt,
    });
  const send = async ({ id }, signature, person = "cleo") =>
    (
      await vote(gateway, cast.caller(person), {
        subject: { kind: "intent", id },
        decision: "approve",
        signature,
      })
    ).code;

  const { action } = ballotOf(intents.get(other.id));
  for (const altered of [{ action }, { payee: action }, { warnings: [] }, { policy: 0 }, { deadline: 1 }])
    expect(await send(shown, signed(altered))).toBe("bad_signature");
  const signature = signed();
  expect(await send(other, signature)).toBe("bad_signature");
  expect(await send(shown, signature, "dev")).toBe("wrong_signer");
  expect(await send(shown, signature)).toBeUndefined();
  expect(await send(shown, signature)).toBe("signature_replayed");
});

test("one person in both groups counts once, even with two keys", async () => {
  const { bot, cast, gateway, keys, publish, said } = await openDesk();
  await publish(holding("treasury:1", "approvers:1"));
  orThrow(await cast.change({ kind: "person.key", id: "cleo", key: cast.keyOf("spare"), replace: false }));
  const held = await bot.pay("50.00 EUR");
  expect(await said("cleo", held)).toBe("held");
  expect(await said("cleo", held)).toBe("already_voted");
  const withSpare = castOf(gateway, cast.admins, () => keys("spare"));
  expect((await withSpare.vote("cleo", held.id)).code).toBe("already_voted");
  expect(await said("dev", held)).toBe("executed");
});

test("stages go in sequence, within signing limits, and never to the agent's owner", async () => {
  const { bot, cast, group, person, publish, said } = await openDesk();
  await group("ops", ["100.00 EUR"]);
  await person("olga", "ops");
  await publish(holding("ops:1 > treasury:1"));
  const [small, large] = [await bot.pay("100.00 EUR"), await bot.pay("100.01 EUR")];
  expect(await said("cleo", small)).toBe("not_eligible");
  expect(await said("olga", large)).toBe("not_eligible");
  expect(await said("olga", small)).toBe("held");
  const { id, name, key, models } = cast.gateway.peek().agents.get("bot");
  orThrow(await cast.change({ kind: "agent.update", id, name, key, models, owner: "cleo" }));
  expect(await said("cleo", small)).toBe("segregation_of_duties");
  expect(await said("dev", small)).toBe("executed");
});

test("a deputy approves in the absent person's place, for the period, and never as well as them", async () => {
  const rig = await openDesk();
  const { bot, said, clock } = rig;
  await rig.person("eva", "approvers");
  await rig.publish(holding("treasury:2"));
  const period = { from: clock.now + 1000, until: clock.now + 2000 };
  orThrow(await rig.cast.change({ kind: "cover.set", absent: "cleo", deputy: "eva", ...period }));
  const [first, second, third] = await Promise.all([1, 2, 3].map(() => bot.pay("50.00 EUR")));
  expect(await said("eva", first)).toBe("not_eligible");
  expect(await said("cleo", second)).toBe("held");
  await rig.advance(1000);
  expect(await said("eva", second)).toBe("not_eligible");
  expect(await said("eva", first)).toBe("held");
  expect(await said("eva", first)).toBe("already_voted");
  expect(await said("cleo", first)).toBe("already_voted");
  await rig.advance(1000);
  expect(await said("eva", third)).toBe("not_eligible");
  expect(await said("dev", first)).toBe("executed");
  await expectVerified(rig.gateway);
});

test("with no vote, an intent is reminded of, escalated and expires; escalation widens who may approve", async () => {
  const rig = await openDesk();
  await rig.group("board");
  await rig.person("bo", "board");
  orThrow(await rig.cast.change({ kind: "escalation.set", group: "board" }));
  const [ignored, rescued] = [await rig.bot.pay("500.00 EUR"), await rig.bot.pay("500.00 EUR")];
  await rig.advance(1.5 * DAY_MS);
  expect(await rig.said("bo", rescued)).toBe("not_eligible");
  await rig.advance(0.75 * DAY_MS);
  expect(await rig.said("bo", rescued)).toBe("executed");
  await rig.advance(0.75 * DAY_MS);
  expect(await rig.settled(ignored.id)).toMatchObject({ status: "expired", codes: ["deadline_passed"] });
  const types = (await entriesOfIntent(rig.gateway, ignored.id)).map(({ leaf }) => JSON.parse(leaf).type);
  expect(types).toEqual(["intent.decided", "intent.reminded", "intent.escalated", "intent.closed"]);
  await expectVerified(rig.gateway);
});

test("what was returned and is sent again, smaller or as another operation, is held as a repeat with no votes", async () => {
  const rig = await openDesk();
  const [paying] = rig.terms().permissions;
  const permissions = [
    paying,
    { ...paying, operation: "standingOrders.create", choices: { every: ["week"] } },
  ];
  const bot = await rig.agent("both", rig.terms({}, { permissions }));
  await rig.publish(holding("treasury:2"));
  const original = await bot.pay("500.00 EUR", { reference: "INV-7" });
  await rig.said("cleo", original);
  expect(await rig.said("dev", original, "return")).toBe("reason_needed");
  expect(await rig.said("dev", original, "return", "Wrong amount")).toBe("changes_requested");
  await rig.publish(PERMIT_ALL);

  const smaller = await bot.pay("50.00 EUR", { reference: "inv 7" });
  expect(codesOf(smaller)).toEqual(["resubmitted"]);
  const params = { ...smaller.action.params, every: "week", startOn: "2030-01-01", payments: 1 };
  const switched = await bot.propose({ operation: "standingOrders.create", params });
  expect(codesOf(switched)).toEqual(["duplicate", "resubmitted"]);
  const { findings, approvals } = rig.gateway.peek().intents.get(switched.id);
  expect([findings.repeats, findings.twin, approvals]).toEqual([original.id, smaller.id, []]);
});

test("a check that is down holds the intent past any approval, and a new answer is shown before one", async () => {
  let answer;
  const checkPayee = async () => answer ?? Promise.reject(new Error("down"));
  const bank = { deduplicates: true, execute: async () => ({ status: "executed" }), checkPayee };
  const rig = await openDesk({ connectors: { sandbox: bank } });
  const [small, large] = [await rig.bot.pay("50.00 EUR"), await rig.bot.pay("500.00 EUR")];
  expect(codesOf(small)).toEqual(["checks_unavailable"]);
  expect(await rig.said("cleo", small)).toBe("checks_unavailable");

  answer = { nameCheck: "match", screening: "clear" };
  await runRechecks(rig.gateway);
  expect((await rig.settled(small.id)).status).toBe("executed");
  expect((await rig.settled(large.id)).codes).toEqual(["unattended_limit"]);

  answer = { nameCheck: "no_match", screening: "hit" };
  expect(await rig.said("cleo", large)).toBe("checks_changed");
  expect((await rig.settled(large.id)).codes).toEqual(["unattended_limit", "screening_hit"]);
  expect(rig.gateway.peek().intents.get(large.id).findings.risk.factors.name_check).toBe(40);
  await expectVerified(rig.gateway);
});

test("a dated intent or line returns to the queue when its approver is suspended", async () => {
  const rig = await openDesk();
  const single = await rig.bot.propose(dated(rig, "500.00 EUR", 14));
  const batch = await proposeBatchAs(rig.gateway, rig.bot, [dated(rig, "501.00 EUR", 14)]);
  const statuses = () =>
    Promise.all([single, ...batch.lines].map(async ({ id }) => (await rig.settled(id)).status));
  await rig.said("cleo", single);
  orThrow(await voteOnBatchAs(rig.cast, "cleo", batch.id));
  expect(await statuses()).toEqual(["scheduled", "scheduled"]);
  orThrow(await rig.cast.change({ kind: "person.suspend", id: "cleo" }));
  expect(await statuses()).toEqual(["held", "held"]);
  await rig.said("dev", batch.lines[0]);
  await rig.advance(14 * DAY_MS);
  expect(await statuses()).toEqual(["held", "executed"]);
  await expectVerified(rig.gateway);
});

test("a deputy whose approval has dropped out of a sequence can give it again", async () => {
  const rig = await openDesk();
  const { cast, said } = rig;
  await rig.group("board");
  await Promise.all([rig.person("bo", "board"), rig.person("eva")]);
  await rig.publish(holding("treasury:1 > board:1"));
  orThrow(
    await cast.change({
      kind: "cover.set",
      absent: "bo",
      deputy: "eva",
      from: rig.clock.now,
      until: rig.clock.now + DAY_MS,
    }),
  );
  const held = await rig.bot.propose(dated(rig, "500.00 EUR", 14));
  expect([await said("cleo", held), await said("eva", held)]).toEqual(["held", "scheduled"]);
  orThrow(await cast.change({ kind: "person.suspend", id: "cleo" }));
  expect([await said("dev", held), await said("eva", held)]).toEqual(["held", "scheduled"]);
});

test("a near cut-off does not escalate an intent before its own approvers have had their time", async () => {
  const rig = await openDesk({ settings: { approvalSeconds: 30 * 86_400 } });
  await rig.group("board");
  await rig.person("bo", "board");
  orThrow(await rig.cast.change({ kind: "escalation.set", group: "board" }));
  const held = await rig.bot.propose(dated(rig, "500.00 EUR", 1));
  const batch = await proposeBatchAs(rig.gateway, rig.bot, [dated(rig, "501.00 EUR", 1)]);
  const whole = rig.gateway.peek().intents.get(held.id).deadline - rig.clock.now;
  const codes = async () => [
    (await rig.cast.vote("bo", held.id)).code,
    (await voteOnBatchAs(rig.cast, "bo", batch.id)).code,
  ];
  for (const share of [0.5, 0.24]) await rig.advance(Math.ceil(whole * share));
  expect(await codes()).toEqual(["not_eligible", "not_eligible"]);
  await rig.advance(Math.ceil(whole * 0.01));
  expect(await codes()).toEqual([undefined, undefined]);
});

test("a dated intent is released only on a name check and a screening made that day", async () => {
  const clear = { nameCheck: "match", screening: "clear" };
  const answers = { Acme: clear, Globex: clear };
  const checkPayee = async ({ name }) => answers[name.split(" ")[0]] ?? Promise.reject(new Error("down"));
  const bank = { deduplicates: true, execute: async () => ({ status: "executed" }), checkPayee };
  const rig = await openDesk({ connectors: { sandbox: bank } });
  const approved = await rig.bot.propose(dated(rig, "500.00 EUR", 2));
  const listed = await rig.bot.propose(dated(rig, "50.00 EUR", 2, "globex"));
  const statuses = () =>
    Promise.all([approved, listed].map(async ({ id }) => (await rig.settled(id)).status));
  await rig.said("cleo", approved);

  Object.assign(answers, { Acme: undefined, Globex: { ...clear, screening: "hit" } });
  await rig.advance(2 * DAY_MS);
  // A change sets off everything that is due, too.
  await rig.group("board");
  expect(await statuses()).toEqual(["scheduled", "held"]);
  answers.Acme = clear;
  await rig.advance(0);
  expect(await statuses()).toEqual(["executed", "held"]);
  await expectVerified(rig.gateway);
});

test("an approved intent that a freeze held up is screened again before it goes", async () => {
  let listed = "";
  const checkPayee = async ({ name }) => ({
    nameCheck: "match",
    screening: name === listed ? "hit" : "clear",
  });
  const bank = { deduplicates: true, execute: async () => ({ status: "executed" }), checkPayee };
  const rig = await openDesk({ connectors: { sandbox: bank } });
  const held = [await rig.bot.pay("500.00 EUR"), await rig.bot.pay("500.00 EUR", { payee: "globex" })];
  const scope = { of: "realm" };
  orThrow(await rig.cast.change({ kind: "freeze.set", scope }));
  for (const intent of held) await rig.said("cleo", intent);
  await rig.advance(DAY_MS);
  listed = "Globex Example B.V.";
  orThrow(await rig.cast.change({ kind: "freeze.lift", scope }));
  await rig.advance(0);
  expect((await rig.settled(held[0].id)).status).toBe("executed");
  expect(await rig.settled(held[1].id)).toMatchObject({
    status: "held",
    codes: ["unattended_limit", "screening_hit"],
  });
  await expectVerified(rig.gateway);
});
