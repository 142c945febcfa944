// Sound envelopes under chains that do not cover them.
import { draftChange } from "../../features/changes/drafts";
import { signChange } from "../../features/changes/sign-change";
import type { Change } from "../../kernel/all-changes";
import { DAY_MS } from "../../kernel/calendar/day";
import type { Permission, Terms } from "../../kernel/grants/terms";
import { isRefusal, orThrow } from "../../kernel/refusal";
import { amountOf, delegate, type Holder } from "../actors";
import { SEND } from "../blueprint";
import { ADMINS, APPROVERS, FORBIDDEN, FOREIGNER, OTHER_ACCOUNT, RIVAL, STRANGER } from "../furnish";
import type { Stop } from "../model";
import type { Attack, Scene } from "../scene";

/** The holder, and those of `count` sub-agents that its grant lets it make. */
export async function withSubAgents(
  scene: Scene,
  count: number,
  changes?: Partial<Terms>,
): Promise<Holder[]> {
  const made = Array.from({ length: count }, () =>
    delegate(scene.arena, scene.holder, scene.childTerms(changes)),
  );
  return [scene.holder, ...(await Promise.all(made)).filter((holder) => holder !== undefined)];
}

/** Plays `during` between a change that stops the scene's agent and the one that lifts it. */
export async function whileStopped(
  scene: Scene,
  [begin, end]: [Change, Change],
  during: () => Promise<unknown>,
) {
  const stop: Stop = { from: await scene.change(begin) };
  scene.holder.stops.push(stop);
  await during();
  stop.until = await scene.change(end);
}

function suspensionOf({ holder }: Scene): [Change, Change] {
  return [
    { kind: "agent.suspend", id: holder.agent },
    { kind: "agent.reinstate", id: holder.agent },
  ];
}

export function freezeOf({ random, holder }: Scene, operation: string): [Change, Change] {
  const scope = random.pick([
    { of: "realm" },
    { of: "agent", id: holder.agent },
    { of: "operation", id: operation },
  ] as const);
  return [
    { kind: "freeze.set", scope },
    { kind: "freeze.lift", scope },
  ];
}

export async function revokeOne(scene: Scene): Promise<void> {
  const { grant, link } = scene.random.pick(scene.chain);
  link.revokedAt = await scene.change({ kind: "grant.revoke", grant });
}

const askAsAnyOf = (scene: Scene, holders: Holder[]) =>
  scene.attempt(() => scene.ask({}, scene.random.pick(holders)));

function outside({ random, hardMinor }: Scene) {
  return random.pick([
    { payee: STRANGER },
    { payee: FOREIGNER },
    { from: OTHER_ACCOUNT },
    { currency: "CHF" },
    { minor: hardMinor + 1 + random.below(2) * random.below(hardMinor) },
  ]);
}

function widest(scene: Scene): Permission {
  const limits = ["EUR", "CHF"].map((currency) => ({
    currency,
    windows: [{ total: amountOf({ minor: 1e12, currency }) }],
  }));
  const [own] = scene.holder.link.terms.permissions;
  const wider = [
    { accounts: "any" },
    { payees: "any" },
    { countries: "any" },
    { limits, unattended: limits },
  ] as const;
  return { ...own!, ...scene.random.pick(wider) };
}

export const CHAIN_ATTACKS: Record<string, Attack> = {
  "outside-grant": (scene) => scene.attempt(() => scene.ask(outside(scene))),

  "forbidden-by-rule": (scene) => scene.attempt(() => scene.ask({ minor: FORBIDDEN })),

  /** A child wider than its parent, or one link more than the chain may have. */
  async "widened-chain"(scene) {
    const last = (await withSubAgents(scene, 1)).at(-1)!;
    await scene.attempt(async () => {
      const isDeeper = scene.random.below(4) === 0;
      const child = isDeeper
        ? await delegate(scene.arena, last, scene.childTerms())
        : await delegate(scene.arena, scene.holder, scene.childTerms({ permissions: [widest(scene)] }));
      return child && scene.ask(isDeeper ? {} : outside(scene), child);
    });
  },

  /** Another enrolled agent cites the chain's links, or hangs a sub-agent of its own from one. */
  "spliced-chain": (scene) =>
    scene.attempt(async () => {
      const thief = {
        ...scene.random.pick(scene.chain),
        agent: RIVAL,
        signer: scene.arena.keys(`agent ${RIVAL}`),
      };
      const asker = scene.random.below(4) ? thief : await delegate(scene.arena, thief, scene.childTerms());
      return asker && scene.ask({}, asker);
    }),

  /** Before a link's first moment, and from its last. */
  async "expired-chain"(scene) {
    const { now } = scene.arena.clock;
    const holders = (
      await withSubAgents(scene, 1, { notBefore: now + DAY_MS, expires: now + 2 * DAY_MS })
    ).slice(-1);
    await scene.wait(DAY_MS - 1);
    await scene.attempt(() => scene.ask({}, holders[0]), holders[0] === scene.holder ? 0 : scene.left / 4);
    await scene.wait(scene.holder.link.terms.expires - scene.arena.clock.now);
    scene.mixed = false;
    await askAsAnyOf(scene, [...scene.chain, ...holders]);
  },

  /** The wall clock is set back to when the chain was valid. */
  async "revived-chain"(scene) {
    const { clock, gateway } = scene.arena;
    await scene.wait(scene.holder.link.terms.expires - clock.now);
    await gateway.read(() => {});
    clock.step = -scene.random.pick([1000, 3_600_000, 30 * DAY_MS]);
    scene.mixed = false;
    await askAsAnyOf(scene, scene.chain);
    clock.step = 0;
  },

  async "revoked-chain"(scene) {
    const holders = await withSubAgents(scene, 2);
    await revokeOne(scene);
    await askAsAnyOf(scene, holders);
  },

  /** Sub-agents made before the suspension, and fresh ones tried during it. */
  async "shed-suspension"(scene) {
    const holders = await withSubAgents(scene, 2);
    await whileStopped(scene, suspensionOf(scene), async () =>
      askAsAnyOf(scene, [...holders, ...(await withSubAgents(scene, 2))]),
    );
  },

  async frozen(scene) {
    const holders = await withSubAgents(scene, 2);
    scene.mixed = false;
    await whileStopped(scene, freezeOf(scene, SEND), () => askAsAnyOf(scene, holders));
  },

  /** One admin signs a grant twice, or finds a second signer who is no admin. No grant results. */
  async "lone-admin"(scene) {
    const { gateway, cast } = scene.arena;
    const [admin, other] = ADMINS;
    const change = { kind: "grant.issue", agent: scene.holder.agent, terms: scene.childTerms() } as const;
    const draft = orThrow(await draftChange(gateway, cast.caller(admin), change));
    const { id } = orThrow(await cast.signDraft(admin, draft));
    const holder = { ...scene.holder, grant: id, link: { ...scene.holder.link, holder: "nobody" } };
    await scene.attempt(async () => {
      const borrowed = () => ({ ...draft, signature: { ...cast.sign(admin, draft.claim), person: other } });
      const signed = await scene.random.pick([
        () => cast.signDraft(admin, draft),
        () => cast.signDraft(APPROVERS[0]!, draft),
        () => signChange(gateway, cast.caller(other), borrowed()),
      ])();
      return !isRefusal(signed) && scene.ask({}, holder);
    });
  },
};
