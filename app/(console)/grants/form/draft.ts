import { ungrouped } from "@/lib/formats/typed-money";
import type { Allowed, Limit, LimitWindow, Permission, Terms } from "@/lib/kernel/grants/terms";
import { displayMoney } from "@/lib/kernel/money/display";

/** Limits hold what was typed, so that nothing is rewritten under the cursor or lost when it is wrong. */
export interface WindowDraft {
  seconds: number | undefined;
  count: string;
  total: string;
  per?: string | undefined;
}

export interface LimitDraft {
  currency: string | undefined;
  each: string;
  windows: WindowDraft[];
}

export type PermissionDraft = Omit<Permission, "limits" | "unattended"> & {
  limits: LimitDraft[];
  unattended: LimitDraft[];
};

export type TermsDraft = Omit<Terms, "permissions"> & { permissions: PermissionDraft[] };

const figureOf = (amount = "") => displayMoney(amount).split(" ")[0]!;

export const windowDraft = ({ seconds, count, total, per }: LimitWindow): WindowDraft => ({
  seconds,
  count: `${count ?? ""}`,
  total: figureOf(total),
  per,
});

function limitDraft({ currency, each, windows }: Limit): LimitDraft {
  return { currency, each: figureOf(each), windows: windows.map(windowDraft) };
}

export function permissionDraft(permission: Permission): PermissionDraft {
  return {
    ...permission,
    limits: permission.limits.map(limitDraft),
    unattended: permission.unattended.map(limitDraft),
  };
}

export function termsDraft(terms: Terms): TermsDraft {
  return { ...terms, permissions: terms.permissions.map(permissionDraft) };
}

export const typedAmount = (typed: string, currency: string | undefined) =>
  typed.trim() ? `${ungrouped(typed.replace(currency!, ""), currency)} ${currency}` : undefined;

const typedCount = (typed: string) =>
  /^\d+$/.test(ungrouped(typed)) ? Number(ungrouped(typed)) : typed.trim() || undefined;

export const typedWindows = (windows: WindowDraft[], currency: string | undefined) =>
  windows.map(({ count, total, ...rest }) => ({
    ...rest,
    count: typedCount(count),
    total: typedAmount(total, currency),
  }));

function typedLimit({ currency, each, windows }: LimitDraft) {
  return { currency, each: typedAmount(each, currency), windows: typedWindows(windows, currency) };
}

/** The draft in the shape of terms. It has not been validated. */
export function typedTerms(draft: TermsDraft): object {
  return {
    ...draft,
    label: draft.label.trim(),
    permissions: draft.permissions.map((permission) => ({
      ...permission,
      limits: permission.limits.map(typedLimit),
      unattended: permission.unattended.map(typedLimit),
    })),
  };
}

export function toggled(list: Allowed, value: string): string[] {
  const chosen = Array.isArray(list) ? list : [];
  return chosen.includes(value) ? chosen.filter((other) => other !== value) : [...chosen, value];
}
