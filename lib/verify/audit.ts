import type { Belonging, Whereabouts } from "../formats/entries/data-subject";
import { canonical } from "../kernel/crypto/canonical";
import type { Primitives } from "../kernel/crypto/primitives";
import type { HistoryValue } from "../kernel/history";
import type { PolicyEngine } from "../kernel/policy/engine";
import { emptyRealmLog, type RealmLog } from "../kernel/realm-log";
import type { RealmState } from "../kernel/state";
import { emptyFrontier, type Frontier } from "../kernel/tlog/frontier";
import { emptyPunctuality, type Punctuality, type Stretch } from "../kernel/tlog/punctuality";
import type { ReadLine } from "./bundle";
import { emptyPacked, type Packed } from "./packed-map";
import type { PlanRuns } from "./plan-runs";
import type { Redaction } from "./redaction";
import type { Results } from "./report";
import type { BatchChecker } from "./signatures";
import type { Trust } from "./trust";

/** Is told of each entry that has held, with the state after it, and may add to the report on a whole log. */
export interface Observer {
  hear(line: ReadLine, state: RealmState): void;
  conclude(results: Results): void;
}

/** What the verifier is given besides the evidence. */
export interface Verifier {
  crypto: Primitives;
  policy: PolicyEngine;
  trust: Trust;
  /** Checks entries' signatures off this thread. Without it they are checked here. */
  checkBatch?: BatchChecker | undefined;
  observer?: Observer | undefined;
}

/** Everything that the verifier remembers of the entries so far. It is plain data, kept to resume from. */
export interface Audit {
  /** What it was checked against. */
  pinned: string;
  realmLog: RealmLog;
  history: Packed<HistoryValue>;
  tagKey: string | undefined;
  belongings: Packed<Belonging>;
  plans: PlanRuns;
  /** Attachments that are absent, and that no erasure has yet explained. */
  absent: Whereabouts[];
  /** By data subject, how many attachments are gone on the order of two admins. */
  erased: Map<string, number>;
  /** The tree some way back and the entries since, from which any recent root follows. */
  lagging: Frontier;
  recent: { hash: Uint8Array; time: number }[];
  /** By the pinned witnesses, which may not be the realm's own. */
  punctuality: Punctuality;
  outages: Stretch[];
  /** Whether a quorum of the pinned witnesses has cosigned anything yet. */
  isWatched: boolean;
  /** The entry before which the times of spends are taken from the witness inside the gateway. */
  watchedFrom: number | undefined;
  /** Set while a redacted bundle is read. Such an audit is never kept. */
  redaction?: Redaction | undefined;
}

/** A witness's address and the keys after a rotation change nothing that a whole log is checked against. */
export function pinOf({ crypto, trust }: Pick<Verifier, "crypto" | "trust">): string {
  const { origin, genesis, log, witnesses, quorum } = trust;
  return crypto.digest(canonical([origin, genesis, log, witnesses.map(({ vkey }) => vkey), quorum]));
}

export function newAudit(verifier: Verifier): Audit {
  return {
    pinned: pinOf(verifier),
    realmLog: emptyRealmLog(),
    history: emptyPacked(),
    tagKey: undefined,
    belongings: emptyPacked(),
    plans: new Map(),
    absent: [],
    erased: new Map(),
    lagging: emptyFrontier(),
    recent: [],
    punctuality: emptyPunctuality(),
    outages: [],
    isWatched: false,
    watchedFrom: undefined,
  };
}
