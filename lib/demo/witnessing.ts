import { localWitnessing } from "../features/evidence/local-witness";
import { orThrow } from "../kernel/refusal";
import type { Cast } from "./cast";

/** No witness saw a history that was played on a clock in the past, and the admins say so in the log. */
export async function beginWitnessing(cast: Cast): Promise<void> {
  const last = cast.gateway.peek().size - 1;
  orThrow(
    await cast.change({
      kind: "outage.acknowledge",
      first: 0,
      last,
      reason: "The sample history was played before there was a witness",
    }),
  );
  orThrow(await cast.change({ kind: "witnessing.set", ...localWitnessing(cast.gateway) }));
}
