import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { haltOf } from "../../kernel/evidence/halt";
import { logOrigin, logVkeys } from "../../kernel/evidence/log-origin";
import { hasRole } from "../../kernel/lookup";
import { isRefusal } from "../../kernel/refusal";
import type { Stretch } from "../../kernel/tlog/punctuality";
import { trustOf } from "../../verify/trust";
import { readCosigned } from "./cosigned";
import { READERS } from "./readers";

const spanning = (runs: Stretch[]) => ({ first: runs[0]!.first, last: runs.at(-1)!.last });

/** The realm's witnesses, how far behind each is, and whatever waits for two admins. */
export async function readWitnessing(gateway: Gateway, caller: PersonCaller) {
  const stored = await readCosigned(gateway);
  const found = await readAs(gateway, caller, READERS, (state, person, time) => {
    const { witnessing, punctuality, divergence, successions, lastWork } = state.evidence;
    const halt = haltOf(state, time);
    const isOut = halt?.code === "witnesses_unreachable";
    return {
      mayEdit: hasRole(person, "admin"),
      witnessing,
      version: state.versions.get("witnessing") ?? 0,
      origin: logOrigin(state),
      vkeys: logVkeys(gateway.crypto, state),
      halt: halt ?? gateway.impediment(),
      divergence,
      successions: [...successions],
      setBacks: state.evidence.setBacks.map(({ index }) => index),
      /** Spends that no witness saw in time. */
      outages: structuredClone([...punctuality.late, ...(isOut ? [spanning(punctuality.waiting)] : [])]),
      work: lastWork + 1,
    };
  });
  if (isRefusal(found)) return found;
  const witnesses = found.witnessing.witnesses.map(({ vkey, url }) => {
    const { size = 0, time, fault } = stored.witnesses.find((status) => status.vkey === vkey) ?? {};
    return { vkey, url, size, time, fault, behind: Math.max(0, found.work - size) };
  });
  return { ...found, witnesses };
}

/** What the realm says of its own keys. */
export const readTrust = (gateway: Gateway, caller: PersonCaller, url: string) =>
  readAs(gateway, caller, READERS, (state) =>
    JSON.stringify(trustOf(gateway.crypto, state, `${url}/log/${gateway.id}/witness`), null, 2),
  );
