import type { Operation } from "../catalogue/operation";
import { money } from "../money/money";
import { refuse, type Refusal } from "../refusal";
import { hasKey, noSuchKey } from "./keys";
import type { LimitKind } from "./limits";
import type { Limit, Terms } from "./terms";

function faultOfLimit(limit: Limit, kind: LimitKind, operation: Operation): string | undefined {
  const amounts = [limit.each, ...limit.windows.map(({ total }) => total)].filter(
    (amount) => amount !== undefined,
  );
  if (!operation.exposure && (limit.currency || amounts.length > 0))
    return `${operation.name} is not priced: give counts only`;
  if (operation.exposure && !limit.currency)
    return `${operation.name} is priced: give this limit an amount, as in \`each: 500.00 EUR\`, or a \`currency\``;
  if (amounts.some((amount) => money(amount).currency !== limit.currency))
    return `Give every amount in ${limit.currency}`;
  const keys = limit.windows.flatMap(({ per }) => per ?? []);
  if (keys.length > 0 && operation.class === "read") return `${operation.name} only reads: leave out per`;
  const unknown = keys.find((per) => !hasKey(operation, per));
  if (unknown) return noSuchKey(operation, unknown);
  const bounded = limit.windows.some(
    ({ total, per }) => !per && (total !== undefined || limit.each !== undefined || !operation.exposure),
  );
  if (kind === "limits" || operation.class === "read" || bounded) return undefined;
  return keys.length > 0
    ? `A window per ${keys[0]} sets no bound on all of them together. Add one without per: a total, or a count with a cap for each action`
    : "An unattended limit needs a finite bound: a total, or a count with a cap for each action";
}

/** Refuses terms that make no sense over the catalogue, or whose unattended loss has no bound. */
export function checkTerms(
  terms: Terms,
  operationNamed: (name: string) => Operation | undefined,
): Refusal | undefined {
  const invalid = (field: string, message: string) =>
    refuse("invalid", "invalid_terms", message, `terms.${field}`);

  if (terms.expires <= terms.notBefore) return invalid("expires", "A grant must end after it starts");
  for (const [position, permission] of terms.permissions.entries()) {
    const field = `permissions.${position}`;
    const operation = operationNamed(permission.operation);
    if (!operation) return invalid(`${field}.operation`, `There is no operation ${permission.operation}`);
    if (terms.permissions.findIndex((other) => other.operation === operation.name) < position) {
      return invalid(`${field}.operation`, `${operation.name} is listed twice`);
    }
    for (const kind of ["limits", "unattended"] as const) {
      for (const [place, limit] of permission[kind].entries()) {
        const repeated = permission[kind].findIndex((other) => other.currency === limit.currency) < place;
        const fault = repeated ? "Give one limit for each currency" : faultOfLimit(limit, kind, operation);
        if (fault) return invalid(`${field}.${kind}.${place}`, fault);
      }
    }
  }
  return undefined;
}
