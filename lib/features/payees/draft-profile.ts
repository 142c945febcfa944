import { z } from "zod";
import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { profileIn, type ProfileKind } from "../../formats/entries/profile-schemas";
import { sealPayee } from "../../formats/entries/profiles";
import { idSchema } from "../../kernel/catalogue/names";
import { taken } from "../../kernel/change";
import { attachedText, type Attachment } from "../../kernel/crypto/attachment";
import { payeeTermsSchema } from "../../kernel/payees/payee-terms";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import { attachProfile, draftChange, type Draft } from "../changes/drafts";
import { checkKeeper } from "./keepers";

/** `replaces` is the version that the person was looking at, and 0 for something new. */
const common = { id: idSchema, replaces: z.int().min(0), profile: z.unknown() };
const accountFormSchema = z.object({ ...common, currency: z.unknown(), attributes: z.unknown().optional() });
const payeeFormSchema = payeeTermsSchema
  .pick({ groups: true, verification: true, blocked: true, attributes: true })
  .extend(common);

/** Unchanged details keep their digest, since a new one cancels the intents that wait on the old. */
async function attachmentFor(
  gateway: Gateway,
  kind: Exclude<ProfileKind, "person">,
  { id, replaces, profile }: { id: string; replaces: number; profile?: unknown },
): Promise<Attachment | Refusal> {
  const digest = await gateway.read((state) => state[`${kind}s`].get(id)?.details);
  if (digest && replaces === 0) return taken(`The id ${id}`);
  const fresh = attachProfile(gateway.crypto, kind, profile);
  if (isRefusal(fresh) || !digest) return fresh;
  const content = await gateway.profile(digest);
  return content && attachedText(content) === attachedText(fresh.content) ? { digest, content } : fresh;
}

export async function draftAccount(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<Draft | Refusal> {
  const form = (await checkRole(gateway, caller, ["admin"])) ?? parseWith(accountFormSchema, input);
  if (isRefusal(form)) return form;
  const details = await attachmentFor(gateway, "account", form);
  if (isRefusal(details)) return details;
  const { id, currency, attributes, replaces } = form;
  const change = { kind: "account.set", id, currency, attributes, details: details.digest };
  return draftChange(gateway, caller, change, { attachments: [details], replaces });
}

export async function draftPayee(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<Draft | Refusal> {
  const form = (await checkKeeper(gateway, caller)) ?? parseWith(payeeFormSchema, input);
  if (isRefusal(form)) return form;
  // The console keeps /payees/import for itself.
  if (form.id === "import" && form.replaces === 0)
    return refuse("invalid", "invalid_input", "This id is reserved", "id");
  const details = await attachmentFor(gateway, "payee", form);
  if (isRefusal(details)) return details;
  const { id, groups, verification, blocked, attributes, replaces } = form;
  const sealed = sealPayee((await gateway.sealer()).tag, profileIn<"payee">(details.content));
  const payees = [{ id, groups, verification, blocked, attributes, details: details.digest, ...sealed }];
  return draftChange(gateway, caller, { kind: "payees.set", payees }, { attachments: [details], replaces });
}
