import { newSalt } from "../adapters/keys/salt";
import type { Assignment } from "../features/oversight/brief";
import { giveVerdict } from "../features/oversight/give-verdict";
import { listAssignments } from "../features/oversight/list-assignments";
import { attach } from "../kernel/crypto/attachment";
import { VERDICT_TYPE, type Judgement } from "../kernel/oversight/panel";
import { orThrow } from "../kernel/refusal";
import type { Cast } from "./cast";
import { signingInProcess } from "./scripted-agent";

/** A reviewer inside the process, on the realm's own clock. It signs real verdicts, and only skips HTTP. */
export function scriptedReviewer({ gateway, signerOf, change }: Cast, id: string) {
  const signer = signerOf(`reviewer-${id}`);
  const caller = { realm: gateway.id, reviewer: id };

  const sign = (claims: object) => signingInProcess(gateway, id, signer)(VERDICT_TYPE, claims);
  const send = (review: string, body: unknown) =>
    giveVerdict(gateway, caller, review, Buffer.from(JSON.stringify(body)));
  const work = async () => orThrow(await listAssignments(gateway, caller, { limit: 100 })).items;

  function answer({ id: review, subject }: Assignment, { verdict, reason: text }: Judgement) {
    const salt = newSalt();
    return send(review, {
      signed: sign({ subject, verdict, note: attach(gateway.crypto, salt, text).digest }),
      reason: { salt, text },
    });
  }

  return {
    id,
    signer,
    caller,
    sign,
    send,
    work,
    answer,
    async enrol(family: string, name = id) {
      orThrow(
        await change({ kind: "reviewer.set", id, name, family, key: signer.publicKey, simulated: true }),
      );
    },
    /** Answers everything that awaits it. */
    async judgeAll(judge: (assignment: Assignment) => Judgement) {
      for (let items = await work(); items.length > 0; items = await work())
        await Promise.all(items.map(async (item) => orThrow(await answer(item, judge(item)))));
    },
  };
}
