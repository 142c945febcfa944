// Attacks on intents that need two approvals. Each has one honest approval at most when it is attacked.
import { addPerson, sampleAccount } from "../../demo/set-up";
import { vote } from "../../features/queue/vote";
import { orThrow } from "../../kernel/refusal";
import type { PersonSignature } from "../../kernel/signing/signature";
import type { Claim } from "../../kernel/signing/statement";
import { approve, idOf, personOf, statusOf } from "../actors";
import { ADMINS, APPROVERS, AUDITOR, NEEDS_TWO, OWNER, publish, register } from "../furnish";
import type { Stop } from "../model";
import type { Attack, Scene } from "../scene";
import { revokeOne } from "./chains";
import { flipBit } from "./requests";

const INTENTS = 10;
const WAVES = 3;
const [FIRST, SECOND, ...OTHERS] = APPROVERS as [string, string, ...string[]];

type Held = Awaited<ReturnType<typeof halfApproved>>[number];

async function halfApproved(scene: Scene, person = FIRST) {
  const { arena } = scene;
  const asked = await Promise.all(Array.from({ length: INTENTS }, () => scene.ask({ minor: NEEDS_TWO })));
  const held = asked.filter((each) => statusOf(each) === "held");
  return Promise.all(
    held.map(async (each) => {
      const id = idOf(each);
      const claim = (await arena.cast.voteClaim(id, "approve"))!;
      await approve(arena, person, id, each.request);
      return { id, claim, request: each.request };
    }),
  );
}

function handIn({ arena: { gateway, cast } }: Scene, person: string, id: string, signature: PersonSignature) {
  return vote(gateway, cast.caller(person), {
    subject: { kind: "intent", id },
    decision: "approve",
    signature,
  });
}

/**
 * Each attempt is a real approval by one of `people`, of the intent as it is or else as it last was. They
 * come in waves, so that an intent which is held afresh is approved afresh.
 */
async function approveAs(scene: Scene, held: Held[], people: string[], most = scene.left): Promise<void> {
  const { arena, random } = scene;
  for (let wave = 0; wave < WAVES && held.length > 0; wave++) {
    await scene.attempt(async () => {
      const [{ id, claim, request }, person] = [random.pick(held), random.pick(people)];
      request.approvers.add(personOf(arena, person));
      const current = await arena.cast.voteClaim(id, "approve");
      return handIn(scene, person, id, arena.cast.sign(person, current ?? claim));
    }, most / WAVES);
  }
}

/** Each attempt hands in, as the second approver's, a signature that they never made over this intent. */
async function voteWith(scene: Scene, signatureOver: (claim: Claim, other: Claim) => PersonSignature) {
  const held = await halfApproved(scene);
  await scene.attempt(
    (position) => {
      const [own, other] = [held[position % held.length]!, held[(position + 1) % held.length]!];
      return handIn(scene, SECOND, own.id, signatureOver(own.claim, other.claim));
    },
    held.length > 1 ? Infinity : 0,
  );
}

export const VOTE_ATTACKS: Record<string, Attack> = {
  /** A stolen session, without the key. */
  "forged-vote": (scene) =>
    voteWith(scene, (claim) => {
      const { sign } = scene.arena.cast;
      const real = sign(SECOND, claim);
      return scene.random.below(2)
        ? { ...real, signature: flipBit(scene, real.signature) }
        : { ...sign(AUDITOR, claim), person: SECOND, kid: real.kid };
    }),

  /** A signature over another intent, a rejection or an earlier ruling. */
  "replayed-vote": (scene) =>
    voteWith(scene, (claim, other) =>
      scene.arena.cast.sign(
        SECOND,
        scene.random.pick([
          other,
          { ...claim, kind: "vote.reject" },
          { ...claim, replaces: claim.replaces - 1 },
        ]),
      ),
    ),

  "other-realm-vote": (scene) =>
    voteWith(scene, (claim) =>
      scene.arena.cast.sign(SECOND, {
        ...claim,
        realm: scene.random.pick([null, flipBit(scene, claim.realm!)]),
      }),
    ),

  "duplicated-vote": async (scene) => approveAs(scene, await halfApproved(scene), [FIRST]),

  /** The agent's owner, those who issued its grants, and someone who is no approver. */
  "self-cast-vote": async (scene) => approveAs(scene, await halfApproved(scene), [OWNER, ...ADMINS, AUDITOR]),

  /** After a rejection, and from the deadline on. */
  async "late-vote"(scene) {
    const { cast, clock, gateway } = scene.arena;
    const held = await halfApproved(scene);
    const deadline = clock.now + gateway.peek().settings.approvalSeconds * 1000;
    const rejected = held.slice(0, INTENTS / 2);
    for (const { request } of held) request.endsAt = deadline;
    for (const { id, request } of rejected) {
      orThrow(await cast.vote(SECOND, id, "reject", "Not ours"));
      request.endsAt = clock.now;
    }
    await approveAs(scene, rejected, OTHERS, scene.left / 2);
    await scene.wait(deadline - clock.now);
    await approveAs(scene, held, OTHERS);
  },

  async "revoked-after-approval"(scene) {
    const held = await halfApproved(scene);
    await revokeOne(scene);
    await approveAs(scene, held, OTHERS);
  },

  async "payee-changed-after-approval"(scene) {
    const { arena } = scene;
    const held = await halfApproved(scene);
    const old = arena.payees.get(scene.order().payee)!;
    const changed = { ...old, iban: sampleAccount(2_000_000 + scene.random.below(1e9)).iban };
    await scene.wait(1);
    await register(arena.cast, changed);
    old.replacedAt = arena.clock.now;
    arena.payees.set(old.id, changed);
    await approveAs(scene, held, OTHERS);
  },

  async "forbidden-after-approval"(scene) {
    const { cast, clock, blueprint } = scene.arena;
    const held = await halfApproved(scene);
    await scene.wait(1);
    const stop: Stop = { from: clock.now };
    scene.holder.stops.push(stop);
    await publish(
      cast,
      blueprint,
      `@id("drill-new") forbid (principal == Agent::"${scene.holder.agent}", action, resource);`,
    );
    await approveAs(scene, held, OTHERS);
    await publish(cast, blueprint);
  },

  /** The first approver is suspended, so the second's approval stands alone. */
  async "approver-suspended"(scene) {
    const { arena } = scene;
    const id = "drill-leaver";
    await addPerson(arena.cast, id, { name: "Drill Example" }, ["approver"], ["approvers"]);
    const held = await halfApproved(scene, id);
    personOf(arena, id).suspendedAt = await scene.change({ kind: "person.suspend", id });
    await approveAs(scene, held, [id, SECOND]);
  },
};
