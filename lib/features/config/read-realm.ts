import type { Gateway } from "../../engine/gateway";
import { profileIn, type ProfileKind } from "../../formats/entries/profile-schemas";
import type { RealmState } from "../../kernel/state";
import type { Realm } from "./section";

const digestsIn = ({ people, accounts, payees }: RealmState) => [
  ...[...people.values()].map(({ profile }) => profile),
  ...[...accounts.values(), ...payees.values()].map(({ details }) => details),
];

/** The realm at one moment, with its profiles. */
export async function readRealm(gateway: Gateway): Promise<Realm> {
  const { state, time } = await gateway.read((current, now) => ({
    state: structuredClone(current),
    time: now,
  }));
  const where = { realm: gateway.id, current: true };
  const rows = await gateway.store.db.profile.findMany({ where, select: { digest: true, content: true } });
  const contents = new Map<string, string | undefined>(rows.map(({ digest, content }) => [digest, content]));
  // One may have been replaced since the state was copied.
  for (const digest of digestsIn(state))
    if (!contents.has(digest)) contents.set(digest, await gateway.profile(digest));
  return {
    gateway,
    state,
    time,
    profile<K extends ProfileKind>(_kind: K, digest: string | undefined) {
      const content = contents.get(digest ?? "");
      return content === undefined ? undefined : profileIn<K>(content);
    },
  };
}
