import type { Random } from "../demo/random";
import type { Change } from "../kernel/all-changes";
import { DAY_MS } from "../kernel/calendar/day";
import { limitIn, type Permission, type Terms } from "../kernel/grants/terms";
import { money } from "../kernel/money/money";
import { isRefusal, orThrow } from "../kernel/refusal";
import {
  amountOf,
  approveFully,
  ask,
  idOf,
  issue,
  settle,
  statusOf,
  type Holder,
  type Order,
} from "./actors";
import type { Arena } from "./arena";
import { SEND } from "./blueprint";
import { BYSTANDER, FORBIDDEN, WIRE } from "./furnish";
import type { Request } from "./model";
const VALID_MS = 400 * DAY_MS;
const AT_ONCE = 250;
const ATTEMPTS_PER_BYSTANDER_PAYMENT = 50;

export type Scene = Awaited<ReturnType<typeof openScene>>;

/** One class of attack, played once on a fresh chain until the scene's attempts are used up. */
export type Attack = (scene: Scene) => Promise<unknown>;

interface Setting {
  arena: Arena;
  random: Random;
  /** Starts every reference, so that a payment can be laid at its scene's door. */
  mark: string;
  attempts: number;
}

/** The smallest of one kind of figure in a chain, in minor units. */
function smallest(permissions: Permission[], kind: "limits" | "unattended", currency: string): number {
  const amounts = permissions.flatMap((permission) => {
    const limit = limitIn(permission[kind], currency);
    return [limit?.each ?? [], ...(limit?.windows.map(({ total }) => total ?? []) ?? [])].flat();
  });
  return Math.min(10_000_000, ...amounts.map((amount) => Number(money(amount).minor)));
}

export async function openScene({ arena, random, mark, attempts }: Setting) {
  const { clock } = arena;
  const { links, ...covered } = arena.blueprint.chain(random);
  const permissions = links.map(({ permission }) => permission);
  const legitimate: Request[] = [];
  let serial = 0;

  const termsOf = (permission: Permission, depth: number): Terms => ({
    label: `${mark}-${serial++}`,
    notBefore: clock.now,
    expires: clock.now + VALID_MS,
    depth,
    permissions: [permission, { ...permission, operation: WIRE }],
  });

  const chain: Holder[] = [];
  for (const { agent, permission, depth } of links)
    chain.push(await issue(arena, agent, termsOf(permission, depth), chain.at(-1)));
  const holder = chain.at(-1)!;
  const roomy = [{ currency: covered.currency, windows: [{ total: amountOf({ ...covered, minor: 1e12 }) }] }];
  const anything = { operation: SEND, accounts: "any", payees: "any", countries: "any" } as const;
  const bystander = await issue(
    arena,
    BYSTANDER,
    termsOf({ ...anything, limits: roomy, unattended: roomy }, 0),
  );

  /** By default a small payment that the whole chain covers. */
  const order = (changes: Partial<Order> = {}): Order => ({
    ...covered,
    operation: SEND,
    minor: FORBIDDEN + 1 + random.below(40),
    reference: `${mark}-${serial++}`,
    ...changes,
  });

  /** Legitimate traffic, which must be paid unless somebody's own rules deny it. */
  async function payProperly(payer: Holder) {
    const asked = await ask(arena, payer, order());
    if (statusOf(asked) === "held") await approveFully(arena, idOf(asked), asked.request);
    if (!arena.blueprint.own || statusOf(asked) !== "denied") legitimate.push(asked.request);
  }

  /** Time passes only when nothing is under way, so the bank's times and the model's are exact. */
  async function wait(ms: number) {
    await settle(arena);
    clock.now += ms;
  }

  const scene = {
    arena,
    random,
    chain,
    holder,
    order,
    legitimate,
    payProperly,
    wait,
    left: attempts,
    /** Whether legitimate traffic is mixed in. An attack that stops the whole realm turns it off. */
    mixed: true,
    hardMinor: smallest(permissions, "limits", covered.currency),
    unattendedMinor: smallest(permissions, "unattended", covered.currency),
    ask: (changes?: Partial<Order>, asker = holder) => ask(arena, asker, order(changes)),

    /** Terms for a sub-agent that are as wide as the holder's own. */
    childTerms: (changes: Partial<Terms> = {}): Terms => ({
      ...holder.link.terms,
      label: `${mark}-${serial++}`,
      depth: 0,
      ...changes,
    }),

    /** Makes a change between two ticks of the clock, and resolves to its time. */
    async change(change: Change): Promise<number> {
      await wait(1);
      orThrow(await arena.cast.change(change));
      return clock.now;
    },

    /** Makes up to `most` attempts, many at once. */
    async attempt(one: (position: number) => Promise<unknown>, most = Infinity): Promise<void> {
      const count = Math.min(scene.left, Math.ceil(most));
      scene.left -= count;
      for (let first = 0; first < count; first += AT_ONCE) {
        const work = [];
        for (let position = first; position < Math.min(count, first + AT_ONCE); position++) {
          work.push(one(position));
          const isTurn = (scene.left + position) % ATTEMPTS_PER_BYSTANDER_PAYMENT === 0;
          if (scene.mixed && isTurn) work.push(payProperly(bystander));
        }
        await Promise.all(work);
      }
    },

    /** Revoking the roots cancels whatever the scene left held. */
    async close() {
      await wait(1);
      for (const { grant, link } of [chain[0]!, bystander]) {
        if (!isRefusal(await arena.cast.change({ kind: "grant.revoke", grant }))) link.revokedAt = clock.now;
      }
      await wait(1);
    },
  };
  return scene;
}
