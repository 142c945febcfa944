import { describe, expect, test } from "vitest";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases } from "../../testing/databases";
import { DAY_MS, openRig } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { effectsOfChange } from "../changes/effects";
import { previewParts } from "./preview-parts";
import { applying } from "./testing/applying";

const FILE = `groups:
  night: { signingLimits: any }
payees:
  acme: { groups: [suppliers] }
  globex:
  taxis: { name: Example Taxis, iban: DE89370400440532013000 }
agents:
  bot: { model: { family: test, version: "1" } }
grants:
  bot:
    payments.send:
      accounts: any
      payees: any
      countries: any
      limits: [{ each: 900.00 EUR }]
      unattended: [{ each: 50.00 EUR, windows: [{ seconds: 86400, total: 300.00 EUR }] }]
`;

async function open(options) {
  const rig = await openRig(options);
  return { ...rig, ...applying(rig) };
}

describeDatabases("applying a file", (dialect) => {
  test("changes nothing until a second admin signs, and then everything in one entry", async () => {
    const { gateway, draft, sign, read, cast, check, open: replica } = await open({ dialect });
    const { id } = (await draft(FILE)).draft;
    const signable = (await read(id)).draft;
    expect((await cast.signDraft("cleo", signable)).code).toBe("not_an_admin");
    expect(await sign("ada", id)).toMatchObject({ made: false });
    expect((await sign("ada", id)).code).toBe("second_person_needed");
    expect(await check(FILE)).toHaveLength(4);
    const { made, index } = await sign("ben", id);
    expect(made).toBe(true);
    const versions = await (await replica()).read((state) => state.versions);
    expect(["group night", "payee taxis", "agent bot"].map((one) => versions.get(one))).toEqual([
      index,
      index,
      index,
    ]);
    expect((await cast.signDraft("ada", signable)).code).toBe("stale_change");
    await expectVerified(gateway);
  });
});

describe("a drafted file", () => {
  test("is not drafted again while it waits, and keeps its first signature", async () => {
    const { gateway, draft, sign, advance } = await open();
    const { id } = (await draft(FILE)).draft;
    await sign("ada", id);
    await advance(DAY_MS);
    const { size } = gateway.peek();
    expect((await draft(FILE)).draft).toEqual({ id, wasPending: true });
    expect(gateway.peek().size).toBe(size);
    expect(await sign("ben", id)).toMatchObject({ made: true });
  });

  test("gives way to the next version, unless it is signed, and then the first to be made wins", async () => {
    const { gateway, draft, sign, signBoth, read } = await open();
    await draft(FILE);
    const second = (await draft(FILE.replace("Example Taxis", "Example Cabs"))).draft.id;
    expect([...gateway.peek().pending.keys()]).toEqual([second]);
    await sign("ada", second);
    await signBoth((await draft("escalationGroup: treasury")).draft.id);
    expect((await read(second)).pending.lapse).toBe("overtaken");
    expect((await sign("ben", second)).code).toBe("stale_change");
  });

  test("cannot undo what was changed between its signatures", async () => {
    const { gateway, draft, sign, cast, agent } = await open();
    const bot = await agent();
    const { id } = (await draft(FILE)).draft;
    await sign("ada", id);
    orThrow(await cast.change({ kind: "grant.revoke", grant: bot.grant }));
    expect((await sign("ben", id)).code).toBe("stale_change");
    expect(gateway.peek().groups.has("night")).toBe(false);
  });

  test("makes no part if a later one has become impossible", async () => {
    const { gateway, draft, sign, cast } = await open();
    const { id } = (await draft(FILE.replace("bot: {", "bot: { owner: cleo,"))).draft;
    await sign("ada", id);
    orThrow(await cast.change({ kind: "person.suspend", id: "cleo" }));
    expect(await sign("ben", id)).toMatchObject({ code: "person_suspended", field: "parts.2" });
    expect([gateway.peek().groups.has("night"), gateway.peek().payees.has("taxis")]).toEqual([false, false]);
  });

  test("shows what it cancels and the bound that it leaves, and does just that", async () => {
    const { gateway, draft, read, signBoth, cast, agent, settled, advance } = await open();
    const bot = await agent();
    const [within, beyond] = [await bot.pay("800.00 EUR"), await bot.pay("800.00 EUR", { payee: "globex" })];
    const { id } = (await draft(FILE.replace("  globex:\n", ""))).draft;
    const { pending, draft: signable } = await read(id);
    expect((await effectsOfChange(gateway, cast.caller("ada"), signable.text)).cancels.intents).toBe(1);
    const { before, after } = (await previewParts(gateway, cast.caller("ada"), pending.change)).realm;
    expect([before.day.amounts, after.day.amounts]).toEqual([["1000.00 EUR"], ["300.00 EUR"]]);
    await signBoth(id);
    await advance(1000);
    expect([(await settled(within.id)).status, (await settled(beyond.id)).status]).toEqual([
      "held",
      "cancelled",
    ]);
  });

  test("cannot leave rules that no longer fit, although it may change both together", async () => {
    const { apply, cast, gateway } = await open();
    const operation = (param) =>
      `operations:\n  fees.note: { connector: sandbox, params: { ${param}: { type: boolean } } }\n`;
    const rules = (param) =>
      `rules: '@id("a") permit (principal, action == Action::"fees.note", resource) when { context.params.${param} };'`;
    await apply(operation("early") + rules("early"));
    const [{ definition: former }] = gateway.peek().operations.get("fees.note");
    await expect(apply(operation("late"))).rejects.toThrow(/line 1: .*no longer be valid/);
    await apply(operation("late") + rules("late"));
    const parts = [{ kind: "operation.define", operation: former }];
    expect((await cast.change({ kind: "config.apply", asOf: 0, parts })).code).toBe("breaks_policy");
  });

  test("lifts no freeze and no suspension", async () => {
    const { gateway, apply, cast, agent } = await open();
    await agent();
    orThrow(await cast.change({ kind: "agent.suspend", id: "bot" }));
    orThrow(await cast.change({ kind: "freeze.set", scope: { of: "realm" } }));
    await apply(FILE.replace("bot: {", "bot: { name: Renamed,"));
    expect(gateway.peek().agents.get("bot")).toMatchObject({ name: "Renamed", suspended: true });
    expect(gateway.peek().freezes.has("realm")).toBe(true);
  });

  test("can carry no person's key, no act and no two changes to one thing", async () => {
    const { cast, gateway } = await open();
    const { profile } = gateway.peek().people.get("cleo");
    const group = { kind: "group.set", id: "night", name: "Night", signingLimits: "any" };
    for (const parts of [
      [{ kind: "person.enrol", id: "mal", profile, roles: ["admin"], groups: [], key: cast.keyOf("mal") }],
      [{ kind: "freeze.lift", scope: { of: "realm" } }],
      [group, { ...group, name: "Other" }],
    ])
      expect((await cast.change({ kind: "config.apply", asOf: 0, parts })).code).toBe("invalid_change");
  });
});

describe("drift", () => {
  test("is what was added or changed by hand in a section that the file has, and nothing else", async () => {
    const { apply, check, cast, agent, publish } = await open();
    await apply(FILE);
    await publish('@id("other") permit (principal, action, resource);');
    orThrow(await cast.change({ kind: "probation.end", agent: "bot", model: "test@2" }));
    expect(await check(FILE)).toEqual([]);
    await agent("stray");
    orThrow(await cast.change({ kind: "group.set", id: "night", name: "night", signingLimits: [] }));
    expect(await check(FILE)).toEqual([
      { kind: "group.set", target: "group night" },
      { kind: "grant.revoke", target: "grant of stray" },
    ]);
  });

  test("includes a grant without dates in its last 30 days", async () => {
    const { apply, check, advance } = await open();
    await apply(FILE);
    await advance(334 * DAY_MS);
    expect(await check(FILE)).toEqual([]);
    await advance(2 * DAY_MS);
    expect(await check(FILE)).toEqual([{ kind: "grant.renew", target: "grant of bot" }]);
  });
});

describe("one file for two realms", () => {
  const SHOP =
    "vars: { SECONDS: 5 }\nconnectors:\n  shop:\n    type: http\n    url: https://${vars.HOST}/api\n    timeoutSeconds: ${vars.SECONDS}\n";

  test("takes addresses from the environment, and from no other variable", async () => {
    const { gateway, apply } = await open();
    await apply(SHOP, { environment: { PROCURA_VAR_HOST: "staging.example" } });
    expect(gateway.peek().connectors.get("shop")).toMatchObject({
      url: "https://staging.example/api",
      timeoutSeconds: 5,
    });
    await apply(SHOP, { environment: { PROCURA_VAR_HOST: "shop.example", PROCURA_VAR_SECONDS: "30" } });
    expect(gateway.peek().connectors.get("shop")).toMatchObject({
      url: "https://shop.example/api",
      timeoutSeconds: 30,
    });
    await expect(apply(SHOP, { environment: { HOST: "x.example" } })).rejects.toThrow(
      /line 5: .*Set PROCURA_VAR_HOST/,
    );
    const emptied = { PROCURA_VAR_HOST: "shop.example", PROCURA_VAR_SECONDS: "" };
    await expect(apply(SHOP, { environment: emptied })).rejects.toThrow(/line 6: .*is set, but empty/);
  });
});

test("a mistake is told by its line and its fix", async () => {
  const { check } = await open();
  for (const [text, message] of [
    ["payee:\n  a:", "line 1: payee: This name is not known here. Did you mean `payees`?"],
    [
      "groups:\n  night:\n    name: x",
      "line 2: groups.night.signingLimits: This is missing. Use `any`, or give a list",
    ],
    ["settings:\n  approvalSeconds: soon", "line 2: settings.approvalSeconds: Give a number"],
    ["settings:\n  approverGroup: nobody", "line 2: settings.approverGroup: There is no group nobody"],
    ["connectors:\n  a:\n    type: ftp", "line 3: connectors.a.type: Use one of `executor`, `sandbox`"],
    [
      "connectors:\n  a: { type: http, url: ${vars.A} }",
      "line 2: inside { } or [ ], put a value with ${…} in quotes",
    ],
    ["payees:\n  a: { name: A }", "line 2: payees.a: Give its `iban`"],
    ["payees:\n  a:\n    name: 12", "line 3: payees.a.name: Put this in quotes"],
    ["payees:\n  a: {}\n  a: {}", "line 3: this name is given twice"],
    ["agents:\n  a:\n    key: { d: secret }", "line 3: agents.a.key: This is a private key"],
    ["agents:\n  a:\n    owner: nobody", "line 3: agents.a.owner: There is no person nobody"],
    ["agents: { a: }\ngrants:\n  a:\n    expires: 2027-02-30", "line 4: grants.a.expires: Give a day"],
    [
      "agents: { a: }\ngrants:\n  a:\n    parent: a",
      "line 4: grants.a.parent: This grant descends from itself",
    ],
    ["agents: { a: }\ngrants:\n  a:\n    expiry: 1", "line 4: grants.a.expiry: Give an operation"],
    ["grants:\n  a:", "line 2: grants.a: There is no such agent"],
    ["libraries:\n  a: |\n    export function f() {\n      class A {}\n    }", "line 4: libraries.a:"],
    ["people: &a\n  b: *a", "This holds itself"],
    ["# nothing\n", "line 1: The file is empty"],
    ["- a", "line 1: Give names with their values"],
  ])
    expect.soft((await check(text).catch((error) => error)).message ?? "", text).toContain(message);
});
