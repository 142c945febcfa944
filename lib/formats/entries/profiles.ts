import { changeDefinition, partsOf, type Change } from "../../kernel/all-changes";
import { accountKey, countryOf, type PayeeDetails } from "../../kernel/catalogue/bank-account";
import { attachedText, type Contents } from "../../kernel/crypto/attachment";
import { canonical } from "../../kernel/crypto/canonical";
import { readJson } from "../../kernel/crypto/json";
import type { Tagger } from "../../kernel/crypto/tag";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import { PROFILE_SCHEMAS } from "./profile-schemas";

/** What the log holds in the clear about a payee's details. */
export function sealPayee(tag: Tagger, { account }: PayeeDetails) {
  return { account: tag(accountKey(account)), country: countryOf(account) };
}

/**
 * Checks that the profiles which a change names are well formed and say what the change says of them.
 * Those missing from `attachments` are passed over.
 */
export function checkProfiles(tag: Tagger, change: Change, attachments: Contents): Refusal | undefined {
  const profiles = changeDefinition(change).profiles?.(change) ?? [];
  if (new Set(profiles.map(({ digest }) => digest)).size < profiles.length) {
    return refuse("invalid", "invalid_profile", "Each profile needs an attachment of its own");
  }
  const payees = partsOf(change).flatMap((part) => (part.kind === "payees.set" ? part.payees : []));
  const claims = new Map(payees.map((terms) => [terms.details, terms]));
  for (const { kind, id, digest } of profiles) {
    const content = attachments[digest];
    if (content === undefined) continue;
    const json = readJson(attachedText(content));
    const profile = isRefusal(json)
      ? json
      : parseWith<object>(PROFILE_SCHEMAS[kind], json.value, "invalid_profile");
    if (isRefusal(profile)) return profile;
    const claimed = claims.get(digest);
    const sealed = claimed && sealPayee(tag, profile as PayeeDetails);
    if (
      canonical(profile) !== attachedText(content) ||
      sealed?.account !== claimed?.account ||
      sealed?.country !== claimed?.country
    ) {
      return refuse(
        "invalid",
        "invalid_profile",
        `The details of ${kind} ${id} do not agree with the change`,
      );
    }
  }
  return undefined;
}
