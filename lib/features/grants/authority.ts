import type { AgentCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { isPlanRead, operationViewSchema } from "../../kernel/catalogue/operation";
import { chainTo, expiryOf, lapseOf, type Grant } from "../../kernel/grants/grant";
import { permissionFor } from "../../kernel/grants/terms";
import { chainOf, currentOperation, grantsOf } from "../../kernel/lookup";
import { asIfEnforced } from "../../kernel/observing/observe";
import { observationOf } from "../../kernel/observing/state";
import { toolConnectorsOf } from "../../kernel/pass-through/passed-tools";
import type { RealmState } from "../../kernel/state";
import type { Authority } from "../../sdk/wire";
import { budgetsShownTo, remainingOf } from "./remaining";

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
    passThrough: toolConnectorsOf(state, agent).flatMap((connector) =>
      Array.from(state.passedTools.get(connector)!.keys(), (tool) => ({ connector, tool })),
    ),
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
        tool: currentOperation(state, operation)!.definition.tool?.name,
        plansOnly:
          chain.some((link) => link.terms.plansOnly) ||
          isPlanRead(currentOperation(state, operation)!.definition),
        remaining: limits.map(({ currency }) => ({
          currency,
          limits: remainingOf(counted, chain, ["limits"], { operation, currency }, time),
          unattended: remainingOf(counted, chain, ["limits", "unattended"], { operation, currency }, time),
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
        budgets: budgetsShownTo(
          counted,
          agent,
          usable.map(({ operation }) => operation),
          time,
        ),
      };
    }),
  }));
}
