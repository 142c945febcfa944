import { readChange, type Change } from "../kernel/all-changes";
import { isEntry, type Entry } from "../kernel/all-commands";
import { loggedCosignatures, WITNESS_WINDOW } from "../kernel/evidence/witness-log";
import { isRefusal } from "../kernel/refusal";
import { quorumTime } from "../kernel/tlog/cosignature";
import { appendLeaf, rootOf } from "../kernel/tlog/frontier";
import {
  acknowledge,
  CLOCK_LEEWAY_MS,
  noteSetBack,
  noteSpend,
  noteWitnessed,
  type Stretch,
} from "../kernel/tlog/punctuality";
import type { Audit, Verifier } from "./audit";
import type { ReadLine } from "./bundle";
import { addFinding, incomplete, invalid, isoTime, type Finding, type Results } from "./report";

const toleranceOf = ({ realmLog }: Audit) => realmLog.state.evidence.witnessing.toleranceSeconds * 1000;

/** Moves the lagging tree up to `size`, and returns the entries that it passed. */
function catchUp({ crypto }: Verifier, { lagging, recent }: Audit, size: number) {
  const passed = recent.splice(0, size - lagging.size);
  for (const { hash } of passed) appendLeaf(crypto, lagging, hash);
  return passed;
}

/** The first of some entries, which end at `size`, that is dated after witnesses saw it. */
function checkNotAhead(entries: Audit["recent"], size: number, witnessedAt: number): Finding | undefined {
  const position = entries.findIndex(({ time }) => time > witnessedAt + CLOCK_LEEWAY_MS);
  if (position < 0) return undefined;
  const message = `The entry is dated ${isoTime(entries[position]!.time)}, but witnesses had seen it by ${isoTime(witnessedAt)}`;
  return invalid("clock", size - entries.length + position, "clock_ahead", message);
}

function checkLogged(
  verifier: Verifier,
  audit: Audit,
  { index, time, command }: Entry<"log.witness">,
): Finding | undefined {
  const { crypto, trust } = verifier;
  const covered = catchUp(verifier, audit, command.size);
  if (crypto.toBase64(rootOf(crypto, audit.lagging), "base64") !== command.root) {
    return invalid(
      "consistency",
      index,
      "fork",
      `The witnesses cosigned other entries than this log's first ${command.size}`,
    );
  }
  if (trust.quorum === 0) return undefined;
  const cosignatures = loggedCosignatures(crypto, audit.realmLog.state, command, trust.witnesses);
  if (isRefusal(cosignatures)) return invalid("witnesses", index, "bad_cosignature", cosignatures.message);
  const witnessedAt = quorumTime(cosignatures, trust.quorum);
  if (witnessedAt === undefined) return undefined;
  audit.isWatched = true;
  noteWitnessed(audit.punctuality, command.size, witnessedAt, toleranceOf(audit));
  if (witnessedAt > time + CLOCK_LEEWAY_MS)
    return invalid(
      "clock",
      index,
      "clock_behind",
      "The entry is dated before the cosignatures that it holds",
    );
  return checkNotAhead(covered, command.size, witnessedAt);
}

/** Holds the operator's clock against the pinned witnesses', for an entry that has just been applied. */
export function followTime(
  verifier: Verifier,
  audit: Audit,
  { entry, objects }: ReadLine,
  hash: Uint8Array,
): Finding | undefined {
  // A copy, since a view would keep its whole buffer alive.
  audit.recent.push({ hash: new Uint8Array(hash), time: entry.time });
  if (audit.recent.length > 2 * WITNESS_WINDOW) catchUp(verifier, audit, entry.index - WITNESS_WINDOW);
  if (isEntry(entry, "clock.set") && entry.outcome.back) {
    const { to } = entry.command;
    for (const earlier of audit.recent) earlier.time = Math.min(earlier.time, to);
    noteSetBack(audit.punctuality, entry.index, to);
  }
  if (entry.type === "token.spent") noteSpend(audit.punctuality, entry.index, entry.time);
  if (isEntry(entry, "change.sign") && entry.type === "outage.acknowledged") {
    const { first, last } = readChange(objects?.[entry.command.change]) as Change<"outage.acknowledge">;
    acknowledge(audit.punctuality, { first, last });
    audit.outages.push({ first, last });
  }
  const { evidence } = audit.realmLog.state;
  if (evidence.handedOverAt === entry.index && !audit.isWatched && audit.punctuality.spent.length > 0) {
    // The pinned witnesses were not there to see earlier spends, and two admins have signed for their coming.
    audit.punctuality = structuredClone(evidence.punctuality);
    audit.watchedFrom = entry.index;
  }
  return isEntry(entry, "log.witness") ? checkLogged(verifier, audit, entry) : undefined;
}

/** The bundle's own cosignatures cover whatever no logged ones did. */
export function concludeTime(audit: Audit, witnessedAt: number, results: Results): void {
  const { size } = audit.realmLog.state;
  const ledger = structuredClone(audit.punctuality);
  noteWitnessed(ledger, size, witnessedAt, toleranceOf(audit));
  addFinding(results, checkNotAhead(audit.recent, size, witnessedAt));
  const isSetBack = ({ first, last }: Stretch) =>
    first === last && audit.realmLog.state.evidence.setBacks.some(({ index }) => index === first);
  for (const { first } of ledger.late.filter(isSetBack)) {
    const message = "The realm's clock was set back, and no two admins have acknowledged that";
    addFinding(results, incomplete("clock", first, "clock_set_back", message));
  }
  for (const { first, last } of ledger.late.filter((stretch) => !isSetBack(stretch))) {
    const message = `Spends in entries ${first} to ${last} were witnessed late, and no two admins have acknowledged the outage`;
    addFinding(results, incomplete("clock", first, "witnessed_late", message));
  }
  for (const { first, last } of audit.outages.filter((stretch) => !isSetBack(stretch))) {
    results.notes.push(
      `The times of spends in entries ${first} to ${last} rest on two admins' word, since no witness saw them promptly.`,
    );
  }
  if (audit.watchedFrom !== undefined) {
    results.notes.push(
      `The first outside witness was added at entry ${audit.watchedFrom}. The times of earlier spends rest on the witness inside the gateway.`,
    );
  }
  results.finished.add("clock");
}
