import type { Logger } from "pino";
import type { Connector } from "../adapters/connectors/connector";
import type { Keyring } from "../adapters/keys/keyring";
import type { Store } from "../adapters/store/store";
import type { Progress } from "../adapters/store/writes";
import type { Tracing } from "../adapters/tracing";
import type { WitnessMemory } from "../adapters/witness/memory";
import type { Command, CommandKind, Entry } from "../kernel/all-commands";
import type { Carried } from "../kernel/crypto/attachment";
import type { Primitives } from "../kernel/crypto/primitives";
import type { Sealer } from "../kernel/intents/envelope";
import type { OpenIntent } from "../kernel/intents/open-intent";
import type { PolicyEngine } from "../kernel/policy/engine";
import type { Recorded } from "../kernel/realm-log";
import type { Refusal } from "../kernel/refusal";
import type { RealmState } from "../kernel/state";
import type { Alerts } from "./alerts";
import type { Clock, RealmClock } from "./clock";
import type { News } from "./news";
import type { Parser } from "./plans/parser";
import type { readList } from "./read-list";

/** What a gateway is made from. Realms in one process share these. */
export interface Dependencies {
  /** The data folder. */
  folder: string;
  store: Store;
  keyring: Keyring;
  crypto: Primitives;
  policy: PolicyEngine;
  clock: Clock;
  log: Logger;
  alerts: Alerts;
  /** What the witness inside the gateway has cosigned. It is kept apart from the database. */
  witnessMemory(): WitnessMemory;
  /** Takes the place of the connector that the realm's own configuration would give. */
  connectors?: Record<string, Connector>;
  /** Each gateway gives its sequencer its own. */
  sending?: Sending;
  /** How many denials of one enrolled agent are logged in an hour. The default is 1,000. */
  denialsPerHour?: number | undefined;
}

/** What a gateway's dispatcher shares with its commits, and with whoever shuts it down. */
export interface Sending {
  /** Once this is set no token is spent or delivered, and calls in flight finish. */
  isStopping: boolean;
  /** The spend of a token that was just minted, if a slot is free for its call. With no dispatcher, nothing is spent. */
  spendAtOnce?(state: RealmState, intent: OpenIntent): Submission | undefined;
}

export interface Submission<K extends CommandKind = CommandKind> extends Carried {
  command: Command<K>;
  /** Decided next, in order and in the same commit, if the command is accepted. */
  sequel?: Submission[] | undefined;
  /** It spends a token that this very commit signed. */
  isOwnToken?: true;
}

/** An entry with everything that it carries. */
export interface Logged extends Recorded, Carried {
  /** What it changed about its intent. Known only to the process that wrote it. */
  progress?: Progress | undefined;
}

export interface Committed<K extends CommandKind = CommandKind> {
  entry: Entry<K>;
  /** The entry and those that it led to in the same commit. */
  logged: Logged[];
  /** What it led to beyond what one commit takes. `submit` resolves after these too. */
  overflow: Submission[];
}

/** `own` is false for entries that another process wrote. */
export type CommitListener = (logged: Logged[], own: boolean) => void;

/** The only way to the log and the state. */
export interface Sequencer {
  /** Decides a command, and resolves once its entry, or what its refusal rests on, is on disk. */
  submit<K extends CommandKind>(
    submission: Submission<K> & { command: { kind: K } },
  ): Promise<Committed<K> | Refusal>;
  /**
   * For the realm's own work on many intents, which goes a little at a time so that others get their turns in
   * between. Resolves once these, and all that were given here before, have been decided or refused.
   */
  submitAll(submissions: Submission[]): Promise<void>;
  /** Whether enough is waiting to fill the next commit. */
  isBusy(): boolean;
  /** The entry that a command would make. Changes nothing. */
  preview<K extends CommandKind>(
    submission: Submission<K> & { command: { kind: K } },
  ): Promise<Entry<K> | Refusal>;
  /**
   * Looks at the state as committed by every replica. `look` must be synchronous, must change nothing, and
   * should copy what it returns, since the state is updated in place.
   */
  read<T>(look: (state: RealmState, time: number) => T): Promise<T>;
  /** Takes the realm's lock and commits, as a command would, but changes nothing. Rejects with the cause. */
  probe(): Promise<void>;
  /** The state without waiting. It may be stale or uncommitted: use it only where `decide` checks again. */
  peek(): RealmState;
  /** Realm time, which goes backwards only by a `clock.set_back` entry. */
  now(): number;
  realmClock: RealmClock;
  /** While `reason` gives one, this process refuses with it whatever would authorize. */
  holdBack(reason: () => Refusal | undefined): void;
  /** Why this process authorizes nothing, whatever the log says. */
  impediment(): Refusal | undefined;
  /** Returns a function that removes the listener. */
  onCommit(listener: CommitListener): () => void;
  idle(): Promise<void>;
}

/** One realm, running. The verbs in `lib/features` are functions over it. */
export interface Gateway extends Dependencies, Sequencer, News {
  /** The realm's id, as in `/log/REALM`. */
  id: string;
  sending: Sending;
  /** Set by a server that sends traces. */
  tracing?: Tracing;
  /** Checks these intents' payees afresh and logs any new answer. Gives those that may not go on as they are. */
  recheck(intents: string[]): Promise<string[]>;
  sealer(): Promise<Sealer>;
  connector(id: string): Connector;
  /** Lowers untrusted plan source, under a deadline. */
  parser: Parser;
  /** Handed in, because the console's bundle cannot find the script of its thread. */
  readList: typeof readList;
  /** The salted content of a person's, an account's or a payee's profile. Undefined once erased. */
  profile(digest: string): Promise<string | undefined>;
  /** Resolves at the intent's next entry, or with undefined when the wait ends first. */
  nextEntry(intent: string, timeoutMs: number): Promise<Logged | undefined>;
  /** How many requests this process has refused in place of logging a denial, by enrolled agent. */
  unloggedDenials: ReadonlyMap<string, number>;
  /** Caches that must be dropped when attachments are erased. */
  caches: { clear(): void }[];
  /** Finishes what is under way, and stops. */
  close(): Promise<void>;
}
