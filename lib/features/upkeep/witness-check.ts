import { lastCosigned } from "../../adapters/witness/client";
import type { Gateway } from "../../engine/gateway";
import { logOrigin } from "../../kernel/evidence/log-origin";
import { isRefusal } from "../../kernel/refusal";
import { peekCheckpoint } from "../../kernel/tlog/checkpoint";
import { reachWitness } from "../evidence/reach-witness";
import { storedProver } from "../evidence/tiles";

export interface WitnessAnswer {
  witness: string;
  /** `ahead` if it has cosigned entries that this log lacks, and `silent` if it could not say. */
  standing: "agrees" | "ahead" | "silent";
  detail: string;
}

/** Asks each witness what it last cosigned. Nothing is sent to be cosigned, so a mere copy of a log may ask. */
export async function checkAgainstWitnesses(gateway: Gateway): Promise<WitnessAnswer[]> {
  const state = gateway.peek();
  return Promise.all(
    state.evidence.witnessing.witnesses.map(async (configured): Promise<WitnessAnswer> => {
      const witness = configured.vkey.split("+")[0]!;
      const note = await lastCosigned(reachWitness(gateway, configured), logOrigin(state));
      const seen = isRefusal(note) ? note : peekCheckpoint(gateway.crypto, note);
      if (isRefusal(seen)) return { witness, standing: "silent", detail: seen.message };
      // Read after the answer, since a running server may have written and had witnessed more meanwhile.
      const size = await gateway.read((current) => current.size);
      const agrees =
        seen.size <= size &&
        Buffer.compare(await storedProver(gateway, size).rootAt(seen.size), seen.root) === 0;
      const detail = agrees
        ? `It last cosigned ${seen.size} entries, and this log begins with them.`
        : `It has cosigned ${seen.size} entries, and this log of ${size} lacks some of them.`;
      return { witness, standing: agrees ? "agrees" : "ahead", detail };
    }),
  );
}
