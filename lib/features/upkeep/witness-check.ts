import { readHead } from "../../adapters/store/entries";
import { compareWith, lastCosigned, type WitnessLink } from "../../adapters/witness/client";
import type { Gateway } from "../../engine/gateway";
import { logOrigin } from "../../kernel/evidence/log-origin";
import { isRefusal } from "../../kernel/refusal";
import { peekCheckpoint } from "../../kernel/tlog/checkpoint";
import { readCosigned } from "../evidence/cosigned";
import { reachWitness } from "../evidence/reach-witness";
import { storedProver } from "../evidence/tiles";
import { sizeToRemember } from "../evidence/vouching";

export interface WitnessAnswer {
  witness: string;
  /** `ahead` if it has cosigned entries that this log lacks, and `silent` if it could not say. */
  standing: "agrees" | "ahead" | "silent";
  detail: string;
}

/** The size that a witness last cosigned, and whether it is known to have seen other entries than these. */
async function lastSeenBy(gateway: Gateway, link: WitnessLink) {
  const note = await lastCosigned(link, logOrigin(gateway.peek()));
  const seen = isRefusal(note) ? note : peekCheckpoint(gateway.crypto, note);
  if (isRefusal(seen)) return compareWith(link, (await readHead(gateway.store.db, gateway.id)).checkpoint);
  const size = await gateway.read((state) => state.size);
  const differs =
    seen.size <= size && Buffer.compare(await storedProver(gateway, size).rootAt(seen.size), seen.root) !== 0;
  return { size: seen.size, differs };
}

/** Asks each witness what it last cosigned. None is moved on by that, so a mere copy of a log may ask. */
export async function checkAgainstWitnesses(gateway: Gateway): Promise<WitnessAnswer[]> {
  const { evidence } = gateway.peek();
  const expected = Math.max(1, sizeToRemember(evidence, (await readCosigned(gateway)).witnesses));
  return Promise.all(
    evidence.witnessing.witnesses.map(async (configured): Promise<WitnessAnswer> => {
      const witness = configured.vkey.split("+")[0]!;
      const seen = await lastSeenBy(gateway, reachWitness(gateway, configured));
      if (isRefusal(seen)) return { witness, standing: "silent", detail: seen.message };
      // Read after the answer, since a running server may have written and had witnessed more meanwhile.
      const size = await gateway.read((current) => current.size);
      if (seen.differs || seen.size > size) {
        const detail = `It has cosigned ${seen.size} entries, and this log of ${size} lacks some of them.`;
        return { witness, standing: "ahead", detail };
      }
      return seen.size < expected
        ? {
            witness,
            standing: "silent",
            detail: `It remembers only ${seen.size} of this log's ${size} entries.`,
          }
        : {
            witness,
            standing: "agrees",
            detail: `It last cosigned ${seen.size} of this log's ${size} entries.`,
          };
    }),
  );
}
