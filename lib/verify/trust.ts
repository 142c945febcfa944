import { z } from "zod";
import { readJson } from "../kernel/crypto/json";
import type { Primitives } from "../kernel/crypto/primitives";
import { logOrigin } from "../kernel/evidence/log-origin";
import { checkWitnesses } from "../kernel/evidence/witnessing";
import { isRefusal, parseWith, type Refusal } from "../kernel/refusal";
import type { RealmState } from "../kernel/state";
import { parseVkey, vkeyOf, type NoteKey } from "../kernel/tlog/note";

const trustSchema = z.object({
  origin: z.string().min(1),
  /** The leaf hash of entry 0. */
  genesis: z.base64().length(44),
  /** The founding log key. A whole log proves its later keys itself. */
  log: z.string(),
  /** The other keys that the log has signed under. Evidence that carries their endorsements needs none. */
  rotatedKeys: z.array(z.string()).max(1000).optional(),
  witnesses: z.array(z.object({ vkey: z.string(), url: z.string().optional() })).max(100),
  quorum: z.int().min(0),
});

/** What an auditor pins, apart from any bundle. */
export type Trust = z.infer<typeof trustSchema>;

export function parseTrust(crypto: Primitives, input: string | Uint8Array): Trust | Refusal {
  const json = readJson(typeof input === "string" ? input.trim() : input);
  const trust = isRefusal(json) ? json : parseWith(trustSchema, json.value, "bad_trust");
  if (isRefusal(trust)) return trust;
  const logKeys = pinnedLogKeys(trust).map((vkey) => parseVkey(crypto, vkey, "log"));
  return logKeys.find(isRefusal) ?? checkWitnesses(crypto, trust) ?? trust;
}

export const foundingKey = (crypto: Primitives, { log }: Trust) =>
  (parseVkey(crypto, log, "log") as NoteKey).publicKey;

export function pinnedLogKeys({ log, rotatedKeys = [] }: Trust): string[] {
  return [log, ...rotatedKeys];
}

export const linkedLogKeys = ({ evidence }: RealmState) =>
  evidence.keyLinks.flatMap(({ by, vkey }) => [by, vkey]);

/** What a realm says of itself. It is worth pinning only once it has been confirmed some other way. */
export function trustOf(crypto: Primitives, state: RealmState, localWitnessUrl?: string): Trust {
  const { genesis, foundingLogKey } = state.identity!;
  const { witnesses, quorum } = state.evidence.witnessing;
  const origin = logOrigin(state);
  const log = vkeyOf(crypto, origin, foundingLogKey);
  const others = [...new Set(linkedLogKeys(state))].filter((vkey) => vkey !== log);
  return {
    origin,
    genesis,
    log,
    rotatedKeys: others.length > 0 ? others : undefined,
    witnesses: witnesses.map(({ vkey, url = localWitnessUrl }) => ({ vkey, url })),
    quorum,
  };
}
