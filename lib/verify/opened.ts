import { isEntry } from "../kernel/all-commands";
import { attachedSalt, attachedText } from "../kernel/crypto/attachment";
import { canonical } from "../kernel/crypto/canonical";
import type { SealedAction } from "../kernel/catalogue/sealed-action";
import { actionSchema, INTENT_TYPE, readAction, sealEnvelope } from "../kernel/intents/envelope";
import { isRefusal, refuse, type Refusal } from "../kernel/refusal";
import { authenticateAttached, checkSays, type Sealed } from "./sealed";

/** No parameter can begin with this, since text must be well formed. */
const UNKNOWN_TAG = "\ud800".repeat(32);

/** The action that is due, taking the log's word for every tag. A list's tag is followed by its total. */
function tagsAside({ digest, operation, version, params }: SealedAction, logged: SealedAction) {
  const values = Object.entries(params).map(([name, value]) =>
    typeof value === "string" && value.startsWith(UNKNOWN_TAG)
      ? [name, String(logged.params[name]).slice(0, UNKNOWN_TAG.length) + value.slice(UNKNOWN_TAG.length)]
      : [name, value],
  );
  return { ...logged, digest, operation, version, params: Object.fromEntries(values) };
}

/**
 * Checks an intent that a redacted bundle opens. The tag key is withheld, since with it any name or account
 * number could be tried against the whole log. All else that the agent signed is held against the entry.
 */
export function checkOpened(
  given: Omit<Sealed, "sealer">,
  crypto: Sealed["sealer"]["crypto"],
): Refusal | undefined {
  const sealed = { ...given, sealer: { crypto, tag: () => UNKNOWN_TAG } };
  const { entry, state, sealer, attachments } = sealed;
  if (!isEntry(entry, "intent.propose")) return undefined;
  const { source, action } = entry.command;
  const plain = attachments?.[action.digest];
  if (plain !== undefined) {
    const due = readAction(
      sealer,
      state,
      actionSchema.parse(JSON.parse(attachedText(plain))),
      attachedSalt(plain),
    );
    if (isRefusal(due) || canonical(tagsAside(due.sealed, action)) !== canonical(action))
      return refuse("invalid", "not_as_signed", "The entry's action is not the one that it carries");
  }
  const content = source.kind === "envelope" ? attachments?.[source.envelope] : undefined;
  if (content === undefined) return undefined;
  const request = authenticateAttached(sealed, content, INTENT_TYPE);
  if (isRefusal(request)) return request;
  const signed = sealEnvelope(sealer, state, request, attachedText(content), attachedSalt(content));
  if (isRefusal(signed)) return signed;
  return checkSays(entry.command, { ...signed.proposal, action: tagsAside(signed.proposal.action, action) });
}
