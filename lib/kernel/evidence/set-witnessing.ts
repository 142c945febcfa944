import { z } from "zod";
import { labelSchema } from "../catalogue/names";
import { defineChange } from "../change";
import { isRefusal, refuse } from "../refusal";
import { peekCheckpoint } from "../tlog/checkpoint";
import { cosignaturesOn } from "../tlog/cosignature";
import { isKeyName, parseNote } from "../tlog/note";
import { acknowledge } from "../tlog/punctuality";
import { logOrigin, logVkeys } from "./log-origin";
import { checkWitnesses, witnessingSchema } from "./witnessing";

const isOutside = ({ url }: { url?: string | undefined }) => url !== undefined;

export const setWitnessing = defineChange({
  schema: witnessingSchema.extend({ kind: z.literal("witnessing.set") }),
  type: "witnessing.set",
  targets: () => ["witnessing"],
  check: (_state, change, { crypto }) => checkWitnesses(crypto, change),
  apply(state, { witnesses, quorum, toleranceSeconds, haltSeconds }, { index }) {
    const { evidence } = state;
    const { witnessing: before, punctuality } = evidence;
    evidence.hadOutsideWitness ||= before.witnesses.some(isOutside);
    const isHandOver =
      state.rules >= 2 && !evidence.hadOutsideWitness && before.quorum > 0 && witnesses.some(isOutside);
    const dropped = before.witnesses.filter((old) => !witnesses.some(({ vkey }) => vkey === old.vkey));
    if (isHandOver) {
      // Spends that the witness inside the gateway saw in time are settled for good.
      evidence.handedOverAt = index;
      punctuality.spent = [...punctuality.late, ...punctuality.waiting]
        .sort((early, later) => early.first - later.first)
        .map(({ first, last }) => ({ first, last }));
    } else if (quorum > Math.max(0, before.quorum - dropped.length)) {
      // To an auditor who pins the new list, no quorum saw the earlier spends in time.
      punctuality.late = punctuality.spent.map((stretch) => ({ ...stretch }));
    }
    state.evidence.witnessing = { witnesses, quorum, toleranceSeconds, haltSeconds };
    // Dropping a witness that lies ends the halt. An auditor who pinned it still gets no cosignature.
    if (!witnesses.some(({ vkey }) => vkey === state.evidence.divergence?.witness))
      state.evidence.divergence = undefined;
  },
});

/** Two admins vouch for the times of spends that no witness saw promptly. */
export const acknowledgeOutage = defineChange({
  schema: z.strictObject({
    kind: z.literal("outage.acknowledge"),
    first: z.int().min(0),
    last: z.int().min(0),
    reason: labelSchema,
  }),
  type: "outage.acknowledged",
  targets: () => [],
  check: (state, { first, last }) =>
    first <= last && last < state.size
      ? undefined
      : refuse("invalid", "invalid_change", "An outage covers entries that are already in the log", "last"),
  apply: (state, stretch) => acknowledge(state.evidence.punctuality, stretch),
});

/**
 * Carries the realm on under a new origin after witnesses saw entries that are now lost. Those may have
 * held revocations and spends, so no grant survives, and every waiting intent ends with its grant.
 */
export const succeedLog = defineChange({
  schema: z.strictObject({
    kind: z.literal("log.succeed"),
    origin: z.string().max(200).refine(isKeyName, "An origin has no space or plus sign"),
    /** The last checkpoint that a witness cosigned, with that cosignature. */
    checkpoint: z.string().max(8000),
  }),
  type: "log.succeeded",
  targets: () => ["log"],
  check(state, { origin, checkpoint }, { crypto }) {
    const { witnessing, successions } = state.evidence;
    if (origin === state.identity!.origin || successions.some((earlier) => earlier.origin === origin)) {
      return refuse("invalid", "origin_used", "A successor log needs an origin of its own", "origin");
    }
    const bad = (message: string) => refuse("invalid", "bad_checkpoint", message, "checkpoint");
    const [note, cited] = [parseNote(crypto, checkpoint), peekCheckpoint(crypto, checkpoint)];
    if (isRefusal(note) || isRefusal(cited) || cited.origin !== logOrigin(state))
      return bad("This is not a checkpoint of the realm's log");
    const cosignatures = cosignaturesOn(
      crypto,
      note,
      witnessing.witnesses.map(({ vkey }) => vkey),
    );
    return isRefusal(cosignatures) || cosignatures.length === 0
      ? bad("None of the realm's witnesses cosigned this checkpoint")
      : undefined;
  },
  apply(state, { origin, checkpoint }, { index, time, crypto }) {
    const before = logVkeys(crypto, state);
    state.evidence.successions.push({ origin, index, witnessedSize: Number(checkpoint.split("\n")[1]) });
    state.evidence.keyLinks.push(...logVkeys(crypto, state).map((vkey, at) => ({ vkey, by: before[at]! })));
    state.evidence.divergence = undefined;
    for (const grant of state.grants.values()) grant.revokedAt ??= time;
  },
});
