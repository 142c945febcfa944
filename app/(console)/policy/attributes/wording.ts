import { HOLDERS, type AttributeType, type Declared } from "@/lib/kernel/attributes/declared";
import { DECLARED_UNDER, cedarPathOf } from "@/lib/kernel/policy/attributes";

export const TYPE_NAMES = {
  choice: "One of a list",
  text: "Text",
  integer: "Whole number",
  boolean: "Yes or no",
};

const typeText = (type: AttributeType) =>
  typeof type === "string" ? TYPE_NAMES[type] : `One of ${type.join(", ")}`;

export const rowsOf = (declared: Declared) =>
  HOLDERS.flatMap((holder) =>
    Object.entries(declared[holder]).map(([name, type]) => {
      const [under, owner] = DECLARED_UNDER[holder];
      return {
        holder,
        name,
        type,
        label: `${owner}’s ${name}`,
        kind: typeText(type),
        path: cedarPathOf(`${under}.${name}`),
      };
    }),
  );
