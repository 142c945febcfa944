import type { Gateway } from "../../engine/gateway";
import { outlining } from "./outline";
import { finishInTurns } from "./prepare-rules";
import { seekingCautions } from "./slips/cautions";
import type { Vocabulary } from "./vocabulary";

/** Rules as a page lists them. Thousands of them keep no other request waiting. */
export async function readRules({ policy }: Gateway, text: string, vocabulary: Vocabulary) {
  return {
    rules: await finishInTurns(outlining(policy, text, vocabulary)),
    cautions: await finishInTurns(seekingCautions(policy, text, vocabulary)),
  };
}
