import type { AgentCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { isPlanRead, operationViewSchema } from "../../kernel/catalogue/operation";
import { chainTo, expiryOf, lapseOf, type Grant } from "../../kernel/grants/grant";
import { capsOf, limitOf, meterKey, type LimitKind } from "../../kernel/grants/limits";
import { usageOf } from "../../kernel/grants/meter";
import { permissionFor } from "../../kernel/grants/terms";
import { chainOf, currentOperation, grantsOf } from "../../kernel/lookup";
import { formatMoney } from "../../kernel/money/money";
import { asIfEnforced } from "../../kernel/observing/observe";
import { observationOf } from "../../kernel/observing/state";
import type { RealmState } from "../../kernel/state";
import type { Authority, Remaining } from "../../sdk/wire";

function least<T extends number | bigint>(values: T[], zero: T): T | undefined {
  const smallest = values.reduce<T | undefined>(
    (best, value) => (best === undefined || value < best ? value : best),
    undefined,
  );
  return smallest !== undefined && smallest < zero ? zero : smallest;
}

export function remainingOf(
  chain: Grant[],
  kinds: LimitKind[],
  charge: { operation: string; currency: string | undefined },
  time: number,
): Remaining {
  const [caps, totals, counts]: [bigint[], bigint[], number[]] = [[], [], []];
  for (const grant of chain) {
    for (const kind of kinds) {
      const limit = limitOf(grant, kind, charge);
      const { eachMinor, windows } = limit
        ? capsOf(limit)
        : { eachMinor: 0n, windows: [{ seconds: undefined, count: 0, totalMinor: 0n }] };
      if (eachMinor !== undefined) caps.push(eachMinor);
      for (const { seconds, count, totalMinor } of windows) {
        const used = usageOf(grant.meters.get(meterKey(kind, charge)), time, seconds);
        if (count !== undefined) counts.push(count - used.count);
        if (totalMinor !== undefined) totals.push(totalMinor - used.minor);
      }
    }
  }
  const { currency } = charge;
  const format = (minor: bigint | undefined) =>
    currency && minor !== undefined ? formatMoney({ currency, minor }) : undefined;
  const count = least(counts, 0);
  return {
    each: format(count === 0 ? 0n : least([...caps, ...totals], 0n)),
    total: format(least(totals, 0n)),
    count,
  };
}

/** The chains that an agent holds and could use now. A suspended one has none, so it reads nothing through them. */
export function liveChains(state: RealmState, agent: string, time: number): Grant[][] {
  if (state.agents.get(state.agents.get(agent)!.root)!.suspended) return [];
  const chains = grantsOf(state, agent).map((leaf) => chainTo(state.grants, leaf));
  return chains.filter((chain) => !lapseOf(chain, time));
}

/** What the caller may do, and what remains of its limits. */
export function authorityOf(gateway: Gateway, { agent }: AgentCaller): Promise<Authority> {
  return gateway.read((state, time) => ({
    agent,
    observed: observationOf(state, agent) && true,
    grants: liveChains(state, agent, time).map((links) => {
      const { id, terms } = links.at(-1)!;
      const observation = observationOf(state, agent);
      const counted = observation ? asIfEnforced(state, observation, id) : state;
      const chain = chainOf(counted, id);
      const usable = terms.permissions.filter(({ operation }) =>
        chain.every((link) => permissionFor(link.terms, operation)),
      );
      const operations = usable.map(({ operation, limits }) => ({
        operation: operationViewSchema.parse(currentOperation(state, operation)!.definition),
        plansOnly:
          chain.some((link) => link.terms.plansOnly) ||
          isPlanRead(currentOperation(state, operation)!.definition),
        remaining: limits.map(({ currency }) => ({
          currency,
          limits: remainingOf(chain, ["limits"], { operation, currency }, time),
          unattended: remainingOf(chain, ["limits", "unattended"], { operation, currency }, time),
        })),
      }));
      const renewals = [...state.renewals]
        .filter(([, renewed]) => renewed === id)
        .map(([renewal]) => renewal);
      return {
        id,
        renewals,
        links: chain.length,
        expires: new Date(expiryOf(chain)).toISOString(),
        terms,
        operations,
      };
    }),
  }));
}
