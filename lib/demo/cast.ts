import { newSalt } from "../adapters/keys/salt";
import { softwareSigner } from "../adapters/keys/software-key";
import type { PersonCaller } from "../engine/caller";
import type { Gateway } from "../engine/gateway";
import { draftChange, type Draft } from "../features/changes/drafts";
import { signChange, type Signed } from "../features/changes/sign-change";
import { voteOnPlan } from "../features/plans/vote-on-plan";
import { vote } from "../features/queue/vote";
import { draftStop, stop } from "../features/stops/stop";
import { versionReplaced, type Change } from "../kernel/all-changes";
import { voteDigest, type VoteDecision } from "../kernel/approvals/ballot";
import { ballotOf } from "../kernel/approvals/voters";
import { attach, type Attachment } from "../kernel/crypto/attachment";
import { canonical } from "../kernel/crypto/canonical";
import type { Signer } from "../kernel/crypto/primitives";
import { thumbprint } from "../kernel/crypto/thumbprint";
import { planBallotOf } from "../kernel/plans/approval";
import { isRefusal, orThrow, refuse, type Refusal } from "../kernel/refusal";
import type { PersonSignature } from "../kernel/signing/signature";
import { statementText, type Claim } from "../kernel/signing/statement";
import { stopSubject, type StopItems } from "../kernel/stops/stop";

const SIGNATURE_LIFE_MS = 300_000;

export type Cast = ReturnType<typeof castOf>;

/**
 * Scripted people, whose keys this process holds. They act through the same verbs as people in a browser,
 * so what they do verifies like anything else.
 */
export function castOf(gateway: Gateway, admins: [string, string], signerOf: (person: string) => Signer) {
  const { crypto } = gateway;
  const caller = (person: string): PersonCaller => ({ realm: gateway.id, person, since: gateway.now() });

  function sign(person: string, claim: Claim): PersonSignature {
    const signer = signerOf(person);
    const once = { nonce: newSalt(), expires: gateway.now() + SIGNATURE_LIFE_MS };
    const signature = crypto.toBase64(signer.sign(statementText({ ...claim, ...once })), "base64url");
    return { person, kid: thumbprint(crypto, signer.publicKey), ...once, signature };
  }

  const signDraft = (person: string, draft: Draft) =>
    signChange(gateway, caller(person), { ...draft, signature: sign(person, draft.claim) });

  /** What a vote on an open intent signs. */
  const voteClaim = (id: string, decision: VoteDecision, note?: string) =>
    gateway.read(({ intents, identity }): Claim | undefined => {
      const intent = intents.get(id);
      const subject = intent && voteDigest(crypto, ballotOf(intent), note);
      return subject
        ? { realm: identity!.genesis, kind: `vote.${decision}`, subject, replaces: intent.ruledAt }
        : undefined;
    });

  return {
    gateway,
    admins,
    caller,
    sign,
    signDraft,
    signerOf,
    voteClaim,
    keyOf: (person: string) => ({ kind: "browser" as const, key: signerOf(person).publicKey }),

    /** Has each of `signers` sign a change in turn, until it is made. */
    async change(
      change: Change,
      attachments: Attachment[] = [],
      signers: string[] = admins,
    ): Promise<Signed | Refusal> {
      const draft = await draftChange(gateway, caller(signers[0]!), change, { attachments });
      if (isRefusal(draft)) return draft;
      let signed = await signDraft(signers[0]!, draft);
      if (!isRefusal(signed) && !signed.made && signers[1]) signed = await signDraft(signers[1], draft);
      return signed;
    },

    /** For a copy of a realm, whose rules may name agents and payees that the copy lacks. The door would refuse those. */
    async publishAsIs(change: Change<"policy.publish">): Promise<void> {
      const text = canonical(change);
      const subject = crypto.digest(text);
      const { identity } = gateway.peek();
      const replaces = versionReplaced(gateway.peek(), change);
      for (const admin of admins) {
        const signature = sign(admin, { realm: identity!.genesis, kind: change.kind, subject, replaces });
        const command = { kind: "change.sign", change: subject, replaces, signature } as const;
        orThrow(await gateway.submit({ command, objects: { [subject]: text } }));
      }
    },

    async vote(person: string, id: string, decision: VoteDecision = "approve", reason?: string) {
      const note = reason === undefined ? undefined : { salt: newSalt(), text: reason };
      const claim = await voteClaim(id, decision, note && attach(crypto, note.salt, note.text).digest);
      if (!claim) return refuse("conflict", "not_held", "This intent is no longer waiting for a decision");
      return vote(gateway, caller(person), {
        subject: { kind: "intent", id },
        decision,
        note,
        signature: sign(person, claim),
      });
    },

    async stop(person: string, asked: Partial<StopItems>, reason = "Not to be paid") {
      const draft = await draftStop(gateway, caller(person), asked);
      if (isRefusal(draft)) return draft;
      const { items, claim } = draft;
      const note = { salt: newSalt(), text: reason };
      const subject = stopSubject(crypto, items, attach(crypto, note.salt, reason).digest);
      return stop(gateway, caller(person), { items, note, signature: sign(person, { ...claim, subject }) });
    },

    async voteOnPlan(
      person: string,
      id: string,
      decision: "approve" | "reject" = "approve",
      reason?: string,
    ) {
      const note = reason === undefined ? undefined : { salt: newSalt(), text: reason };
      const claim = await gateway.read((state) => {
        const plan = state.plans.get(id);
        if (!plan) return undefined;
        const noted = note && attach(crypto, note.salt, note.text).digest;
        const subject = voteDigest(crypto, planBallotOf(crypto, state, plan), noted);
        return { realm: state.identity!.genesis, kind: `plan.${decision}`, subject, replaces: plan.index };
      });
      if (!claim) return refuse("conflict", "not_held", "This plan is no longer waiting for a decision");
      return voteOnPlan(gateway, caller(person), {
        plan: id,
        decision,
        note,
        signature: sign(person, claim),
      });
    },
  };
}

/** Makes a key for each name when it is first asked for, and keeps it in memory only. */
export function throwawayKeys(): (name: string) => Signer {
  const signers = new Map<string, Signer>();
  return (name) => signers.get(name) ?? signers.set(name, softwareSigner()).get(name)!;
}
