import type { Projector } from "../../engine/projector";
import { changesMadeBy } from "../../formats/entries/changes";
import { isEntry } from "../../kernel/all-commands";
import { canonical } from "../../kernel/crypto/canonical";

export const projectPolicyVersions: Projector = ({ entry, objects }, { realm, writes }) => {
  let signers: string[];
  if (isEntry(entry, "realm.found")) signers = entry.command.signatures.map(({ person }) => person);
  else if (isEntry(entry, "change.sign") && changesMadeBy("policy.publish", entry, objects).length > 0)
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
