import { z } from "zod";
import { checkAuthority, isReason } from "../checks/authority";
import { assess } from "../checks/safeguards";
import { defineCommand } from "../command";
import { canonical } from "../crypto/canonical";
import { meterReads } from "../grants/shares";
import { isUnscreened, waitsForScreening } from "../payees/screening";
import { checkLookUp, foundRecordSchema } from "../records/look-up";
import { refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { applyRuling, movesIntent } from "./lifecycle";
import type { CheckedIntent } from "./normal-form";
import type { OpenIntent, Ruling } from "./open-intent";
import { factsSchema, intentIdSchema } from "./proposal";
import { canBeMintedAgain, revalidate } from "./revalidate";
import { withNameCheck } from "./risk-score";
import { waitFor } from "./ruling";
import { isWaiting } from "./status";

export const NOTHING_NEW = "nothing_new";

/** The digest that an intent's checks are about: its payee's details, or its bank record's. */
export const checkedDetailsOf = ({ findings, proposal }: OpenIntent) =>
  findings.payee ?? proposal.facts?.record?.details;

const schema = z.strictObject({
  kind: z.literal("intent.recheck"),
  intent: intentIdSchema,
  payee: factsSchema.shape.payee.unwrap().omit({ down: true }).optional(),
  /** In place of `payee`: what the source of its record says now, or null if it no longer has one. Since version 2. */
  lookUp: foundRecordSchema.nullable().optional(),
});

type Recheck = z.infer<typeof schema>;

const nothingNew = (why: string) => refuse("conflict", NOTHING_NEW, why);

function checkNews(
  state: RealmState,
  intent: OpenIntent,
  checked: CheckedIntent,
  { payee, lookUp }: Recheck,
) {
  if (!payee) {
    if (lookUp === undefined || !checked.operation.record) return nothingNew("The intent has no such record");
    const isSame = lookUp && canonical(lookUp.values) === canonical(checked.recordFacts ?? null);
    return isSame
      ? nothingNew("The record says what it said before")
      : checkLookUp(checked.operation, lookUp ?? undefined);
  }
  if (lookUp !== undefined || checkedDetailsOf(intent) !== payee.details)
    return nothingNew("No intent that waits has this payee");
  if (state.rules >= 2 && checked.record && !payee.country)
    return refuse("invalid", "invalid_command", "The checks of a beneficiary give its country");
  const isWaived = waitsForScreening(intent) && !isUnscreened(state, checked);
  return !isWaived && canonical(payee) === canonical(intent.proposal.facts?.payee ?? null)
    ? nothingNew("The checks say what they said before")
    : undefined;
}

const withNews = ({ proposal }: OpenIntent, { payee, lookUp }: Recheck) => ({
  ...proposal,
  facts: { ...proposal.facts, ...(payee ? { payee } : { lookUp: lookUp ?? undefined }) },
});

/** Decides a waiting intent again because its record, or its payee's name check or screening, now says something else or is no longer needed. */
export const recheckPayee = defineCommand<Recheck, Ruling>({
  schema,
  type: "intent.redecided",
  ...movesIntent,
  reads(state, command) {
    // The record may now give another key.
    const intent = state.intents.get(command.intent);
    return [
      ...movesIntent.reads(state, command),
      ...(intent ? meterReads(state, withNews(intent, command)) : []),
    ];
  },
  attachments: ({ lookUp }) => [lookUp?.details],
  decide(state, command, context): Ruling | Refusal {
    const { intent: id, payee } = command;
    const intent = state.intents.get(id);
    const checked =
      intent && (isWaiting(intent.status) || canBeMintedAgain(state, intent))
        ? revalidate(state, intent, context.time)
        : undefined;
    if (!intent || !checked || "ground" in checked) return nothingNew("No such intent is waiting");
    const stale = checkNews(state, intent, checked, command);
    if (stale) return stale;

    const proposal = withNews(intent, command);
    const { risk: before } = intent.findings;
    const risk = payee ? withNameCheck(before, payee.nameCheck, state.policy.weights, state.rules) : before;
    const findings = { ...intent.findings, risk };
    const rechecked = checkAuthority(state, { ...intent, proposal, batchNeeds: undefined }, context.time);
    const assessment = isReason(rechecked)
      ? { grounds: [rechecked] }
      : assess(state, rechecked, findings, context);
    if ("grounds" in assessment)
      return { status: "denied", policy: state.policy.version, findings, grounds: assessment.grounds };
    return { ...waitFor(state, proposal, assessment.obligations, context.time), findings };
  },
  apply(state, { command, outcome, index, time }) {
    const intent = state.intents.get(command.intent)!;
    intent.proposal = withNews(intent, command);
    applyRuling(state, intent, outcome, { index, time });
  },
});
