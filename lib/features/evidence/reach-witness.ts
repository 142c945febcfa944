import { overHttp, type WitnessLink } from "../../adapters/witness/client";
import { respond } from "../../adapters/witness/witness";
import type { Gateway } from "../../engine/gateway";
import { logVkeys } from "../../kernel/evidence/log-origin";
import type { Witnessing } from "../../kernel/evidence/witnessing";
import { refuse } from "../../kernel/refusal";
import { parseVkey, type NoteKey } from "../../kernel/tlog/note";

/** The witness inside the gateway answers the same requests as any other, from a file of its own. */
export function reachWitness(gateway: Gateway, { vkey, url }: Witnessing["witnesses"][number]): WitnessLink {
  if (url !== undefined) return overHttp({ vkey, url });
  const { name, publicKey } = parseVkey(gateway.crypto, vkey, "witness") as NoteKey;
  return {
    vkey,
    async send(path, body) {
      const signer = gateway.keyring.find(publicKey);
      if (!signer)
        return refuse(
          "unavailable",
          "witness_unreachable",
          "The local witness's key is not among this server's keys.",
        );
      const follows = () => logVkeys(gateway.crypto, gateway.peek());
      return respond(
        { name, signer, memory: gateway.witnessMemory(), logVkeys: follows, nowMs: gateway.now },
        path,
        body,
      );
    },
  };
}
