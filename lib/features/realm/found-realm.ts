import { newSalt } from "../../adapters/keys/salt";
import type { Gateway } from "../../engine/gateway";
import type { Profile } from "../../formats/entries/profile-schemas";
import { standardOperations } from "../../formats/standard-operations";
import { attach, plainContentsOf, type Contents } from "../../kernel/crypto/attachment";
import { canonical } from "../../kernel/crypto/canonical";
import type { Witnessing } from "../../kernel/evidence/witnessing";
import { charterSchema, type Charter } from "../../kernel/founding/charter";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import { DEFAULT_SETTINGS, type Settings } from "../../kernel/settings/settings";
import type { PersonKey, PersonSignature } from "../../kernel/signing/signature";
import type { Claim } from "../../kernel/signing/statement";
import { RULES_VERSION } from "../../kernel/versions/version";
import { attachProfile } from "../changes/drafts";
import { localWitnessing } from "../evidence/local-witness";
import { PLAN_CONNECTOR, planOperations } from "../plans/operations";
import { STARTER_POLICY } from "../policy/starter";

export interface Founder {
  id: string;
  profile: Profile<"person">;
  key: PersonKey;
}

export interface Founding extends Pick<Charter, "origin" | "name" | "logKey" | "tokenKey" | "recoveryKey"> {
  founders: [Founder, Founder];
  settings?: Partial<Settings>;
  /** By default, the witness inside the gateway. */
  witnessing?: Witnessing;
  /** By default, the latest version. An earlier one is for testing an upgrade. */
  rules?: number | undefined;
}

/** Plain data that can be kept until both founders have signed its claim. */
export interface CharterDraft {
  text: string;
  attachments: Contents;
  claim: Claim;
}

/** A new realm's charter: the standard operations on the sandbox bank, under the starter rules. */
export function draftCharter(
  { crypto, keyring }: Pick<Gateway, "crypto" | "keyring">,
  { founders, settings, rules = RULES_VERSION, ...named }: Founding,
): CharterDraft | Refusal {
  const tagKey = attach(crypto, newSalt(), newSalt() + newSalt());
  const attachments = [tagKey];
  const people = [];
  for (const { id, profile, key } of founders) {
    const attachment = attachProfile(crypto, "person", profile);
    if (isRefusal(attachment)) return attachment;
    attachments.push(attachment);
    people.push({ id, profile: attachment.digest, roles: ["admin"], groups: [], key });
  }
  const charter = parseWith(charterSchema, {
    ...named,
    rules: rules > 1 ? rules : undefined,
    founders: people,
    witnessing: named.witnessing ?? localWitnessing({ crypto, keyring }),
    tagKey: tagKey.digest,
    settings: { ...DEFAULT_SETTINGS, ...settings },
    groups: [{ id: DEFAULT_SETTINGS.approverGroup, name: "Approvers", signingLimits: "any" }],
    connectors: [{ type: "sandbox", id: "sandbox" }, { type: "register", id: "register" }, PLAN_CONNECTOR],
    operations: [...standardOperations("sandbox"), ...planOperations],
    // Version 1 could not value an amount.
    policy: rules > 1 ? STARTER_POLICY : STARTER_POLICY.replaceAll("context.inEuros", "context.amount"),
  });
  if (isRefusal(charter)) return charter;
  const text = canonical(charter);
  return {
    text,
    attachments: plainContentsOf(attachments),
    claim: { realm: null, kind: "realm.found", subject: crypto.digest(text), replaces: 0 },
  };
}

/** Writes a realm's first entry. */
export function foundRealm(
  gateway: Gateway,
  { text, attachments }: CharterDraft,
  signatures: [PersonSignature, PersonSignature],
) {
  const charter = gateway.crypto.digest(text);
  return gateway.submit({
    command: { kind: "realm.found", charter, signatures },
    objects: { [charter]: text },
    attachments,
  });
}
