import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { createApi } from "../../doors/api/api";
import { openDependencies } from "../../engine/data-folder";
import { orThrow } from "../../kernel/refusal";
import { Agent } from "../../sdk/agent";
import { ROOT } from "../../sdk/testing/programs";
import { codesOf, serveLocally } from "../../sdk/testing/served";
import { temporaryFolder } from "../../testing/databases";
import { openRig } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { openDev } from "./open-dev";
import { readConfig } from "../../features/config/read-config";

const EXAMPLE = readFileSync(join(ROOT, "examples/procura.yaml"), "utf8");

async function devFolder(folder = temporaryFolder()) {
  const dependencies = await openDependencies(folder, "");
  let running;
  onTestFinished(async () => {
    await running?.gateway.close();
    await dependencies.store.close();
  });
  return {
    folder,
    async start(text) {
      await running?.gateway.close();
      running = undefined;
      writeFileSync(join(folder, "procura.yaml"), text);
      running = await openDev(dependencies, folder, readConfig(join(folder, "procura.yaml")));
      running.announce(await serveLocally(createApi([running.gateway], dependencies.log, Infinity).handle));
      return { ...running, agent: (id) => Agent.fromFile(join(folder, `agents/${id}.json`)) };
    },
  };
}

const pay = (amount, reference, payee = "corner-shop") => ({
  operation: "payments.send",
  params: { from: "petty-cash", payee, amount, reference },
});

describe("procura dev", () => {
  test("signs nothing when the file is the same, even as another system saves it", async () => {
    const { start } = await devFolder();
    const versions = new Map((await start(EXAMPLE)).gateway.peek().versions);
    const { gateway } = await start(`\uFEFF${EXAMPLE.replaceAll("\n", "\r\n")}`);
    expect(gateway.peek().versions).toEqual(versions);
    expect(gateway.peek().grants.size).toBe(2);
  });

  test("follows edits, and keeps held intents, keys and history", async () => {
    const { start, folder } = await devFolder();
    const first = await start(EXAMPLE);
    const held = await (await first.agent("petty-cash")).propose(pay("200.00 EUR", "A"));
    const supportGrant = JSON.parse(readFileSync(join(folder, "agents/support.json"), "utf8")).grant;

    const edited = EXAMPLE.replace("each: 100.00 EUR", "each: 300.00 EUR")
      .replace(/  support: .*\n/, "")
      .replace(/  support:\n(    .*\n)+/, "")
      .replace("payees:\n", "payees:\n  taxis: { groups: [sundries] }\n");
    const second = await start(edited);
    const agent = await second.agent("petty-cash");
    orThrow(await second.desk.cast.vote("eva", held.id));
    expect((await agent.wait(held.id)).status).toBe("executed");
    expect((await agent.propose(pay("250.00 EUR", "B", "taxis"))).status).toBe("executed");
    expect(second.gateway.peek().grants.get(supportGrant).revokedAt).toBeDefined();
    expect(existsSync(join(folder, "agents/support.json"))).toBe(false);

    const third = await start(EXAMPLE);
    const denied = await (await third.agent("petty-cash")).propose(pay("1.00 EUR", "C", "taxis"));
    expect([denied.status, codesOf(denied)[0]]).toEqual(["denied", expect.stringMatching(/^payee_/)]);
    expect(await (await third.agent("support")).grant()).toBeDefined();
    await expectVerified(third.gateway);
  });

  test("lets a parameter and the rule that reads it be renamed together", async () => {
    const { start } = await devFolder();
    const reading = EXAMPLE.replace("> 30000", '> 30000 && context.params.cause == "late"');
    await start(reading);
    const { gateway } = await start(reading.replaceAll(/\bcause\b/g, "why"));
    expect(gateway.peek().policy.text).toContain("params.why");
  });

  test("takes a read with no amount and no limit", async () => {
    const { start } = await devFolder();
    const { agent } = await start(
      "operations:\n  rates.get: { class: read, connector: sandbox }\nagents:\n  bot:\ngrants:\n  bot:\n    rates.get: { limits: [{}], unattended: [{}] }\n",
    );
    expect((await (await agent("bot")).propose({ operation: "rates.get", params: {} })).status).toBe(
      "executed",
    );
  });

  test("names the line of each kind of mistake", async () => {
    const { start } = await devFolder();
    const mistakes = [
      ["timeoutSeconds: 10", "timeoutSecond: 10", "Did you mean `timeoutSeconds`?"],
      ["    connector: shop", "    conector: shop", "Did you mean `connector`?"],
      ["    connector: shop", "    connector: shoop", "There is no connector shoop"],
      ["http://127.0.0.1:4100/api", "http://shop.example", "Use https"],
      ["    # headers:\n    #", "    headers:\n     ", "PROCURA_SECRET_SHOP_KEY"],
      ["  orders.refund:\n    title", "  refund:\n    title", "two words joined by a dot"],
      ["{ type: money }", "{ type: cash }", "`money`"],
      ["${params.amount.minor}", "${params.amount.cents}", "params.amount.minor"],
      ["[404, 422]", "[404, 500]", "does not show that nothing happened"],
      ["each: 25.00 EUR", "each: 25,00 EUR", "plain decimal"],
      [
        "- each: 25.00 EUR\n          windows: [{ seconds: 86400, total: 200.00 EUR }]",
        "- each: 25.00 EUR",
        "finite bound",
      ],
      ["    payments.send:", "    payments.sand:", "There is no operation"],
      ["    payments.send:\n      accounts: [petty-cash]", "    payments.send:", "Give `accounts`"],
      ["countries: any", "countries: all", "Use `any`, or give a list"],
      ["name: Example Corner Shop,", "iban: DE89370400440532013001,", "check digits"],
      ["context.inEuros > 30000", "context.amont > 30000", "amont"],
      ["    depth: 1", "\tdepth: 1", "indented with a tab"],
    ];
    for (const [right, wrong, message] of mistakes) {
      const line = EXAMPLE.slice(0, EXAMPLE.indexOf(right)).split("\n").length;
      const error = await start(EXAMPLE.replace(right, () => wrong)).catch((thrown) => thrown);
      expect.soft(error.message, wrong).toMatch(new RegExp(`procura.yaml: .*line ${line}\\b`));
      expect.soft(error.message, wrong).toContain(message);
    }
    await expectVerified((await start(EXAMPLE)).gateway);
  });

  test("leaves alone a realm that it did not make", async () => {
    const { start } = await devFolder((await openRig()).folder);
    await expect(start(EXAMPLE)).rejects.toThrow("did not make");
  });
});
