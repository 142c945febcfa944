import { expect, test } from "vitest";
import { limit, openRig } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { applying } from "./testing/applying";

const FRIDAY_NOON = Date.parse("2027-03-26T11:00:00Z");

const fileFor = (tier) => `
timeZone: Europe/Berlin
rates: { base: EUR, USD: "0.92" }
attributes:
  agent: { tier: integer }
  payee: { kyc: [verified, pending] }
agents:
  bot:
    attributes: { tier: ${tier} }
    breaker: { seconds: 86400, denials: 3 }
payees:
  acme: { groups: [suppliers], attributes: { kyc: verified } }
  globex: { attributes: { kyc: pending } }
budgets:
  company:
    unattended: [{ seconds: 86400, total: 50000.00 EUR }]
    limits: [{ seconds: 604800, total: 20000.00 EUR, per: payee }]
rules: |
  @id("all") permit (principal, action, resource);
  @id("tier") forbid (principal, action, resource) when { principal.tier == 3 };
  @id("kyc") @hold("approvers:1") forbid (principal, action, resource)
  when { context has payee && context.payee.attributes.kyc != "verified" };
  @id("usual") @hold("approvers:1") forbid (principal, action, resource)
  when { context has payee && context.payee.median > 0 && context.amount > 3 * context.payee.median };
  @id("case") forbid (principal, action, resource)
  when { context.base > 1000000 && !(context.case.present && context.case.documents > 0) };
  @id("wait") @delay("2h") forbid (principal, action, resource) when { context.base > 500000 };
  @id("hours") @hold("approvers:1") forbid (principal, action, resource)
  when { context.time.hour < 8 || context.time.hour >= 18 || !context.time.businessDay };
`;

test("a risk officer's policies hold together from one realm file", async () => {
  const rig = await openRig({ start: FRIDAY_NOON });
  const limits = limit(50_000, { seconds: 86_400, total: 100_000 });
  const bot = await rig.agent("bot", rig.terms({ limits, unattended: limits }));
  const realm = applying(rig);
  async function pay(euros, payee = "acme") {
    const { status, reasons } = await bot.pay(`${euros}.00 EUR`, { payee });
    return [status, ...reasons.map(({ code }) => code)].join(" ");
  }

  await realm.apply(fileFor(2));
  expect(await pay(3000)).toBe("executed within_authority");
  expect(await pay(10, "globex")).toBe("held kyc");
  expect(await pay(6000)).toBe("scheduled wait");
  expect(await pay(9001)).toBe("held usual wait");
  expect(await pay(10_001)).toBe("denied case");
  expect(await pay(17_001)).toBe("denied limit_exceeded");
  rig.clock.now += 6 * 3_600_000;
  expect(await pay(10)).toBe("held hours");
  await realm.apply(fileFor(3));
  expect(await pay(10)).toBe("denied tier");
  expect(await pay(10)).toBe("denied agent_frozen");
  expect(await realm.check(await realm.written())).toEqual([]);
  await expectVerified(rig.gateway);
});
