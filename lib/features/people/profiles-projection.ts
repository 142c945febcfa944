import type { Logged } from "../../engine/gateway";
import type { Projector } from "../../engine/projector";
import { profileIn } from "../../formats/entries/profile-schemas";
import { changeDefinition, checkedChange } from "../../kernel/all-changes";
import { isEntry } from "../../kernel/all-commands";
import { foldText } from "../../kernel/catalogue/sealed-action";
import type { ProfileRef } from "../../kernel/change";
import type { Charter } from "../../kernel/founding/charter";
import { readCharter } from "../../kernel/founding/found-realm";

const DELETE_PROFILES = `DELETE FROM "Profile" WHERE ("realm", "digest") IN (VALUES ?)`;

function profilesMadeBy({ entry, objects }: Logged): ProfileRef[] {
  if (isEntry(entry, "realm.found")) {
    const { founders } = readCharter(objects, entry.command.charter) as Charter;
    return founders.map(({ id, profile }) => ({ kind: "person", id, digest: profile }));
  }
  if (!isEntry(entry, "change.sign") || !entry.outcome.made) return [];
  const change = checkedChange(objects?.[entry.command.change]);
  return changeDefinition(change).profiles?.(change) ?? [];
}

export const projectProfiles: Projector = (logged, { realm, writes }) => {
  const profiles = profilesMadeBy(logged);
  if (profiles.length === 0) return;
  const owners = profiles.map(({ kind, id }) => ({ realm, kind, id }));
  const digests = profiles.map(({ digest }) => [realm, digest]);
  writes.update("Profile", owners, { current: false });
  writes.later((sql) => sql.send(DELETE_PROFILES, digests));
  const entry = logged.entry.index;
  for (const { kind, id, digest } of profiles) {
    const content = logged.attachments?.[digest];
    if (content === undefined) continue;
    const folded = foldText(profileIn(content).name);
    const search = `${folded} ${foldText(id)}`;
    writes.insert("Profile", { realm, digest, kind, id, entry, current: true, search, folded, content });
  }
};
