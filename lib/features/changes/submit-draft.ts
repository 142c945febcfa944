import { readEntry } from "../../adapters/store/entries";
import type { Gateway } from "../../engine/gateway";
import { checkProfiles } from "../../formats/entries/profiles";
import { parseChange, versionReplaced, type Change } from "../../kernel/all-changes";
import { attachedText, type Attachment, type Contents } from "../../kernel/crypto/attachment";
import { canonical } from "../../kernel/crypto/canonical";
import { isRefusal, type Refusal } from "../../kernel/refusal";
import { lapseOfChange, pendingChanges } from "../../kernel/signing/pending";
import type { Author } from "../../kernel/state";
import { markAmendments } from "./amendments";
import { prepareRules } from "../policy/prepare-rules";
import { checkAtDoor } from "./check-at-door";
import { profilesFor } from "./drafts";

interface DraftOptions {
  /** The profiles that the change brings. */
  attachments?: Attachment[];
  /** The version from which the change was worked out. Without it, the change replaces whatever is current. */
  replaces?: number;
  /** The draft takes the place of its author's earlier one on this topic, unless somebody has signed that. */
  topic?: string;
}

export interface Drafted {
  /** The digest of the change, as in `/changes/ID`. */
  id: string;
  /** The same change was waiting already, so nothing was logged. */
  wasPending: boolean;
}

/** A change with its profiles written out, so that two drafts of one thing are equal whatever their salts. */
const unsalted = (change: Change, profiles: Contents) =>
  canonical(change).replace(/[0-9a-f]{64}/g, (digest) => attachedText(profiles[digest] ?? `:${digest}`));

async function findPending(gateway: Gateway, change: Change, profiles: Contents) {
  const wanted = unsalted(change, profiles);
  const shapeOf = (one: Change) => canonical(one).replace(/[0-9a-f]{64}/g, "");
  const shape = shapeOf(change);
  const alike = await gateway.read((state, time) =>
    [...pendingChanges(state).values()].filter(
      (one) =>
        one.change.kind === change.kind && shapeOf(one.change) === shape && !lapseOfChange(state, one, time),
    ),
  );
  for (const { id, change: other, index } of alike) {
    const entry = await readEntry(gateway.store.db, gateway.id, index);
    if (unsalted(other, entry?.attachments ?? {}) === wanted) return id;
  }
  return undefined;
}

/** Logs a change for people to sign, on behalf of an author whom the door has authenticated. */
export async function submitDraft(
  gateway: Gateway,
  author: Author,
  input: unknown,
  options: DraftOptions = {},
): Promise<Drafted | Refusal> {
  const change = parseChange(input);
  if (isRefusal(change)) return change;
  const { crypto, tag } = await gateway.sealer();
  const attachments = await profilesFor(gateway, change, options.attachments ?? []);
  await prepareRules(gateway, change);
  const replaces =
    checkProfiles(tag, change, attachments) ??
    (await gateway.read(
      (state) => checkAtDoor(gateway, state, change) ?? options.replaces ?? versionReplaced(state, change),
    ));
  if (isRefusal(replaces)) return replaces;
  await markAmendments(gateway, change, attachments);
  const pending = await findPending(gateway, change, attachments);
  if (pending) return { id: pending, wasPending: true };

  const text = canonical(change);
  const id = crypto.digest(text);
  const command = { kind: "change.draft", change: id, replaces, author, topic: options.topic } as const;
  const committed = await gateway.submit({ command, objects: { [id]: text }, attachments });
  if (!isRefusal(committed)) return { id, wasPending: false };
  return committed.code === "already_pending" ? { id, wasPending: true } : committed;
}
