import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import type { PersonKey } from "../../kernel/signing/signature";
import { attachProfile, draftChange, type Draft } from "../changes/drafts";
import { personFormSchema } from "./person-form";

type Purpose = { kind: "person.enrol"; key?: PersonKey } | { kind: "person.update" };

/** Enrols or updates a person from their plain details. */
export async function draftPerson(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
  purpose: Purpose,
  replaces?: number,
): Promise<Draft | Refusal> {
  const form = (await checkRole(gateway, caller, ["admin"])) ?? parseWith(personFormSchema, input);
  if (isRefusal(form)) return form;
  const { name, email, ...standing } = form;
  const profile = attachProfile(gateway.crypto, "person", { name, email });
  if (isRefusal(profile)) return profile;
  const change = { ...purpose, ...standing, profile: profile.digest };
  return draftChange(gateway, caller, change, { attachments: [profile], replaces });
}
