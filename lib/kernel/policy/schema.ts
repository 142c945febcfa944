import type { Operation } from "../catalogue/operation";
import { COMMON_ATTRIBUTES, paramAttributes, PAYEE_ATTRIBUTES, type Attribute } from "./attributes";

/**
 * Stands in the schema for every operation that is not defined yet. A rule that names no action must
 * be valid for it too, and so stays valid whatever is added to the catalogue.
 */
export const FUTURE_OPERATION = "any other operation";

const TYPES = { minor: "Long", number: "Long", string: "String", boolean: "Bool", strings: "Set<String>" };

/** The fields of the record that lies `depth` names down the attributes' paths. */
function fieldsOf(attributes: readonly Attribute[], depth: number): string[] {
  const nameOf = ({ path }: Attribute) => path.split(".")[depth]!;
  return [...new Set(attributes.map(nameOf))].map((name) => {
    const members = attributes.filter((attribute) => nameOf(attribute) === name);
    const { path, type, optional } = members[0]!;
    const isLeaf = path.split(".").length === depth + 1;
    const shape = isLeaf ? TYPES[type] : `{ ${fieldsOf(members, depth + 1).join(", ")} }`;
    return `"${name}"${optional && depth === 1 ? "?" : ""}: ${shape}`;
  });
}

function declareAction(name: string, hasPayee: boolean, own: readonly Attribute[]): string {
  const under = (name: string) =>
    fieldsOf(
      own.filter(({ path }) => path.startsWith(`${name}.`)),
      1,
    ).join(", ");
  const context = [
    ...fieldsOf(COMMON_ATTRIBUTES, 0),
    `"payee"${hasPayee ? "" : "?"}: Payee`,
    `"params": { ${under("params")} }`,
    ...(under("record") ? [`"record": { ${under("record")} }`] : []),
  ];
  return `action "${name}" appliesTo {
  principal: Agent,
  resource: Realm,
  context: {
    ${context.join(",\n    ")}
  }
};`;
}

/** The Cedar schema, in Cedar's own syntax, that rules are validated against. */
export function cedarSchema(operations: readonly Operation[]): string {
  const actions = operations.map((operation) => {
    const hasPayee = Object.values(operation.params).some(
      ({ type, optional }) => type === "payee" && !optional,
    );
    return declareAction(operation.name, hasPayee, paramAttributes(operation));
  });
  return [
    'entity Agent;\nentity Realm enum ["this"];',
    `type Payee = {\n  ${fieldsOf(PAYEE_ATTRIBUTES, 1).join(",\n  ")}\n};`,
    ...actions,
    `${declareAction(FUTURE_OPERATION, false, [])}\n`,
  ].join("\n\n");
}
