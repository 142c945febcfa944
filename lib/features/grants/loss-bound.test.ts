import { expect, test } from "vitest";
import { agentBound, grantBound, realmBound, totalsByCurrency } from "./loss-bound";

const HOUR = 3_600_000;
const day = { from: 0, seconds: 86_400 };
const hourly = (total) => [{ currency: total.slice(-3), windows: [{ seconds: 3600, total }] }];
const terms = (total, { limits = hourly(total), unattended = hourly(total), ...rest } = {}) => ({
  label: "Test",
  notBefore: 0,
  expires: 1000 * HOUR,
  depth: 3,
  permissions: [{ operation: "payments.send", limits, unattended }],
  ...rest,
});
const held = (holder, total, ...children) => ({ holder, terms: terms(total), children });
const totals = (...chain) => totalsByCurrency(grantBound(chain)(day));

test("the period is cut to the time for which the whole chain is valid", () => {
  expect(totals(terms("10 EUR"))).toEqual({ EUR: "240.00" });
  expect(totals(terms("10 EUR", { expires: 3 * HOUR }), terms("10 EUR", { notBefore: HOUR }))).toEqual({
    EUR: "20.00",
  });
  expect(grantBound([terms("10 EUR")])({ ...day, from: 1000 * HOUR })).toEqual([]);
});

test("hard limits and every ancestor's limits bind too", () => {
  expect(totals(terms("10 EUR", { limits: hourly("1 EUR") }))).toEqual({ EUR: "24.00" });
  expect(totals(terms("2 EUR"), terms("10 EUR"))).toEqual({ EUR: "48.00" });
  expect(totals(terms("10 EUR", { unattended: [] }), terms("10 EUR"))).toEqual({});
});

test("an agent's grants add up, but not past the parent that they share", () => {
  const roots = [
    held(
      "treasury",
      "10 EUR",
      held("clerk", "6 EUR"),
      held("clerk", "6 EUR", held("clerk", "6 EUR")),
      held("intern", "1 EUR"),
    ),
    held("clerk", "1 EUR"),
    held("clerk", "5 USD"),
  ];
  expect(totalsByCurrency(agentBound(roots, "clerk")(day))).toEqual({ EUR: "264.00", USD: "120.00" });
  expect(totalsByCurrency(agentBound(roots, "intern")(day))).toEqual({ EUR: "24.00" });
  expect(agentBound(roots, "nobody")(day)).toEqual([]);
  expect(totalsByCurrency(realmBound(roots)(day))).toEqual({ EUR: "264.00", USD: "120.00" });
});

test("an operation that is not priced is counted, and adds to no total", () => {
  const counts = [{ windows: [{ seconds: 3600, count: 2 }] }];
  const lines = grantBound([terms("1 EUR", { limits: counts, unattended: counts })])(day);
  expect(lines).toEqual([{ operation: "payments.send", most: 48n }]);
  expect(totalsByCurrency(lines)).toEqual({});
});
