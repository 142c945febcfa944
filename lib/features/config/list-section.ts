import type { z } from "zod";
import type { Change } from "../../kernel/all-changes";
import { idSchema } from "../../kernel/catalogue/names";
import type { PartKind } from "../../kernel/signing/parts";
import { byId, defineSection, isSame, named, noteKept, unlisted, type Fields, type Realm } from "./section";

interface List<Item> {
  /** The plural, for notes. */
  things: string;
  /** With an `id`, which the file gives as the item's heading. */
  item: z.ZodType<Item>;
  /** What need not be typed. */
  defaults?(id: string): Fields;
  /** The realm's items, in the shape that `item` gives. */
  held(realm: Realm): Iterable<Item>;
  set(item: Item): Change<PartKind>;
  /** Without this, an item that leaves the file stays in the realm. */
  remove?(id: string): Change<PartKind>;
  /** For an item that the file spells differently. */
  write?(item: Item): object;
}

/** A section that maps ids to things, each of which one change sets whole. */
export function listSection<Item extends { id: string }>(list: List<Item>) {
  return defineSection({
    schema: named(idSchema, list.item, (given, id) => ({ ...list.defaults?.(id), ...given, id })),
    compare(wanted, realm) {
      const held = new Map([...list.held(realm)].map((item) => [item.id, item]));
      const gone = unlisted(held.keys(), wanted);
      if (list.remove) for (const id of gone) realm.add(list.remove(id), []);
      else noteKept(realm, list.things, gone);
      for (const item of Object.values(wanted))
        if (!isSame(held.get(item.id), item)) realm.add(list.set(item), [item.id]);
    },
    write: (realm) => byId(list.held(realm), list.write),
  });
}
