import type { LimitWindow, Terms } from "../../kernel/grants/terms";
import { CASE_ABOVE, DELAY_MS, EMBARGOED, type Bounds, type Rules } from "./model/acts";
import { eurosText } from "./realm";

// The model's bounds and rules, as the kernel takes them.

export const START = Date.UTC(2030, 0, 7, 8);
export const SEND = "payments.send";
export const STANDING_ORDER = "standingOrders.create";
export const CHARGE_REFUND = "charges.refund";
/** Those of the bank. */
export const OPERATIONS = [SEND, "payments.refund", "payments.repair", STANDING_ORDER];

export function termsOf(bounds: Bounds, label: string, depth: number): Terms {
  const limit = (each: number, ...windows: LimitWindow[]) => [
    { currency: "EUR", each: eurosText(each), windows },
  ];
  const daily = (total: number) => ({ seconds: 86_400, total: eurosText(total) });
  const limits = limit(bounds.each, daily(bounds.daily));
  const permissions: Terms["permissions"] = OPERATIONS.map((operation) => ({
    operation,
    accounts: "any" as const,
    payees: "any" as const,
    countries: bounds.countries,
    ...(operation === STANDING_ORDER && { choices: { every: "any" as const } }),
    limits,
    unattended: limit(bounds.unattendedEach, daily(bounds.unattendedDaily), {
      ...daily(bounds.unattendedDailyPerPayee),
      per: "payee",
    }),
  }));
  const unattended = limit(bounds.unattendedEach, daily(bounds.unattendedDaily));
  permissions.push({ operation: CHARGE_REFUND, limits, unattended });
  return { label, notBefore: START, expires: bounds.expires, depth, permissions };
}

const forbid = (id: string, obligation: string, condition: string, action = "action") =>
  `@id("${id}") ${obligation} forbid (principal, ${action}, resource) when { ${condition} };`;

const STRICT_RULES = [
  forbid("marked-agent", "", "principal.marked"),
  forbid("marked-payee", '@hold("approvers:1")', "context has payee && context.payee.attributes.marked"),
  forbid("marked-account", '@hold("approvers:1")', "context.account.attributes.marked"),
  forbid("case", "", `context.base > ${CASE_ABOVE * 100} && !context.case.present`),
  forbid(
    "hours",
    '@hold("approvers:1")',
    "context.time.hour < 8 || context.time.hour >= 18 || !context.time.businessDay",
  ),
];

export function policyOf(rules: Rules): string {
  const { twoAbove, reviewAbove, forbiddenAbove, delayAbove, timesUsual, isStrict } = rules;
  const isUnusual = `context.payee.median > 0 && context.amount > ${timesUsual} * context.payee.median`;
  // These name only the plain payment, and must hold for every other way to pay all the same.
  const above = (id: string, obligation: string, euros: number | undefined) =>
    euros === undefined
      ? []
      : forbid(id, obligation, `context.amount > ${euros * 100}`, `action == Action::"${SEND}"`);
  return [
    '@id("all") permit (principal, action, resource);',
    forbid("sanctions", "", 'context has payee && context.payee.screening == "hit"'),
    forbid("embargo", "", `context has payee && context.payee.country == "${EMBARGOED}"`),
    forbid("name", '@hold("approvers:1")', 'context has payee && context.payee.nameCheck == "no_match"'),
    forbid("disputed", "", "context.record.disputed", `action == Action::"${CHARGE_REFUND}"`),
    above("two", '@hold("treasury:2")', twoAbove),
    above("review", '@review("panel")', reviewAbove),
    above("never", "", forbiddenAbove),
    above("slow", `@delay("${DELAY_MS / 1000}s")`, delayAbove),
    timesUsual ? forbid("unusual", '@hold("approvers:1")', `context has payee && ${isUnusual}`) : [],
    isStrict ? STRICT_RULES : [],
  ]
    .flat()
    .join("\n");
}
