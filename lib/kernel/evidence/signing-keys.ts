import { z } from "zod";
import { defineChange, missing, taken } from "../change";
import { publicKeySchema } from "../crypto/public-key";
import { thumbprint } from "../crypto/thumbprint";
import { refuse } from "../refusal";
import { logVkeys } from "./log-origin";

const ed25519Schema = publicKeySchema.options[0];

/** A new log key signs beside the old until that is retired. A new token key mints alone at once. */
export const rotateKey = defineChange({
  schema: z.strictObject({
    kind: z.literal("key.rotate"),
    use: z.enum(["log", "token"]),
    key: ed25519Schema,
  }),
  type: "key.rotated",
  targets: ({ use }) => [`${use} keys`],
  check(state, { use, key }) {
    const inUse = [...state.logKeys, ...state.tokenKeys.map((held) => held.key), state.identity!.recoveryKey];
    if (inUse.some(({ x }) => x === key.x)) return taken("This key", "key");
    if (use === "token" || state.logKeys.length === 1) return undefined;
    return refuse("conflict", "rotation_unfinished", "Retire one of the two log keys first", "key");
  },
  apply(state, { use, key }, { crypto }) {
    if (use === "token") {
      // The key before stays known, for the tokens that it minted in its last minute.
      state.tokenKeys = [{ key, kid: thumbprint(crypto, key) }, state.tokenKeys[0]!];
      return;
    }
    state.logKeys = [...state.logKeys, key];
    const [by, vkey] = logVkeys(crypto, state) as [string, string];
    state.evidence.keyLinks.push({ vkey, by });
  },
});

export const retireLogKey = defineChange({
  schema: z.strictObject({ kind: z.literal("key.retire"), key: ed25519Schema }),
  type: "key.retired",
  targets: () => ["log keys"],
  check({ logKeys }, { key }) {
    if (!logKeys.some(({ x }) => x === key.x)) return missing("such log key", "key");
    return logKeys.length > 1 ? undefined : refuse("conflict", "last_key", "The log needs a key", "key");
  },
  apply: (state, { key }) => void (state.logKeys = state.logKeys.filter(({ x }) => x !== key.x)),
});
