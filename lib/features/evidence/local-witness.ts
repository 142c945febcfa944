import type { Dependencies } from "../../engine/gateway";
import { LOCAL_WITNESS_PREFIX, NO_WITNESSING, type Witnessing } from "../../kernel/evidence/witnessing";
import { vkeyOf } from "../../kernel/tlog/note";

/** What a new realm starts with: one witness inside the gateway, until independent ones are added. */
export function localWitnessing({ crypto, keyring }: Pick<Dependencies, "crypto" | "keyring">): Witnessing {
  const vkey = vkeyOf(
    crypto,
    `${LOCAL_WITNESS_PREFIX}not-independent`,
    keyring.ensure("witness").publicKey,
    "witness",
  );
  return { ...NO_WITNESSING, witnesses: [{ vkey }], quorum: 1 };
}
