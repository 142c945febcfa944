import { z } from "zod";
import { defineCommand } from "../command";
import type { Primitives } from "../crypto/primitives";
import { isRefusal, refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { cosignaturesOn, quorumTime, type Cosignature } from "../tlog/cosignature";
import { parseNote } from "../tlog/note";
import { CLOCK_LEEWAY_MS, noteWitnessed } from "../tlog/punctuality";
import { logOrigin } from "./log-origin";
import { MAX_WITNESSES } from "./witnessing";

/** Cosignatures are logged within this many entries, which bounds what a verifier must keep to check them. */
export const WITNESS_WINDOW = 65_536;

const schema = z.strictObject({
  kind: z.literal("log.witness"),
  size: z.int().min(1),
  root: z.base64().length(44),
  /** C2SP cosignature lines. */
  cosignatures: z
    .string()
    .max(MAX_WITNESSES * 500)
    .regex(/^(— [^\n]+\n)+$/),
});

/** Those of a logged checkpoint's cosignatures that the given witnesses made. */
export function loggedCosignatures(
  crypto: Primitives,
  state: RealmState,
  { size, root, cosignatures }: z.infer<typeof schema>,
  witnesses: { vkey: string }[],
): Cosignature[] | Refusal {
  const note = parseNote(crypto, `${logOrigin(state)}\n${size}\n${root}\n\n${cosignatures}`);
  return isRefusal(note)
    ? note
    : cosignaturesOn(
        crypto,
        note,
        witnesses.map(({ vkey }) => vkey),
      );
}

/** Records when witnesses saw an earlier checkpoint. The verifier, which has the tree, checks its root. */
export const witnessLog = defineCommand({
  schema,
  type: "log.witnessed",
  decide(state, command, { crypto, time }): { witnessedAt: number } | Refusal {
    const { witnessing, witnessedSize } = state.evidence;
    if (
      command.size <= witnessedSize ||
      command.size > state.size ||
      command.size < state.size - WITNESS_WINDOW
    ) {
      return refuse(
        "conflict",
        "stale_checkpoint",
        "This is not a recent checkpoint that has yet to be logged",
      );
    }
    const cosignatures = loggedCosignatures(crypto, state, command, witnessing.witnesses);
    if (isRefusal(cosignatures)) return cosignatures;
    const witnessedAt = quorumTime(cosignatures, witnessing.quorum);
    if (witnessedAt === undefined)
      return refuse("invalid", "too_few_cosignatures", "Too few of the realm's witnesses cosigned");
    if (witnessedAt <= time + CLOCK_LEEWAY_MS) return { witnessedAt };
    return refuse("conflict", "clock_behind", "The entry is dated before the cosignatures that it holds");
  },
  apply({ evidence }, { command, outcome }) {
    evidence.witnessedSize = command.size;
    noteWitnessed(
      evidence.punctuality,
      command.size,
      outcome.witnessedAt,
      evidence.witnessing.toleranceSeconds * 1000,
    );
  },
});
