import { RULES_VERSION } from "../kernel/versions/version";
import type { Audit } from "./audit";
import { addFinding, incomplete, isoTime, type Results } from "./report";

// What the state at the end of a sound log says of the log itself.

export function concludeSuccessions({ realmLog }: Audit, results: Results) {
  const { divergence } = realmLog.state.evidence;
  if (divergence)
    addFinding(
      results,
      incomplete(
        "consistency",
        divergence.index,
        "witness_ahead",
        "The gateway found that a witness had seen entries which this log lacks",
      ),
    );
  for (const { index, witnessedSize } of realmLog.state.evidence.successions) {
    results.notes.push(
      `A successor log began at entry ${index}. Witnesses had seen ${witnessedSize} entries of the log before it, and those that were lost cannot be checked.`,
    );
  }
}

export function concludeSetBacks({ realmLog }: Audit, results: Results) {
  for (const { index, from, to } of realmLog.state.evidence.setBacks) {
    results.notes.push(
      `The realm's clock was set back at entry ${index}, from ${isoTime(from)} to ${isoTime(to)}. Earlier entries that are dated after that were decided by a wrong time.`,
    );
  }
}

export function concludeRules({ realmLog: { state } }: Audit, results: Results) {
  results.rules = state.rulesPeriods.map((period, position) => ({
    ...period,
    to: (state.rulesPeriods[position + 1]?.from ?? state.size) - 1,
  }));
  for (const { version, from, to } of results.rules) {
    if (version < RULES_VERSION)
      results.notes.push(
        `Entries ${from} to ${to} were decided under version ${version} of the rules, and were not held to what later versions added.`,
      );
  }
}
