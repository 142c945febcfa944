import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { STARTER_POLICY } from "../../features/policy/starter";
import { operations, payment } from "../../kernel/policy/testing/requests";
import { policyEngineFrom } from "./browser";
import { nodePolicyEngine } from "./node";

test("the browser's engine answers as the server's does, before and after an exception", async () => {
  const engines = [
    nodePolicyEngine(),
    await policyEngineFrom(readFileSync("node_modules/@cedar-policy/cedar-wasm/web/cedar_wasm_bg.wasm")),
  ];
  const [server, browser] = engines.map((engine) => [
    engine.validate(
      `${STARTER_POLICY}@id("é") forbid (principal, action, resource) when { context.rsk > 1 };`,
      operations,
    ),
    ...[payment(), payment("1.00 EUR", { origins: ["\ud800"] }), payment("1.00 EUR", { risk: 90 })].map(
      (request) => engine.compile(STARTER_POLICY).evaluate(request),
    ),
  ]);
  expect(browser).toEqual(server);
  expect(browser).toMatchObject([
    { length: 2 },
    { effect: "allow" },
    { code: "policy_error" },
    { obligations: [{ rule: "high-risk" }] },
  ]);
});
