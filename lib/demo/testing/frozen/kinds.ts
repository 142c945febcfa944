import { CHANGES } from "../../../kernel/all-changes";
import { COMMANDS } from "../../../kernel/all-commands";

/** A frozen realm starts at its version. These are logged only over what an earlier one wrote. */
const ON_UPGRADE = ["rules.upgrade", "references.carry", "bank.split"];

export const entriesIn = (bundle) =>
  bundle
    .trimEnd()
    .split("\n")
    .slice(1)
    .map((line) => JSON.parse(JSON.parse(line).entry));

/** The kinds of command and change that a version of the rules has and a bundle lacks. A change must be made. */
export function kindsMissingFrom(bundle, version) {
  const entries = entriesIn(bundle).filter(({ v }) => v === version);
  const commands = entries.map(({ command }) => command.kind);
  const changes = entries
    .filter(({ command, outcome }) => command.kind === "change.sign" && outcome.made)
    .map(({ outcome }) => outcome.kind);
  const missing = (definitions, found) =>
    Object.keys(definitions).filter(
      (kind) => (definitions[kind].since ?? 1) <= version && !found.includes(kind),
    );
  return [...missing(COMMANDS, [...commands, ...ON_UPGRADE]), ...missing(CHANGES, changes)];
}
