import { readEntry } from "../../adapters/store/entries";
import type { Gateway } from "../../engine/gateway";
import { profileIn } from "../../formats/entries/profile-schemas";
import { changeDefinition, type Change } from "../../kernel/all-changes";
import { currentOperation, grantNamed } from "../../kernel/lookup";
import type { RealmState } from "../../kernel/state";

type Find = (state: RealmState, id: string) => string | undefined;

const NAMES = {
  agent: ({ agents }, id) => agents.get(id)?.name,
  expectation: ({ expectations }, id) => expectations.get(id)?.label,
  grant: (state, id) => grantNamed(state, id)?.terms.label,
  group: ({ groups }, id) => groups.get(id)?.name,
  operation: (state, id) => currentOperation(state, id)?.definition.title,
  reviewer: ({ oversight }, id) => oversight.reviewers.get(id)?.name,
} satisfies Record<string, Find>;

/** The digest of the attachment that holds the name. */
const PROFILES = {
  account: ({ accounts }, id) => accounts.get(id)?.details,
  payee: ({ payees }, id) => payees.get(id)?.details,
  person: ({ people }, id) => people.get(id)?.profile,
} satisfies Record<string, Find>;

export type NameOf = (kind: keyof typeof NAMES | keyof typeof PROFILES, id: string) => Promise<string>;

/**
 * Names what the change signed in `entry` is about. The name on record comes before the one proposed, so that
 * a change cannot disguise its target. What has neither, or has been erased, goes by its id.
 */
export function namesFor(gateway: Gateway, change: Change, entry: number): NameOf {
  async function proposed(kind: string, id: string) {
    const profiles = changeDefinition(change).profiles?.(change);
    const digest = profiles?.find((profile) => profile.kind === kind && profile.id === id)?.digest;
    return digest && (await readEntry(gateway.store.db, gateway.id, entry))?.attachments?.[digest];
  }
  return async (kind, id) => {
    if (kind !== "account" && kind !== "payee" && kind !== "person")
      return NAMES[kind](gateway.peek(), id) ?? id;
    const digest = PROFILES[kind](gateway.peek(), id);
    const content = await (digest ? gateway.profile(digest) : proposed(kind, id));
    return content ? profileIn(content).name : id;
  };
}
