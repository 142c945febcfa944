import { readEntriesAt } from "../../adapters/store/entries";
import type { Gateway } from "../../engine/gateway";
import { isEntry, type Entry } from "../../kernel/all-commands";
import type { Reason } from "../../kernel/approvals/obligation";
import { canBeClosed } from "../../kernel/intents/revalidate";
import type { Person, RealmState } from "../../kernel/state";
import { reachOfStop, type StopItems } from "../../kernel/stops/stop";
import { happeningOf, type Happening } from "./timeline";

/** The ids of the intents, plans and standing orders among `items` that this person could stop now. */
export function stoppableBy(
  state: RealmState,
  items: Partial<StopItems>,
  person: Person,
  time: number,
): string[] {
  const { intents, plans, standingOrders } = reachOfStop(
    state,
    { intents: [], batches: [], plans: [], ...items },
    person,
    time,
  );
  return [
    ...intents.filter(canBeClosed).map(({ proposal }) => proposal.id),
    ...plans.map(({ submission }) => submission.id),
    ...standingOrders.map(({ id }) => id),
  ];
}

export const groundOfClosing = (entry: Entry) =>
  isEntry(entry, "intent.close") ? entry.outcome.ground : undefined;

/** The stops that these grounds name, each once, with who signed and why. */
export async function stopsBehind(gateway: Gateway, grounds: (Reason | undefined)[]): Promise<Happening[]> {
  const indexes = new Set(
    grounds.flatMap((ground) => (ground?.code === "stopped" ? (ground.entry ?? []) : [])),
  );
  return indexes.size === 0
    ? []
    : (await readEntriesAt(gateway.store.db, gateway.id, [...indexes])).map(happeningOf);
}
