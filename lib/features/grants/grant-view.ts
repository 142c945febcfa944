import { chainTo, expiryOf, type Grant } from "../../kernel/grants/grant";
import { capsOf, meterKey, type Cap, type LimitKind } from "../../kernel/grants/limits";
import { usageOf, type Meter } from "../../kernel/grants/meter";
import { checkNarrower } from "../../kernel/grants/narrowing";
import type { Terms } from "../../kernel/grants/terms";
import { formatMoney, money } from "../../kernel/money/money";
import type { RealmState } from "../../kernel/state";
import { boundOf } from "./bounds";
import { figuresOf, PERIOD_SECONDS, type Figures } from "./exposure";

const EXPIRY_WARNING_MS = 14 * 86_400_000;

export type GrantStatus = "active" | "expiring" | "upcoming" | "expired" | "revoked" | "parent_revoked";

export const isEnded = (status: GrantStatus) => ["expired", "revoked", "parent_revoked"].includes(status);

/** How full one window of one limit is. `used` and `cap` are amounts, or else counts. */
export interface WindowUsage {
  operation: string;
  kind: LimitKind;
  seconds: number | undefined;
  used: string | number;
  cap: string | number;
  percent: number;
}

export interface GrantView {
  id: string;
  /** `outgrown` is true if the parent has since been renewed with terms that do not cover this link's. */
  parent: { id: string; terms: Terms; outgrown: boolean } | undefined;
  terms: Terms;
  holder: { id: string; name: string; enrolled: string };
  issuers: string[];
  issuedAt: number;
  status: GrantStatus;
  /** When the chain ends, which may be before this link does. */
  expires: number;
  usage: WindowUsage[];
  daily: Figures;
}

export function statusOf(chain: Grant[], time: number): GrantStatus {
  if (chain.at(-1)!.revokedAt !== undefined) return "revoked";
  if (chain.some(({ revokedAt }) => revokedAt !== undefined)) return "parent_revoked";
  const expires = expiryOf(chain);
  if (time >= expires) return "expired";
  if (chain.some(({ terms }) => time < terms.notBefore)) return "upcoming";
  return expires - time < EXPIRY_WARNING_MS ? "expiring" : "active";
}

/** How full a meter is against each count and total of these windows. */
export function* usageAgainst(windows: Cap[], meter: Meter | undefined, time: number) {
  for (const { seconds, count, total, totalMinor } of windows) {
    const used = usageOf(meter, time, seconds);
    if (count) yield { seconds, used: used.count, cap: count, percent: (used.count * 100) / count };
    if (!total) continue;
    const percent = (Number(used.minor) * 100) / Number(totalMinor);
    yield { seconds, used: formatMoney({ ...money(total), minor: used.minor }), cap: total, percent };
  }
}

function* usageIn({ terms, meters }: Grant, time: number): Generator<WindowUsage> {
  for (const permission of terms.permissions) {
    const { operation } = permission;
    for (const kind of ["unattended", "limits"] as const) {
      for (const limit of permission[kind]) {
        const meter = meters.get(meterKey(kind, { operation, currency: limit.currency }));
        for (const usage of usageAgainst(capsOf(limit).windows, meter, time))
          yield { operation, kind, ...usage };
      }
    }
  }
}

export function grantView(state: RealmState, grant: Grant, time: number): GrantView {
  const { id, terms, issuers, issuedAt } = grant;
  const chain = chainTo(state.grants, grant);
  const parent = chain.at(-2);
  const { name, root } = state.agents.get(grant.agent)!;
  return {
    id,
    parent: parent && {
      id: parent.id,
      terms: parent.terms,
      outgrown:
        checkNarrower(terms, parent.terms, (payee) => state.payees.get(payee)?.groups ?? []) !== undefined,
    },
    terms,
    holder: { id: grant.agent, name, enrolled: root },
    issuers,
    issuedAt,
    status: statusOf(chain, time),
    expires: expiryOf(chain),
    usage: [...usageIn(grant, time)],
    daily: figuresOf(boundOf(state, { of: "grant", id })({ from: time, seconds: PERIOD_SECONDS.day })),
  };
}
