import { writeTrust } from "../lib/engine/data-folder";
import { bundleText } from "../lib/features/evidence/bundle";
import { readCosigned } from "../lib/features/evidence/cosigned";
import { localWitnessing } from "../lib/features/evidence/local-witness";
import { witnessRound } from "../lib/features/evidence/witnessing";
import { orThrow } from "../lib/kernel/refusal";
import { openWorkload } from "./workload";

/** The workload under the witness inside its gateway, with `trust.json` to match. */
export async function openWitnessed(folder: string, options?: Parameters<typeof openWorkload>[2]) {
  const workload = await openWorkload(folder, "", options);
  const { gateway, cast } = workload;
  orThrow(await cast.change({ kind: "witnessing.set", ...localWitnessing(gateway) }));
  await writeTrust(gateway, folder);
  return {
    ...workload,
    async bundle() {
      // The first round logs its cosignature, and the second covers that entry.
      await witnessRound(gateway);
      await witnessRound(gateway);
      return bundleText(gateway, await readCosigned(gateway));
    },
  };
}
