import { newSalt } from "../../adapters/keys/salt";
import { checkRole, readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { PROFILE_SCHEMAS, type ProfileKind } from "../../formats/entries/profile-schemas";
import { changeDefinition, parseChange, versionReplaced, type Change } from "../../kernel/all-changes";
import { attach, plainContentsOf, type Attachment, type Contents } from "../../kernel/crypto/attachment";
import { canonical } from "../../kernel/crypto/canonical";
import type { Primitives } from "../../kernel/crypto/primitives";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import { maySign } from "../../kernel/signing/sign-change";
import type { Claim } from "../../kernel/signing/statement";
import { releasedByLifting } from "../../kernel/stops/freezes";
import { markAmendments } from "./amendments";
import { prepareRules } from "../policy/prepare-rules";
import { checkAtDoor } from "./check-at-door";

/** A change that is ready to be signed. Plain data: it goes to the browser and comes back with a signature. */
export interface Draft {
  /** The change in canonical JSON. Its SHA-256 is the claim's subject. */
  text: string;
  attachments: Contents;
  claim: Claim;
  /** Whether one signature makes the change. */
  alone: boolean;
}

/** Validates what describes a person, an account or a payee, and salts it. */
export function attachProfile(crypto: Primitives, kind: ProfileKind, input: unknown): Attachment | Refusal {
  const profile = parseWith<object>(PROFILE_SCHEMAS[kind], input, "invalid_profile");
  return isRefusal(profile) ? profile : attach(crypto, newSalt(), canonical(profile));
}

/** The profiles that a change names: the new ones among `attachments`, and the others from the realm. */
export async function profilesFor(
  gateway: Gateway,
  change: Change,
  attachments: Attachment[],
): Promise<Contents> {
  const given = plainContentsOf(attachments);
  const contents: Contents = {};
  for (const { digest } of changeDefinition(change).profiles?.(change) ?? []) {
    const content = given[digest] ?? (await gateway.profile(digest));
    if (content !== undefined) contents[digest] = content;
  }
  return contents;
}

const mayNotSign = refuse("forbidden", "wrong_role", "This needs the role admin");

/**
 * Checks a change before anybody is asked to sign it. `replaces` is the version that the person was looking
 * at, from `state.versions`; without it, the change replaces whatever is current. Profiles that the change
 * keeps as they are need not be among `attachments`.
 */
export async function draftChange(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
  { attachments = [], replaces }: { attachments?: Attachment[]; replaces?: number } = {},
): Promise<Draft | Refusal> {
  const { crypto, policy } = gateway;
  const change = parseChange(input);
  if (isRefusal(change)) return (await readAs(gateway, caller, "anyone", () => undefined)) ?? change;
  if (change.kind === "freeze.lift")
    change.releases ??= await gateway.read((state, time) => releasedByLifting(state, change.scope, time));
  const contents = await profilesFor(gateway, change, attachments);
  await markAmendments(gateway, change, contents);
  const definition = changeDefinition(change);
  const text = canonical(change);
  const id = crypto.digest(text);

  if (!(await checkRole(gateway, caller, ["admin"]))) await prepareRules(gateway, change);
  const claim = await readAs(gateway, caller, "anyone", (state, person, time): Claim | Refusal => {
    if (!maySign(state, person, change)) return mayNotSign;
    const current = versionReplaced(state, change);
    if (replaces !== undefined && replaces !== current) {
      return refuse(
        "conflict",
        "stale_change",
        "Someone else changed this in the meantime. Look at it again",
      );
    }
    const fault =
      checkAtDoor(gateway, state, change) ?? definition.check(state, change, { crypto, policy, time, id });
    return fault ?? { realm: state.identity!.genesis, kind: change.kind, subject: id, replaces: current };
  });
  if (isRefusal(claim)) return claim;
  return { text, attachments: contents, claim, alone: definition.alone === true };
}
