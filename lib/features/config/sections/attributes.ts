import { declaredSchema, HOLDERS, type AttributeValues } from "../../../kernel/attributes/declared";
import { defineSection, isSame } from "../section";

export const attributes = defineSection({
  schema: declaredSchema.nullable(),
  compare(given, realm) {
    const attributes = given ?? declaredSchema.parse({});
    if (!isSame(realm.state.attributes, attributes)) realm.add({ kind: "attributes.set", attributes }, []);
  },
  write: ({ state }) =>
    HOLDERS.some((holder) => Object.keys(state.attributes[holder]).length > 0) ? state.attributes : null,
});

/** A file that gives no attributes means none, whereas a change that gives none keeps them. */
export const clearing = (given: AttributeValues | undefined, held: AttributeValues | undefined) =>
  given ?? (held && {});
