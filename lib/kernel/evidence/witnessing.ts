import { z } from "zod";
import type { Primitives } from "../crypto/primitives";
import { isRefusal, refuse, type Refusal } from "../refusal";
import { parseVkey } from "../tlog/note";

export const MAX_WITNESSES = 16;

/** How the name of the witness inside the gateway begins. */
export const LOCAL_WITNESS_PREFIX = "procura.local/";

export const witnessingSchema = z.strictObject({
  /** A witness with no address is the one inside the gateway, which is not independent. */
  witnesses: z
    .array(
      z.strictObject({
        vkey: z.string().max(300),
        url: z
          .url({ protocol: /^https?$/ })
          .max(500)
          .optional(),
      }),
    )
    .max(MAX_WITNESSES, `A realm has at most ${MAX_WITNESSES} witnesses`),
  quorum: z.int().min(0),
  /** A spend witnessed later than this leaves the verdict incomplete. */
  toleranceSeconds: z.int().min(10).max(86_400),
  /** The gateway stops authorizing when a quorum has been out of reach for this long. */
  haltSeconds: z
    .int()
    .min(1)
    .max(7 * 86_400),
});

export type Witnessing = z.infer<typeof witnessingSchema>;

export const NO_WITNESSING: Witnessing = {
  witnesses: [],
  quorum: 0,
  toleranceSeconds: 300,
  haltSeconds: 900,
};

export function checkWitnesses(
  crypto: Primitives,
  { witnesses, quorum }: { witnesses: { vkey: string }[]; quorum: number },
): Refusal | undefined {
  const keys = new Set<string>();
  for (const { vkey } of witnesses) {
    const key = parseVkey(crypto, vkey, "witness");
    if (isRefusal(key)) return { ...key, field: "witnesses" };
    keys.add(key.publicKey.x);
  }
  if (keys.size < witnesses.length)
    return refuse("invalid", "bad_vkey", "A witness is listed twice", "witnesses");
  if (quorum <= keys.size) return undefined;
  return refuse(
    "invalid",
    "quorum_unreachable",
    "The quorum is larger than the number of witnesses",
    "quorum",
  );
}
