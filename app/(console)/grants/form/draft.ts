import { ungrouped } from "@/lib/formats/typed-money";
import type { Allowed, Limit, Permission, Terms } from "@/lib/kernel/grants/terms";
import { displayMoney } from "@/lib/kernel/money/display";

/** Limits hold what was typed, so that nothing is rewritten under the cursor or lost when it is wrong. */
export interface WindowDraft {
  seconds: number | undefined;
  count: string;
  total: string;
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

function limitDraft({ currency, each, windows }: Limit): LimitDraft {
  return {
    currency,
    each: figureOf(each),
    windows: windows.map(({ seconds, count, total }) => ({
      seconds,
      count: `${count ?? ""}`,
      total: figureOf(total),
    })),
  };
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

function typedLimit({ currency, each, windows }: LimitDraft) {
  const amount = (typed: string) =>
    typed.trim() ? `${ungrouped(typed.replace(currency!, ""), currency)} ${currency}` : undefined;
  const whole = (typed: string) =>
    /^\d+$/.test(ungrouped(typed)) ? Number(ungrouped(typed)) : typed.trim() || undefined;
  return {
    currency,
    each: amount(each),
    windows: windows.map(({ seconds, count, total }) => ({
      seconds,
      count: whole(count),
      total: amount(total),
    })),
  };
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
