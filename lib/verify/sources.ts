import { checkProfiles } from "../formats/entries/profiles";
import { recordBehind } from "../formats/entries/record-behind";
import { changeIn } from "../formats/entries/changes";
import { isEntry, type Entry } from "../kernel/all-commands";
import { checkRequesters } from "../kernel/approvals/on-behalf";
import { BATCH_TYPE, sealBatch } from "../kernel/batches/request";
import { accountKey, countryOf } from "../kernel/catalogue/bank-account";
import { attachedSalt, attachedText } from "../kernel/crypto/attachment";
import { INTENT_TYPE, sealEnvelope } from "../kernel/intents/envelope";
import type { Source } from "../kernel/intents/proposal";
import { PLAN_TYPE } from "../kernel/plans/request";
import { isRefusal, refuse, type Refusal } from "../kernel/refusal";
import { submissionSigned } from "./plan-source";
import { checkRecords } from "./records";
import { authenticateAttached, checkSays, type Sealed } from "./sealed";

type SourceCheck<K> = (
  source: Extract<Source, { kind: K }>,
  sealed: Sealed<Entry<"intent.propose">>,
) => Refusal | undefined;

const checkAsSigned = (
  { state, entry: { command } }: Sealed<Entry<"intent.propose" | "batch.submit" | "plan.submit">>,
  { claims }: { claims: unknown },
  signed: object,
) => checkSays(command, signed) ?? checkRequesters(state, claims, command.requesters);

/** How the agent's signature reaches an intent, for every kind of source. */
const SOURCES: { [K in Source["kind"]]: SourceCheck<K> } = {
  envelope(source, sealed) {
    const content = sealed.attachments?.[source.envelope];
    if (content === undefined) return undefined;
    const request = authenticateAttached(sealed, content, INTENT_TYPE);
    if (isRefusal(request)) return request;
    const signed = sealEnvelope(
      sealed.sealer,
      sealed.state,
      request,
      attachedText(content),
      attachedSalt(content),
    );
    return isRefusal(signed) ? signed : checkAsSigned(sealed, request, signed.proposal);
  },
  // The plan's own entry has the signature, and `followPlans` runs it again to this step.
  plan: () => undefined,
  // And a line to its batch, in the same way.
  batch: () => undefined,
};

/** `decide` held a tag against the bank's record. This holds the account that was paid against that tag. */
function checkBeneficiary({ entry, sealer, state, attachments }: Sealed<Entry<"intent.propose">>) {
  const record = entry.command.facts?.record;
  const behind = record && recordBehind(sealer.crypto, state, entry.command, attachments);
  if (!behind) return undefined;
  const isSame =
    !isRefusal(behind.beneficiary) &&
    sealer.tag(accountKey(behind.beneficiary.account)) === record.creditor &&
    [undefined, countryOf(behind.beneficiary.account)].includes(entry.command.facts!.payee?.country);
  return isSame
    ? undefined
    : refuse("invalid", "wrong_beneficiary", "The account to be paid is not the bank record's");
}

function checkBatch(sealed: Sealed<Entry<"batch.submit">>): Refusal | undefined {
  const { entry, sealer, state, attachments } = sealed;
  const [envelope, lines] = [entry.command.request.envelope, entry.command.document].map(
    (digest) => attachments?.[digest],
  );
  if (envelope === undefined || lines === undefined) return undefined;
  const request = authenticateAttached(sealed, envelope, BATCH_TYPE);
  if (isRefusal(request)) return request;
  const texts = { compact: attachedText(envelope), text: attachedText(lines), salt: attachedSalt(envelope) };
  const signed = sealBatch(sealer, state, request, texts);
  return isRefusal(signed) ? signed : checkAsSigned(sealed, request, signed.command);
}

/** `decide` never reads an attachment, so this repeats what the gateway's doors checked of them. */
export function checkAgainstAttachments(sealed: Sealed): Refusal | undefined {
  const { entry, sealer, objects, attachments = {} } = sealed;
  if (isEntry(entry, "intent.propose")) {
    const { source } = entry.command;
    const check = SOURCES[source.kind] as SourceCheck<Source["kind"]>;
    return (
      check(source, { ...sealed, entry }) ?? checkBeneficiary({ ...sealed, entry }) ?? checkRecords(sealed)
    );
  }
  if (isEntry(entry, "plan.submit")) {
    const content = attachments[entry.command.request.envelope];
    if (content === undefined) return undefined;
    const request = authenticateAttached(sealed, content, PLAN_TYPE);
    if (isRefusal(request)) return request;
    const signed = submissionSigned({ ...sealed, entry }, request, content);
    return isRefusal(signed) ? signed : checkAsSigned({ ...sealed, entry }, request, signed);
  }
  if (isEntry(entry, "batch.submit")) return checkBatch({ ...sealed, entry });
  const change = changeIn(entry, objects);
  if (change) return checkProfiles(sealer.tag, change, attachments);
  return checkRecords(sealed);
}
