import type { Projector } from "../../engine/projector";
import { isEntry } from "../../kernel/all-commands";
import { canonical } from "../../kernel/crypto/canonical";

export const projectPolicyVersions: Projector = ({ entry }, { realm, writes }) => {
  let signers: string[];
  if (isEntry(entry, "realm.found")) signers = entry.command.signatures.map(({ person }) => person);
  else if (entry.type === "policy.published" && isEntry(entry, "change.sign"))
    signers = entry.outcome.signers;
  else return;
  const data = { realm, entry: entry.index, time: entry.time, signers: signers.join() };
  writes.insert("PolicyVersion", data);
};

export const projectMeasurements: Projector = ({ entry }, { realm, writes }) => {
  if (!isEntry(entry, "test.conclude") && !isEntry(entry, "review.label")) return;
  const source = entry.command.kind === "test.conclude" ? "test" : "audit";
  const data = { realm, entry: entry.index, source, measured: canonical(entry.outcome) };
  writes.insert("Measurement", data);
};
