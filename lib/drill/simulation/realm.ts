import type { Command, CommandKind, Entry } from "../../kernel/all-commands";
import type { Contents } from "../../kernel/crypto/attachment";
import type { HistoryValue } from "../../kernel/history";
import { isFinal } from "../../kernel/intents/status";
import { draft, record, type RealmLog } from "../../kernel/realm-log";
import { isRefusal, type Refusal } from "../../kernel/refusal";
import type { PersonSignature } from "../../kernel/signing/signature";
import { statementText, type Claim } from "../../kernel/signing/statement";
import type { Act } from "./model/acts";
import { hear } from "./model/hear";
import type { Model } from "./model/model";
import type { Stage } from "./stage";

/**
 * One thing that somebody does, which logs at most one entry. It is signed when it is made, so it can also be
 * done late, twice, or in a log that has been rearranged.
 */
export interface Deed {
  says: string;
  do(realm: Realm): Entry | Refusal | undefined;
}

export interface Done {
  deed: Deed;
  time: number;
  isLogged: boolean;
  result: string;
}

/** The kernel over a history in memory, with the model that listens to it. */
export interface Realm {
  stage: Stage;
  log: RealmLog;
  history: Map<string, HistoryValue>;
  model: Model;
  time: number;
  /** For names and nonces that must differ. */
  serial: number;
  /** Where the log stood when the realm had been furnished, and what has been logged and done since. */
  furnished: RealmLog;
  stored: { leaf: string; objects: Contents | undefined }[];
  trail: Done[];
}

export const tell = (realm: Realm, act: Act) => void hear(realm.model, act, realm.time);

export function submit<K extends CommandKind>(
  realm: Realm,
  command: Command<K> & { kind: K },
  objects?: Contents,
): Entry<K> | Refusal {
  const { stage, history, time } = realm;
  const context = { crypto: stage.crypto, policy: stage.policy, history, objects, time };
  const drafted = draft(realm.log, command as Command, context);
  if (isRefusal(drafted)) return drafted;
  record(realm.log, drafted, context);
  realm.stored.push({ leaf: drafted.leaf, objects });
  return drafted.entry as Entry<K>;
}

/** A deed that submits one command, and tells the model what it means once it has been acknowledged. */
export function deed<K extends CommandKind>(
  says: string,
  command: Command<K> & { kind: K },
  meaning?: (outcome: Entry<K>["outcome"]) => Act[],
  objects?: Contents,
): Deed {
  return {
    says,
    do(realm) {
      const entry = submit<K>(realm, command, objects);
      if (!isRefusal(entry)) for (const act of meaning?.(entry.outcome) ?? []) tell(realm, act);
      return entry;
    },
  };
}

/** Does each deed in turn, and returns whether all of them were logged. */
export function perform(realm: Realm, deeds: Deed[]): boolean {
  let isAllLogged = true;
  for (const deed of deeds) {
    const answer = deed.do(realm);
    const entry = isRefusal(answer) ? undefined : answer;
    const { status } = (entry?.outcome ?? {}) as { status?: string };
    if (entry?.intent && status && isFinal(status)) tell(realm, { is: "closed", id: entry.intent });
    if (entry?.intent && status === "executed") tell(realm, { is: "executed", id: entry.intent });
    if (entry?.type === "intent.redecided") tell(realm, { is: "decided again", id: entry.intent! });
    const result = isRefusal(answer)
      ? `refused: ${answer.code}`
      : (entry?.type ?? "") + (status ? `: ${status}` : "");
    realm.trail.push({ deed, time: realm.time, isLogged: entry !== undefined, result });
    if (result) realm.model.count(entry ? `entry: ${result}` : result);
    isAllLogged &&= entry !== undefined;
  }
  return isAllLogged;
}

export const spendsIn = (trail: Done[]) =>
  trail.filter(({ result }) => result.startsWith("token.spent")).length;

export function signatureOf(realm: Realm, person: string, claim: Omit<Claim, "realm">): PersonSignature {
  const { crypto, signerNamed } = realm.stage;
  const { kid, sign } = signerNamed(person);
  const [nonce, expires] = [String(realm.serial++).padStart(16, "0"), realm.time + 12 * 3_600_000];
  const text = statementText({ realm: realm.log.state.identity?.genesis ?? null, nonce, expires, ...claim });
  return { person, kid, nonce, expires, signature: crypto.toBase64(sign(text), "base64url") };
}

/** A text as the object of an entry. */
export function objectOf({ stage }: Realm, text: string): [digest: string, objects: Contents] {
  const digest = stage.crypto.digest(text);
  const objects: Contents = Object.create(null);
  objects[digest] = text;
  return [digest, objects];
}

/** The digest of an attachment. The kernel reads none, so none is kept. */
export const ANY_DIGEST = "0".repeat(64);

export const short = (id: string) => id.slice(0, 6);
export const eurosText = (euros: number) => `${euros}.00 EUR`;

/** The kernel only compares the tags of accounts, so these can be ones that read back. */
export const accountTag = (account: string) => Buffer.from(account.padEnd(16)).toString("hex");
export const accountIn = (tag: string) => Buffer.from(tag, "hex").toString().trimEnd();
