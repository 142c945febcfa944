import { isErasedBy, noteBelonging, whereaboutsIn } from "../formats/entries/data-subject";
import { isEntry } from "../kernel/all-commands";
import { attachedText } from "../kernel/crypto/attachment";
import type { Primitives } from "../kernel/crypto/primitives";
import { tagger } from "../kernel/crypto/tag";
import { attachmentsOf } from "../kernel/decide";
import { subjectKey, type Erasure } from "../kernel/evidence/state";
import type { Charter } from "../kernel/founding/charter";
import { readCharter } from "../kernel/founding/found-realm";
import type { Refusal } from "../kernel/refusal";
import type { Audit } from "./audit";
import type { ReadLine } from "./bundle";
import { checkOpened } from "./opened";
import { unpacked } from "./packed-map";
import { followPlans } from "./plan-runs";
import { addFinding, invalid, type Finding, type Results } from "./report";
import type { Sealed } from "./sealed";
import { checkAgainstAttachments } from "./sources";

const missingFrom = (index: number) =>
  invalid(
    "attachments",
    index,
    "attachment_missing",
    "An attachment is missing, and no erasure accounts for it",
  );

/** An absent attachment is not a finding yet, since the erasure that explains it comes later in the log. */
function noteAbsent(audit: Audit, line: ReadLine): Finding | undefined {
  const { entry, objects, attachments } = line;
  const absent = attachmentsOf(entry.command, objects).filter(
    (digest) => attachments?.[digest] === undefined,
  );
  if (audit.redaction?.withholds(line, absent.length) || absent.length === 0) return undefined;
  const places = absent.map(whereaboutsIn(entry, objects, unpacked(audit.belongings)));
  if (places.some(({ owner, shareable }) => !owner && !shareable)) return missingFrom(entry.index);
  for (const place of places) audit.absent.push(place);
  return undefined;
}

function checkInFull(given: Omit<Sealed, "sealer">, crypto: Primitives, audit: Audit): Refusal | undefined {
  const { entry, objects, attachments } = given;
  if (isEntry(entry, "realm.found"))
    audit.tagKey = attachedText(
      attachments![(readCharter(objects, entry.command.charter) as Charter).tagKey]!,
    );
  const sealed = { ...given, sealer: { crypto, tag: tagger(crypto, audit.tagKey!) } };
  return checkAgainstAttachments(sealed) ?? followPlans(audit.plans, sealed);
}

/** Checks an entry against those of its attachments that still exist. It runs before the entry is applied. */
export function checkAttachments(crypto: Primitives, audit: Audit, line: ReadLine): Finding | undefined {
  const { entry, objects, attachments } = line;
  const { state } = audit.realmLog;
  noteBelonging(unpacked(audit.belongings), state, entry);
  const missing = noteAbsent(audit, line);
  if (missing) return missing;
  const given = { state, entry, objects, attachments };
  const fault = audit.redaction ? checkOpened(given, crypto) : checkInFull(given, crypto, audit);
  return (
    fault &&
    invalid(
      fault.refused === "unauthenticated" ? "signatures" : "attachments",
      entry.index,
      fault.code,
      fault.message,
    )
  );
}

export function noteErasure(audit: Audit, erasure: Erasure): void {
  const { absent, erased } = audit;
  audit.absent = absent.filter((place) => !isErasedBy(erasure, place));
  const [key, count] = [subjectKey(erasure.subject), absent.length - audit.absent.length];
  if (count > 0) erased.set(key, (erased.get(key) ?? 0) + count);
}

export function concludeAttachments({ absent, erased, redaction }: Audit, results: Results): void {
  redaction?.conclude(results);
  for (const index of new Set(absent.map((place) => place.index))) addFinding(results, missingFrom(index));
  for (const [subject, count] of erased) {
    results.notes.push(
      `Two admins erased ${count} ${count === 1 ? "attachment" : "attachments"} of ${subject}. The names, texts and agents' signatures in them are attested by the log and can no longer be checked.`,
    );
  }
}
