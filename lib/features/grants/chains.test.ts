import { expect, test } from "vitest";
import { GRANT_TYPE } from "../../kernel/grants/delegate-grant";
import { orThrow } from "../../kernel/refusal";
import { DAY_MS, limit, openRig } from "../../testing/rig";
import { authenticateAgent } from "../intents/agent-request";
import { delegateGrant } from "./delegate-grant";

const daily = (each, total) => ({
  limits: limit(each, { seconds: 86_400, total }),
  unattended: limit(each, { seconds: 86_400, total }),
});
const codeOf = (answer) => `${answer.status} ${answer.reasons[0].code}`;

async function subAgentOf(rig, holder, terms) {
  const signer = rig.keys(`sub ${terms.label}`);
  const signed = holder.sign(GRANT_TYPE, {
    parent: holder.grant,
    subAgent: { name: "Sub", key: signer.publicKey },
    terms,
  });
  const made = await delegateGrant(orThrow(authenticateAgent([rig.gateway], signed, GRANT_TYPE)));
  return made.refused ? made : rig.drive({ agent: made.agent, grant: made.id, signer, model: holder.model });
}

test("siblings share their parent's limit, even when they spend at once", async () => {
  const rig = await openRig();
  const parent = await rig.agent("parent", rig.terms(daily(1000, 1000)));
  const siblings = [];
  for (const id of ["left", "right"])
    siblings.push(await rig.agent(id, rig.terms(daily(600, 600), { depth: 0 }), parent.grant));
  const answers = await Promise.all(siblings.map((sibling) => sibling.pay("600.00 EUR")));
  expect(answers.map(codeOf).sort()).toEqual(["denied limit_exceeded", "executed within_authority"]);
  expect(codeOf(await parent.pay("400.01 EUR"))).toBe("denied limit_exceeded");
  expect(codeOf(await parent.pay("400.00 EUR"))).toBe("executed within_authority");
});

test("a window frees up exactly one window after the spend", async () => {
  const rig = await openRig();
  const bot = await rig.agent("bot", rig.terms(daily(100, 100)));
  await bot.pay("100.00 EUR");
  await rig.advance(DAY_MS - 1);
  expect((await bot.pay("0.01 EUR")).status).toBe("denied");
  await rig.advance(1);
  expect((await bot.pay("100.00 EUR")).status).toBe("executed");
});

test("insufficient funds fail, move nothing and give the limit back", async () => {
  const rig = await openRig();
  const bot = await rig.agent("bot", rig.terms(daily(1_500_000, 1_500_000)));
  expect(codeOf(await bot.pay("1000000.01 EUR"))).toBe("failed insufficient_funds");
  expect((await bot.pay("1000000.00 EUR")).status).toBe("executed");
  expect(await rig.balance()).toBe(0n);
  const accounts = await rig.gateway.store.db.sandboxAccount.findMany();
  expect(accounts.reduce((sum, { balanceMinor }) => sum + BigInt(balanceMinor), 0n)).toBe(0n);
});

test.each([
  ["an empty payee list", { payees: [] }, "payee_not_granted"],
  ["no payees at all", { payees: undefined }, "payee_not_granted"],
  ["no accounts", { accounts: undefined }, "account_not_granted"],
  ["no countries", { countries: undefined }, "country_not_granted"],
  ["no limits", { limits: [] }, "currency_not_granted"],
])("a child with %s allows nothing", async (_name, permission, code) => {
  const rig = await openRig();
  const parent = await rig.agent("parent");
  const child = await rig.agent("child", rig.terms(permission, { depth: 0 }), parent.grant);
  expect(codeOf(await child.pay("1.00 EUR"))).toBe(`denied ${code}`);
});

test("a child that is wider than its parent is refused, naming the dimension", async () => {
  const rig = await openRig();
  const scope = { accounts: ["main"], payees: [], payeeGroups: ["suppliers"], countries: ["DE"] };
  const parent = await rig.agent("parent", rig.terms(scope));
  const wider = [
    [{ accounts: "any" }, {}, "accounts"],
    [{ payees: ["globex"] }, {}, "payees"],
    [{ payeeGroups: ["others"] }, {}, "payeeGroups"],
    [{ countries: ["DE", "NL"] }, {}, "countries"],
    [{ limits: limit(10_001) }, {}, "limits each"],
    [{ limits: [{ currency: "EUR", windows: [] }] }, {}, "limits each"],
    [{ limits: [{ currency: "USD", windows: [] }] }, {}, "limits currency"],
    [{ unattended: limit(100, { seconds: 3600, total: 1000 }) }, {}, "unattended windows"],
    [{ operation: "transfers.internal" }, {}, "operation"],
    [{}, { depth: 3 }, "depth"],
    [{}, { expires: rig.clock.now + 31 * DAY_MS }, "expires"],
    [{}, { notBefore: 0 }, "notBefore"],
  ];
  for (const [permission, more, dimension] of wider) {
    const refusal = await subAgentOf(
      rig,
      parent,
      rig.terms({ ...scope, ...permission }, { depth: 0, ...more }),
    );
    expect(refusal).toMatchObject({
      code: "wider_than_parent",
      message: expect.stringContaining(`in ${dimension}`),
    });
  }
  const narrower = await subAgentOf(
    rig,
    parent,
    rig.terms({ ...scope, payees: ["acme"], payeeGroups: [] }, { depth: 0 }),
  );
  expect((await narrower.pay("1.00 EUR")).status).toBe("executed");
});

test("revoking a root stops its grandchild and cancels what it had held", async () => {
  const rig = await openRig();
  const root = await rig.agent("root");
  const child = await rig.agent("child", rig.terms({}, { depth: 1 }), root.grant);
  const grandchild = await subAgentOf(rig, child, rig.terms({}, { depth: 0 }));
  const held = await grandchild.pay("500.00 EUR");
  orThrow(await rig.cast.change({ kind: "grant.revoke", grant: root.grant }, [], ["ben"]));
  expect(await rig.settled(held.id)).toMatchObject({ status: "cancelled", codes: ["grant_revoked"] });
  expect(codeOf(await grandchild.pay("1.00 EUR"))).toBe("denied grant_revoked");
});

test("a sub-agent shares its agent's suspension, and ends with the key that made it", async () => {
  const rig = await openRig();
  const bot = await rig.agent();
  const sub = await subAgentOf(rig, bot, rig.terms({}, { depth: 0 }));
  orThrow(await rig.cast.change({ kind: "agent.suspend", id: "bot" }));
  expect(codeOf(await sub.pay("1.00 EUR"))).toBe("denied agent_suspended");
  orThrow(await rig.cast.change({ kind: "agent.reinstate", id: "bot" }));
  expect((await sub.pay("1.00 EUR")).status).toBe("executed");
  orThrow(
    await rig.cast.change({
      kind: "agent.update",
      id: "bot",
      name: "bot",
      owner: "ada",
      key: rig.keys("new").publicKey,
      models: [],
    }),
  );
  expect(codeOf(await sub.pay("1.00 EUR"))).toBe("denied grant_revoked");
  expect((await bot.pay("1.00 EUR")).code).toBe("bad_signature");
});

test("another agent's grant confers nothing", async () => {
  const rig = await openRig();
  const [bot, other] = [await rig.agent("bot"), await rig.agent("other")];
  expect(codeOf(await bot.pay("1.00 EUR", { grant: other.grant }))).toBe("denied grant_unknown");
  expect(await subAgentOf(rig, { ...bot, grant: other.grant }, rig.terms({}, { depth: 0 }))).toMatchObject({
    code: "not_found",
  });
});

test("a token never outlives its chain", async () => {
  const rig = await openRig();
  const expires = rig.clock.now + 10_500;
  const bot = await rig.agent("bot", rig.terms({}, { expires }));
  const tokens = [];
  rig.gateway.onCommit((logged) => tokens.push(...logged.flatMap(({ entry }) => entry.outcome.token ?? [])));
  await bot.pay("1.00 EUR");
  expect(tokens).toMatchObject([{ exp: Math.floor(expires / 1000) }]);
  await rig.advance(10_500);
  expect(codeOf(await bot.pay("1.00 EUR"))).toBe("denied grant_expired");
});

test("a rule that overflows denies, although a permit matches", async () => {
  const rig = await openRig();
  const bot = await rig.agent();
  await rig.publish(`@id("all") permit (principal, action, resource);
    @id("huge") forbid (principal, action, resource) when { context.amount * 9007199254740991 < 0 };`);
  const answer = await bot.pay("100.00 EUR");
  expect(answer).toMatchObject({ status: "denied", reasons: [{ code: "policy_error", rule: "huge" }] });
});

test("a chain of 16 links pays, and there can be no 17th", async () => {
  const rig = await openRig();
  const tooDeep = { kind: "grant.issue", agent: "bot", terms: rig.terms({}, { depth: 16 }) };
  const bot = await rig.agent("bot", rig.terms({}, { depth: 15 }));
  expect(await rig.cast.change(tooDeep)).toMatchObject({ message: expect.stringContaining("16 links") });
  let parent = bot.grant;
  for (let depth = 14; depth >= 0; depth--)
    parent = (await rig.cast.change({ ...tooDeep, parent, terms: rig.terms({}, { depth }) })).id;
  expect(await bot.pay("1.00 EUR", { grant: parent })).toMatchObject({ status: "executed" });
  const further = await rig.cast.change({ ...tooDeep, parent, terms: rig.terms({}, { depth: 0 }) });
  expect(further).toMatchObject({ code: "wider_than_parent", field: "terms.depth" });
});

test("an agent has no more live sub-agents than the realm allows, and an expired one makes room", async () => {
  const rig = await openRig({ settings: { maxSubAgentsPerAgent: 1 } });
  const bot = await rig.agent();
  const sub = (label) =>
    subAgentOf(rig, bot, rig.terms({}, { label, depth: 0, expires: rig.clock.now + 1000 }));
  orThrow(await sub("first"));
  expect(await sub("second")).toMatchObject({ code: "too_many_sub_agents" });
  await rig.advance(1000);
  expect((await (await sub("third")).pay("1.00 EUR")).status).toBe("executed");
});
