import { compareWith, lastCosigned, overHttp } from "../../adapters/witness/client";
import { isRefusal } from "../../kernel/refusal";
import { incomplete, type Finding } from "../../verify/report";
import type { Trust } from "../../verify/trust";

interface Heard {
  latest: string[];
  witnessedSizes: number[];
  known: Finding[];
}

/**
 * What each pinned witness last cosigned, and a finding for each that did not say. A witness need not hand
 * out its last checkpoint. It then tells its size in answer to `checkpoint`, which may be any of the log's.
 */
export async function askWitnesses({ origin, witnesses }: Trust, checkpoint: string): Promise<Heard> {
  const heard: Heard = { latest: [], witnessedSizes: [], known: [] };

  async function ask({ vkey, url }: Trust["witnesses"][number]) {
    const lacks = (code: string, what: string) =>
      heard.known.push(incomplete("consistency", null, code, `${vkey.split("+", 1)[0]} ${what}`));
    if (url === undefined) return lacks("witness_silent", "was not heard from. It has no url.");
    const link = overHttp({ vkey, url });
    const note = await lastCosigned(link, origin);
    if (!isRefusal(note)) return heard.latest.push(note);
    const seen = await compareWith(link, checkpoint);
    if (isRefusal(seen)) return lacks("witness_silent", `was not heard from. ${seen.message}`);
    if (seen.size === 0) return lacks("witness_silent", "remembers nothing of this log.");
    if (seen.differs)
      return lacks("witness_ahead", `says that it cosigned another history of ${seen.size} entries.`);
    return heard.witnessedSizes.push(seen.size);
  }

  await Promise.all(witnesses.map(ask));
  return heard;
}
