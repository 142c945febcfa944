import type { Logged } from "../../engine/gateway";
import type { Projector } from "../../engine/projector";
import { profileIn } from "../../formats/entries/profile-schemas";
import { changeDefinition, readChange, type Change } from "../../kernel/all-changes";
import { isEntry } from "../../kernel/all-commands";
import { foldText } from "../../kernel/catalogue/sealed-action";
import type { ProfileRef } from "../../kernel/change";
import type { Charter } from "../../kernel/founding/charter";
import { readCharter } from "../../kernel/founding/found-realm";

const ROWS_PER_WRITE = 500;

function profilesMadeBy({ entry, objects }: Logged): ProfileRef[] {
  if (isEntry(entry, "realm.found")) {
    const { founders } = readCharter(objects, entry.command.charter) as Charter;
    return founders.map(({ id, profile }) => ({ kind: "person", id, digest: profile }));
  }
  if (!isEntry(entry, "change.sign") || !entry.outcome.made) return [];
  const change = readChange(objects?.[entry.command.change]) as Change;
  return changeDefinition(change).profiles?.(change) ?? [];
}

export const projectProfiles: Projector = (logged, { realm, writes }) => {
  const profiles = profilesMadeBy(logged);
  for (let start = 0; start < profiles.length; start += ROWS_PER_WRITE) {
    const part = profiles.slice(start, start + ROWS_PER_WRITE);
    const data = part.flatMap(({ kind, id, digest }) => {
      const content = logged.attachments?.[digest];
      if (content === undefined) return [];
      const folded = foldText(profileIn(content).name);
      const search = `${folded} ${foldText(id)}`;
      return [{ realm, digest, kind, id, entry: logged.entry.index, current: true, search, folded, content }];
    });
    writes.later(async (db) => {
      await db.profile.updateMany({
        where: { realm, kind: part[0]!.kind, id: { in: part.map(({ id }) => id) } },
        data: { current: false },
      });
      await db.profile.deleteMany({ where: { realm, digest: { in: part.map(({ digest }) => digest) } } });
      await db.profile.createMany({ data });
    });
  }
};
