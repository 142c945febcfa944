import { z } from "zod";
import { idSchema } from "../catalogue/names";
import { defineChange } from "../change";
import { isRefusal, refuse } from "../refusal";
import { currentLibraries } from "./admission";
import { Diagnostics } from "./language/diagnostics";
import type { Module } from "./language/form";
import { readLibrary } from "./language/form-schema";
import { link } from "./language/link";

/**
 * Only the lowered form is published, so what the second admin reads is what plans import. A library has no
 * authority of its own: each admission checks it afresh, under the grant of the plan that imports it.
 */
export const publishLibrary = defineChange({
  schema: z.strictObject({
    kind: z.literal("library.publish"),
    name: idSchema,
    form: z.string().max(1_000_000),
  }),
  type: "library.published",
  targets: ({ name }) => [`library ${name}`],
  check(state, { form }) {
    const library = readLibrary(form);
    if (isRefusal(library)) return library;
    const diagnostics = new Diagnostics();
    link(library, currentLibraries(state), diagnostics);
    const [fault] = diagnostics.refusal().diagnostics;
    return fault && refuse("invalid", "invalid_library", `Line ${fault.line}: ${fault.message}`, "source");
  },
  apply(state, { name, form }, { crypto }) {
    const library = { digest: crypto.digest(form), module: readLibrary(form) as Module };
    state.libraries.set(name, [...(state.libraries.get(name) ?? []), library]);
  },
});
