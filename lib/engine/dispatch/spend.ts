import type { Order } from "../../adapters/connectors/connector";
import { isEntry } from "../../kernel/all-commands";
import type { OpenIntent } from "../../kernel/intents/open-intent";
import { hasUnspentToken } from "../../kernel/intents/revalidate";
import { isRefusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { GATEWAY_EXECUTOR } from "../../kernel/tokens/token";
import { needsFreshChecks, signToken } from "../follow-ups";
import type { Dependencies, Gateway, Logged, Submission } from "../gateway";
import { DamagedOrder, ordersOf } from "../order";

const ANSWERED_BY_A_NEW_TOKEN = ["token_expired", "policy_changed"];

export const awaitsCall = (intent: OpenIntent | undefined): intent is OpenIntent =>
  intent !== undefined && hasUnspentToken(intent) && intent.token!.executor === GATEWAY_EXECUTOR;

export function spendOf(
  dependencies: Pick<Dependencies, "crypto" | "keyring">,
  state: RealmState,
  intent: OpenIntent,
  sender?: string,
): Submission {
  const { signature } = signToken(dependencies, state, intent);
  const { id } = intent.proposal;
  return {
    command: {
      kind: "token.spend",
      intent: id,
      executor: GATEWAY_EXECUTOR,
      signature,
      sender: state.rules >= 2 ? sender : undefined,
    },
    isOwnToken: true,
  };
}

const spentIn = (logged: Logged[]): Set<string> =>
  new Set(logged.flatMap(({ entry }) => (isEntry(entry, "token.spend") ? entry.command.intent : [])));

/** One token alone does not queue behind the realm's other work. */
async function mint(gateway: Gateway, ids: string[]): Promise<void> {
  const mints = ids.map((intent) => ({ command: { kind: "token.mint", intent } }) as const);
  if (mints.length === 1) await gateway.submit(mints[0]!);
  if (mints.length > 1) await gateway.submitAll(mints);
}

/** Has expired tokens replaced. Gives the intents that must go on waiting, since their payees could not be checked. */
async function renewExpired(gateway: Gateway, intents: OpenIntent[]): Promise<Set<string>> {
  const time = gateway.now();
  const idsOf = (some: OpenIntent[]) => some.map(({ proposal }) => proposal.id);
  // A token is only ever minted on fresh checks, so one that still runs vouches for them.
  const expired = intents.filter(({ token }) => token!.exp * 1000 <= time);
  const stale = idsOf(expired.filter((intent) => needsFreshChecks(intent, time)));
  const unchecked = new Set(stale.length > 0 ? await gateway.recheck(stale) : []);
  await mint(
    gateway,
    idsOf(expired).filter((id) => !unchecked.has(id)),
  );
  return unchecked;
}

/**
 * Prepares the orders of intents that waited for a slot, and only then spends their tokens, all in one commit.
 * Gives the orders whose tokens were spent. The rest are as they were, or have been decided anew.
 */
export async function prepareAndSpend(
  gateway: Gateway,
  intents: OpenIntent[],
  sender: string,
): Promise<Order[]> {
  const orders: Order[] = [];
  for (const order of await ordersOf(gateway, intents)) {
    if (order instanceof DamagedOrder) gateway.log.error(order.message);
    else orders.push(order);
  }
  const prepared = new Set(orders.map(({ id }) => id));
  const unchecked = await renewExpired(
    gateway,
    intents.filter((intent) => prepared.has(intent.proposal.id) && awaitsCall(intent)),
  );
  const ids = [...prepared].filter((id) => !unchecked.has(id));

  async function spend() {
    const state = gateway.peek();
    const [first, ...sequel] = ids
      .map((id) => state.intents.get(id))
      .filter(awaitsCall)
      .map((intent) => spendOf(gateway, state, intent, sender));
    return first && gateway.submit({ ...first, sequel });
  }

  let committed = await spend();
  if (isRefusal(committed) && ANSWERED_BY_A_NEW_TOKEN.includes(committed.code)) {
    await mint(gateway, ids);
    committed = await spend();
  }
  const spent = spentIn(!committed || isRefusal(committed) ? [] : committed.logged);
  return orders.filter(({ id }) => spent.has(id));
}
