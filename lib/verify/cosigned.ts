import { LOCAL_WITNESS_PREFIX } from "../kernel/evidence/witnessing";
import { isRefusal } from "../kernel/refusal";
import { cosignaturesOn, quorumTime } from "../kernel/tlog/cosignature";
import { parseNote } from "../kernel/tlog/note";
import type { Verifier } from "./audit";
import { addFinding, incomplete, invalid, isoTime, type Results } from "./report";

/** Checks the pinned witnesses' cosignatures on a checkpoint. Returns when a quorum had seen it, if one has. */
export function checkCosigned(
  { crypto, trust }: Pick<Verifier, "crypto" | "trust">,
  checkpoint: string,
  freshAt: number | undefined,
  results: Results,
): number | undefined {
  const lacks = (code: string, message: string) =>
    void addFinding(results, incomplete("witnesses", null, code, message));
  if (trust.quorum === 0) {
    results.notes.push("No witness is required, so rollback and time were not checked.");
    return freshAt === undefined
      ? undefined
      : lacks("too_old", "Without a witness, the bundle's age cannot be established");
  }
  const note = parseNote(crypto, checkpoint);
  const cosignatures = isRefusal(note)
    ? note
    : cosignaturesOn(
        crypto,
        note,
        trust.witnesses.map(({ vkey }) => vkey),
      );
  if (isRefusal(cosignatures))
    return void addFinding(results, invalid("witnesses", null, "bad_cosignature", cosignatures.message));
  const witnessedAt = quorumTime(cosignatures, trust.quorum);
  if (witnessedAt === undefined) {
    return lacks(
      "too_few_cosignatures",
      `${cosignatures.length} of the ${trust.quorum} required witnesses cosigned the checkpoint`,
    );
  }
  // The latest time at which a whole quorum still vouched for this checkpoint.
  results.asOf = quorumTime(cosignatures, cosignatures.length - trust.quorum + 1)!;
  // Cosignatures count whole seconds.
  if (freshAt !== undefined && results.asOf + 1000 <= freshAt) {
    lacks("too_old", `The bundle was cosigned at ${isoTime(results.asOf)}, before ${isoTime(freshAt)}`);
  }
  if (cosignatures.some(({ vkey }) => vkey.startsWith(LOCAL_WITNESS_PREFIX))) {
    results.notes.push("One witness runs inside the gateway. It is not independent of the operator.");
  }
  results.finished.add("witnesses");
  return witnessedAt;
}
