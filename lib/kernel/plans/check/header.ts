import { limitIn } from "../../grants/terms";
import { formatMoney, MAX_MINOR, money, parseMoney, type Money } from "../../money/money";
import { isRefusal } from "../../refusal";
import type { Bound } from "../language/bound";
import type { Declaration, LoweredPlan } from "../language/form";
import { MAX_CROSSINGS, MAX_DECLARED, MAX_INPUTS } from "../language/limits";
import { SECTIONS, type Provision } from "../language/surface";
import { fits, NULL } from "../language/types";
import type { Checker } from "./checker";

/** Declared ⊆ granted. */
export function checkHeader(checker: Checker, plan: LoweredPlan): void {
  if (plan.declared.length > MAX_DECLARED || plan.inputs.length > MAX_INPUTS)
    checker.giveUp("entries", plan.main.at);
  for (const [name, type] of plan.inputs) checker.inputs.set(name, { type, at: plan.main.at });

  for (const declaration of plan.declared) {
    const { at, operation: key } = declaration;
    const provision = checker.surface.provisions.get(key);
    if (!provision) checker.ungranted(at);
    else if (provision === "unbound") checker.refuse("binding", at);
    else if (checker.declared.has(key)) checker.refuse("duplicate", at);
    else {
      const { operation } = provision;
      const isPlaced = declaration.section === SECTIONS[operation.class];
      if (!isPlaced) checker.refuse("section", at, [headerLine(provision)]);
      checker.declared.set(key, {
        index: checker.declared.size,
        provision,
        bound: isPlaced && operation.class !== "read" ? boundOf(checker, declaration, provision) : undefined,
        inverse: operation.inverse ? inverseOf(checker, declaration, provision) : undefined,
      });
    }
  }
  checker.none = Array.from(checker.declared, () => 0);
}

export function headerLine({ operation }: Provision): string {
  if (operation.class === "read") return `needs: ["${operation.name}"]`;
  return `${SECTIONS[operation.class]}: { "${operation.name}": { calls${operation.exposure ? ", each" : ""} } }`;
}

function positive({ surface }: Checker, text: string | undefined): Money | undefined {
  const amount = parseMoney(text ?? "", surface.rules);
  return isRefusal(amount) || amount.minor === 0n ? undefined : amount;
}

function boundOf(checker: Checker, declaration: Declaration, provision: Provision): Bound | undefined {
  const { at, calls } = declaration;
  if (calls !== undefined && calls > MAX_CROSSINGS) return void checker.refuse("crossings", at);
  if (!provision.operation.exposure) {
    if (calls === undefined || declaration.each || declaration.total)
      return void checker.refuse("unpriced", at);
    checkLimits(checker, declaration, provision, calls);
    return { calls };
  }

  const each = positive(checker, declaration.each);
  if (calls === undefined || !each) return void checker.refuse("priced", at);
  const most = each.minor * BigInt(calls);
  const cap =
    declaration.total === undefined ? { ...each, minor: most } : positive(checker, declaration.total);
  if (cap?.currency !== each.currency) return void checker.refuse("priced", at);
  const total = { ...each, minor: cap.minor < most ? cap.minor : most };
  if (total.minor > MAX_MINOR) return void checker.refuse("priced", at);
  checkLimits(checker, declaration, provision, calls, { each, total });
  return { calls, each: formatMoney(each), total: formatMoney(total) };
}

/** Sliding windows and those per key are left to each intent, since a plan may wait for days, and use many keys. */
function checkLimits(
  checker: Checker,
  { at }: Declaration,
  { permissions }: Provision,
  calls: number,
  amounts?: { each: Money; total: Money },
): void {
  const exceeds = (amount: Money | undefined, cap: string | undefined) =>
    amount !== undefined && cap !== undefined && amount.minor > money(cap).minor;

  for (const { limits } of permissions.toReversed()) {
    const limit = limitIn(limits, amounts?.each.currency);
    if (!limit)
      return void checker.refuse(
        "currency",
        at,
        limits.flatMap(({ currency }) => currency ?? []),
      );
    if (exceeds(amounts?.each, limit.each)) checker.refuse("grant", at, [`each: "${limit.each}"`]);
    for (const { seconds, count = Infinity, total, per } of limit.windows) {
      if (seconds !== undefined || per !== undefined) continue;
      if (calls > count) checker.refuse("grant", at, [`calls: ${count}`]);
      if (exceeds(amounts?.total, total)) checker.refuse("grant", at, [`total: "${total}"`]);
    }
  }
}

/**
 * An effect is undone by calling its inverse with the effect's own arguments of the same names. The inverse
 * runs under the effect's bound, so if it is priced, it must be by the same arguments.
 */
function inverseOf(checker: Checker, { at }: Declaration, effect: Provision): Provision | undefined {
  const inverse = checker.surface.provisions.get(effect.operation.inverse!);
  if (inverse && inverse !== "unbound" && inverse.operation.class !== "read") {
    const [price, ownPrice] = [inverse.operation.exposure, effect.operation.exposure];
    const isPricedAlike = !price || (price.amount === ownPrice?.amount && price.times === ownPrice.times);
    const hasArguments = Object.entries(inverse.service.params).every(([name, type]) =>
      fits(effect.service.params[name] ?? NULL, type),
    );
    if (isPricedAlike && hasArguments) return inverse;
  }
  return void checker.refuse("inverse", at);
}
