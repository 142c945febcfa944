import { readHead } from "../../adapters/store/entries";
import { compareWith } from "../../adapters/witness/client";
import type { Gateway } from "../../engine/gateway";
import type { PublicKey } from "../../kernel/crypto/public-key";
import { logOrigin } from "../../kernel/evidence/log-origin";
import { isRefusal } from "../../kernel/refusal";
import { parseNote, parseVkey, signaturesBy, vkeyOf, type Note, type NoteKey } from "../../kernel/tlog/note";
import { reachWitness } from "./reach-witness";

/** Pages reload every few seconds, and witnesses limit how often they are asked. */
const KEPT_MS = 15_000;

export interface Straggler {
  name: string;
  /** Why it is not known to follow the other key. */
  fault: string;
}

const asked = new Map<string, { until: number; answer: Promise<Straggler[]> }>();

async function askWithout(gateway: Gateway, key: PublicKey): Promise<Straggler[]> {
  const { crypto, store, id } = gateway;
  const state = gateway.peek();
  const { checkpoint } = await readHead(store.db, id);
  const retiring = parseVkey(crypto, vkeyOf(crypto, logOrigin(state), key), "log") as NoteKey;
  const [signature] = signaturesBy(parseNote(crypto, checkpoint) as Note, retiring);
  const without = checkpoint.replace(signature?.line ?? "", "");
  const outside = state.evidence.witnessing.witnesses.filter(({ url }) => url !== undefined);
  const answers = outside.map(async (witness) => {
    const answer = await compareWith(reachWitness(gateway, witness), without);
    return isRefusal(answer) ? [{ name: witness.vkey.split("+")[0]!, fault: answer.message }] : [];
  });
  return (await Promise.all(answers)).flat();
}

/** The witnesses that do not accept a checkpoint without this key's signature. Asking moves none of them on. */
export function witnessesNeeding(gateway: Gateway, key: PublicKey): Promise<Straggler[]> {
  const [name, now] = [`${gateway.id} ${key.x}`, gateway.clock.elapsed()];
  if (now >= (asked.get(name)?.until ?? -Infinity))
    asked.set(name, { until: now + KEPT_MS, answer: askWithout(gateway, key) });
  return asked.get(name)!.answer;
}
