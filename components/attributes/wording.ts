import type { AttributeValues } from "@/lib/kernel/attributes/declared";

/** `department: support, tier: 2` */
export const attributesText = (values: AttributeValues = {}) =>
  Object.entries(values)
    .map(([name, value]) => `${name}: ${value}`)
    .sort()
    .join(", ");
