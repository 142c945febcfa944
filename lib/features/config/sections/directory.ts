import { z } from "zod";
import { digestSchema } from "../../../kernel/catalogue/names";
import { defineSection } from "../section";

/** An empty heading disconnects the directory. */
export const directory = defineSection({
  schema: z.strictObject({ tokenDigest: digestSchema }).nullable(),
  compare(wanted, realm) {
    if (wanted?.tokenDigest === realm.state.directory?.tokenDigest) return;
    realm.add(wanted ? { kind: "directory.set", ...wanted } : { kind: "directory.remove" }, []);
  },
  write: ({ state }) => state.directory ?? null,
});
