import type { Operation } from "../catalogue/operation";
import { paramAttributes, realmAttributes, type Attribute } from "./attributes";
import { NO_DECLARATIONS } from "./extras";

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

const fieldsUnder = (name: string, attributes: readonly Attribute[]) =>
  fieldsOf(
    attributes.filter(({ path }) => path.startsWith(`${name}.`)),
    1,
  );

function declareAction(name: string, hasPayee: boolean, common: string[], own: readonly Attribute[]): string {
  const under = (name: string) => fieldsUnder(name, own).join(", ");
  const context = [
    ...common,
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
export function cedarSchema(operations: readonly Operation[], realm = NO_DECLARATIONS): string {
  const attributes = realmAttributes(realm);
  const common = fieldsOf(
    attributes.filter(({ path }) => !/^(payee|principal)\./.test(path)),
    0,
  );
  const actions = operations.map((operation) => {
    const hasPayee = Object.values(operation.params).some(
      ({ type, optional }) => type === "payee" && !optional,
    );
    return declareAction(operation.name, hasPayee, common, paramAttributes(operation));
  });
  return [
    `entity Agent { ${fieldsUnder("principal", attributes).join(", ")} };\nentity Realm enum ["this"];`,
    `type Payee = {\n  ${fieldsUnder("payee", attributes).join(",\n  ")}\n};`,
    ...actions,
    `${declareAction(FUTURE_OPERATION, false, common, [])}\n`,
  ].join("\n\n");
}
