import { z } from "zod";
import { printModule } from "../../../formats/plans/print";
import { idSchema } from "../../../kernel/catalogue/names";
import { canonical } from "../../../kernel/crypto/canonical";
import { isRefused } from "../../../kernel/plans/language/diagnostics";
import { isRefusal } from "../../../kernel/refusal";
import { defineSection, named, noteKept, unlisted, type Realm } from "../section";

const codeOf = ({ state }: Realm, name: string) => {
  const latest = state.libraries.get(name)?.at(-1);
  return latest && printModule(latest.module);
};

/** Plan code by name, each after those that it imports. Comments and layout are no difference. */
export const libraries = defineSection({
  schema: named(idSchema, z.string("Give the library's code, after a |")),
  async compare(wanted, realm) {
    noteKept(realm, "libraries", unlisted(realm.state.libraries.keys(), wanted));
    for (const [name, source] of Object.entries(wanted)) {
      const held = codeOf(realm, name);
      if (source === held) continue;
      const module = await realm.gateway.parser.lower("library", source, "realm file");
      if (isRefusal(module)) throw realm.fault([name], module.message);
      if (isRefused(module))
        throw realm.fault([name, module.diagnostics[0]!.line], module.diagnostics[0]!.message);
      if (printModule(module) !== held)
        realm.add({ kind: "library.publish", name, form: canonical(module) }, () => [name]);
    }
  },
  write: (realm) =>
    Object.fromEntries([...realm.state.libraries.keys()].map((name) => [name, codeOf(realm, name)])),
});
