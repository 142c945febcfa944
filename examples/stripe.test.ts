import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { openDev } from "../lib/demo/dev/open-dev";
import { createApi } from "../lib/doors/api/api";
import { openDependencies } from "../lib/engine/data-folder";
import { readConfig } from "../lib/features/config/read-config";
import { Agent } from "../lib/sdk/agent";
import { ROOT } from "../lib/sdk/testing/programs";
import { codesOf, serveLocally } from "../lib/sdk/testing/served";
import { temporaryFolder } from "../lib/testing/databases";
import { expectVerified } from "../lib/testing/verified";
import { mockStripe } from "./testing/stripe-mock";

const KEY = "sk_test_only";

async function stripeRealm() {
  vi.stubEnv("PROCURA_SECRET_STRIPE", KEY);
  onTestFinished(() => void vi.unstubAllEnvs());
  const [stripe, folder] = [await mockStripe(KEY), temporaryFolder()];
  const text = readFileSync(join(ROOT, "examples/stripe.yaml"), "utf8").replace(
    "https://api.stripe.com",
    stripe.url,
  );
  expect(text).not.toContain("https://");
  writeFileSync(join(folder, "stripe.yaml"), text);
  const dependencies = await openDependencies(folder, "");
  const { gateway, announce } = await openDev(dependencies, folder, readConfig(join(folder, "stripe.yaml")));
  onTestFinished(() => gateway.close().then(() => dependencies.store.close()));
  announce(await serveLocally(createApi([gateway], dependencies.log, Infinity).handle));
  const agent = new Agent(JSON.parse(readFileSync(join(folder, "agents/support.json"), "utf8")));
  return {
    stripe,
    gateway,
    agent,
    refund: (charge, amount) =>
      agent.propose({
        operation: "charges.refund",
        params: { charge, amount, reason: "requested_by_customer" },
      }),
    credit: (customer, amount, ticket) =>
      agent.propose({ operation: "customers.credit", params: { customer, amount, ticket } }),
  };
}

test("refunds and credits stay within the charge and the customer's limit", async () => {
  const { stripe, agent, refund, credit } = await stripeRealm();
  stripe.charge("ch_a", 20_000, "cus_1");
  stripe.charge("ch_b", 20_000, "cus_1");
  stripe.charge("ch_c", 20_000, "cus_2");
  stripe.charge("ch_guest", 5000, null);
  stripe.charge("ch_disputed", 5000, "cus_2", { disputed: true });
  async function outcomeOf(proposed) {
    let intent = await proposed;
    if (["authorized", "executing"].includes(intent.status)) intent = await agent.wait(intent.id);
    return `${intent.status} ${codesOf(intent)}`;
  }

  expect(await outcomeOf(refund("ch_a", "150.00 USD"))).toBe("executed within_authority");
  expect(await outcomeOf(refund("ch_a", "50.01 USD"))).toBe("denied record_exceeded");
  expect(await outcomeOf(refund("ch_b", "120.00 USD"))).toBe("executed within_authority");
  expect(await outcomeOf(credit("cus_1", "30.01 USD", "T-1"))).toBe("held unattended_limit");
  expect(await outcomeOf(credit("cus_1", "30.00 USD", "T-2"))).toBe("executed within_authority");
  expect(await outcomeOf(refund("ch_c", "200.00 USD"))).toBe("executed within_authority");
  expect(await outcomeOf(refund("ch_guest", "5.00 USD"))).toBe("executed within_authority");
  expect(await outcomeOf(refund("ch_guest", "5.00 USD"))).toBe("held duplicate");
  expect(await outcomeOf(refund("ch_disputed", "5.00 USD"))).toBe("denied disputed");
  // A refund names no currency, so Stripe would take these cents for yen.
  stripe.charge("ch_yen", 50_000, "cus_3", { currency: "jpy" });
  expect(await outcomeOf(refund("ch_yen", "5.00 USD"))).toMatch(/^denied record_/);
  expect(await outcomeOf(refund("ch_none", "5.00 USD"))).toBe("denied record_unknown");
  expect(await outcomeOf(credit("cus_none", "5.00 USD", "T-3"))).toBe("denied record_unknown");
  // Somebody has refunded the rest in Stripe's dashboard.
  stripe.refunds.push({ id: "re_other", charge: "ch_guest", amount: 4500, status: "succeeded" });
  expect(await outcomeOf(refund("ch_guest", "6.00 USD"))).toBe("failed http_400");

  expect(stripe.refunds.map(({ amount }) => amount)).toEqual([15_000, 12_000, 20_000, 500, 4500]);
  expect(stripe.credits).toMatchObject([{ customer: "cus_1", amount: -3000, currency: "usd" }]);
});

test("throttled, lost and pending refunds and a lost credit each end as Stripe has them, made once", async () => {
  const { stripe, gateway, agent, refund, credit } = await stripeRealm();
  const posts = () => stripe.requests.filter(({ method }) => method === "POST").length;
  const proposed = [];
  for (const [number, fault] of ["lose", "pend", "pend", "lose", "throttle"].entries()) {
    stripe.charge(`ch_${number}`, 5000, `cus_${number}`);
    stripe.faults.push(fault);
    proposed.push(number === 3 ? credit("cus_3", "10.00 USD", "T-1") : refund(`ch_${number}`, "10.00 USD"));
    await vi.waitUntil(() => posts() > number, { timeout: 30_000, interval: 5 });
  }
  Object.assign(stripe.refunds[1], { status: "succeeded" });
  Object.assign(stripe.refunds[2], { status: "failed" });

  const intents = await Promise.all(proposed.map(async (intent) => agent.wait((await intent).id)));
  expect(intents.map(({ status, settlement, result }) => [status, settlement, result.id])).toEqual([
    ["executed", undefined, "re_1"],
    ["executed", "accepted", "re_2"],
    ["failed", "rejected", "re_3"],
    ["executed", undefined, "cbtxn_1"],
    ["executed", undefined, "re_4"],
  ]);
  expect([posts(), stripe.refunds.length, stripe.credits.length]).toEqual([6, 4, 1]);
  await expectVerified(gateway);
});
