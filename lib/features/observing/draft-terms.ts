import type { Intent } from "../../../prisma/generated/sqlite/client";
import { DAY_SECONDS } from "../../kernel/calendar/day";
import type { Params } from "../../kernel/catalogue/param";
import type { LimitKind } from "../../kernel/grants/limits";
import { limitIn, permissionFor, type Permission, type Terms } from "../../kernel/grants/terms";
import { groupBy } from "../../kernel/group-by";
import { currentOperation } from "../../kernel/lookup";
import type { RealmState } from "../../kernel/state";
import { useOf } from "../grants/suggest-grant";
import { tighterPermission, type Use } from "../grants/suggestion";
import { reasonsIn } from "./summary";

const UNATTENDED_SHARE = 0.8;

const isForWantOfGrant = (code: string) => /^grant_|_not_granted$|^limit_exceeded$/.test(code);

/** No grant would help an action that a rule forbids, or whose payee is blocked or not in the register. */
function couldBeGranted(state: RealmState, row: Intent): boolean {
  if (row.payee !== null && state.payees.get(row.payee)?.blocked !== false) return false;
  return row.wouldBe !== "denied" || reasonsIn(row).every(({ code }) => isForWantOfGrant(code));
}

/** The smaller actions in each currency go unattended, and people see the rest. */
function withAttendance(uses: Use[]): Use[] {
  const caps = new Map<string, bigint>();
  for (const [currency, own] of groupBy(uses, (use) => use.currency ?? "")) {
    const amounts = own.map(({ minor }) => minor).sort((left, right) => Number(left - right));
    caps.set(currency, amounts[Math.ceil(amounts.length * UNATTENDED_SHARE) - 1]!);
  }
  return uses.map((use) => ({ ...use, unattended: use.minor <= caps.get(use.currency ?? "")! }));
}

function choicesIn(state: RealmState, operation: string, rows: Intent[]): Permission["choices"] {
  const { params } = currentOperation(state, operation)!.definition;
  const names = Object.keys(params).filter((name) => params[name]!.type === "choice");
  if (names.length === 0) return undefined;
  const given = rows.map((row) => JSON.parse(row.params) as Params);
  const valuesOf = (name: string) => [...new Set(given.flatMap((values) => values[name] ?? []))].map(String);
  return Object.fromEntries(names.map((name) => [name, valuesOf(name)]));
}

function fittedPermission(state: RealmState, operation: string, rows: Intent[], present: Terms): Permission {
  const uses = withAttendance(rows.map((row) => useOf(state, row))).map((use) => ({
    ...use,
    accounts: use.accounts.filter((id) => state.accounts.has(id)),
  }));
  const granted = permissionFor(present, operation);
  // A window per key is somebody's policy, and no guess at what the agent needs, so it stays.
  const daily = (kind: LimitKind) =>
    [...new Set(uses.map(({ currency }) => currency))].map((currency) => ({
      currency,
      windows: [
        { seconds: DAY_SECONDS, count: currency ? undefined : Number.MAX_SAFE_INTEGER },
        ...(limitIn(granted?.[kind] ?? [], currency)?.windows.filter(({ per }) => per) ?? []),
      ],
    }));
  const widest: Permission = {
    operation,
    requireRecord: granted?.requireRecord,
    accounts: "any",
    payees: "any",
    countries: "any",
    choices: choicesIn(state, operation, rows),
    limits: daily("limits"),
    unattended: daily("unattended"),
  };
  return tighterPermission(widest, uses);
}

/** `present`, with permissions that allow what the agent did and a quarter more. `rows` are oldest first. */
export function draftTerms(state: RealmState, rows: Intent[], present: Terms): Terms | undefined {
  const grantable = rows.filter((row) => couldBeGranted(state, row));
  const permissions = [...groupBy(grantable, ({ operation }) => operation)].map(([operation, own]) =>
    fittedPermission(state, operation, own, present),
  );
  return permissions.length > 0 ? { ...present, permissions } : undefined;
}
