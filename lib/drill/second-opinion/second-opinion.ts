import type { Primitives } from "../../kernel/crypto/primitives";
import type { LoadCedar } from "../../kernel/policy/cedar";
import type { PolicyEngine } from "../../kernel/policy/engine";
import type { Observer } from "../../verify/audit";
import { addFinding, emptyResults, incomplete } from "../../verify/report";
import { freshPolicyEngine } from "./fresh-cedar";
import { modelOpinion } from "./model-opinion";

const JUDGED =
  "freezes, stops, rejections, suspensions, revocations, expiry, replaced keys, blocked or changed payees, single use, and each grant's operations and limits";
const NOT_JUDGED =
  "what the rules require, including how many approvers and from which groups; a grant's accounts, payees and countries; budgets; windows by any key but the payee; usage from before a renewal; duplicates, bills and refunds; dates, delays and breakers; what a directory revoked; and any other kind of entry";

const number = (count: number) => count.toLocaleString("en");

/** What lets a verifier do without two things that it shares with the gateway: the policy cache, and the kernel. */
export function secondOpinion(
  crypto: Primitives,
  loadCedar: LoadCedar,
): { policy: PolicyEngine; observer: Observer } {
  const opinion = modelOpinion();
  const own = emptyResults();
  let asked = 0;
  /** Why the model has stopped listening. */
  let lost: string | undefined;

  const observer: Observer = {
    hear({ entry, objects }, state) {
      if (lost) return;
      try {
        for (const fault of opinion.hear({ crypto, entry, objects, state })) {
          const message = `The rules allow this, but the independent model objects, so one of them is wrong. ${fault}`;
          addFinding(own, incomplete("decisions", entry.index, "model_objects", message));
        }
      } catch (error) {
        lost = `The model could not follow entry ${entry.index} (${(error as Error).message}), and judged nothing from there on.`;
      }
    },
    conclude(results) {
      for (const finding of own.findings) addFinding(results, finding);
      const { judged, unjudged } = opinion.tally;
      results.notes.push(
        `Second opinion: Cedar was asked afresh ${number(asked)} times, against every rule.`,
        `The independent model judged ${number(judged)} spends for ${JUDGED}.`,
        ...[...unjudged].map(
          ([why, count]) => `It did not judge ${number(count)} spends of intents that ${why}.`,
        ),
        `It does not judge ${NOT_JUDGED}.`,
      );
      if (lost) addFinding(results, incomplete("decisions", null, "model_lost", lost));
    },
  };
  return { policy: freshPolicyEngine(loadCedar, () => asked++), observer };
}
