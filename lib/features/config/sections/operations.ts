import { standardOperations } from "../../../formats/standard-operations";
import { operationNameSchema } from "../../../kernel/catalogue/names";
import { operationSchema, type Operation } from "../../../kernel/catalogue/operation";
import { currentOperation, currentOperations } from "../../../kernel/lookup";
import { planOperations } from "../../plans/operations";
import { defineSection, isSame, mapFields, named, noteKept, unlisted, type Fields } from "../section";

const STANDARD = new Map<string, Fields>(
  [...standardOperations("sandbox"), ...planOperations].map((operation) => [operation.name, operation]),
);

const labelOf = (name: string) =>
  name[0]!.toUpperCase() +
  name
    .slice(1)
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase();

function fillParam(param: Fields, name: string): Fields {
  return {
    label: name && labelOf(name),
    ...(param.type === "text" && { maxLength: 140 }),
    ...(param.type === "list" && { maxItems: 20 }),
    ...param,
    ...(param.items !== undefined &&
      (mapFields({ items: param.items }, (item) => fillParam(item, "item")) as Fields)),
    ...(param.fields !== undefined && { fields: mapFields(param.fields, fillParam) }),
  };
}

/** A standard operation gives only what differs, and null for what it does without. */
function fill(given: Fields, name: string): Fields {
  const whole = {
    title: name,
    description: "",
    class: "emit",
    params: {},
    ...STANDARD.get(name),
    ...given,
    name,
  };
  const operation: Fields = Object.fromEntries(Object.entries(whole).filter(([, value]) => value !== null));
  const params = mapFields(operation.params ?? {}, fillParam);
  return { ...operation, params, order: given.order ?? Object.keys(params ?? {}) };
}

function write({ name, order, ...definition }: Operation): Fields {
  const params = Object.fromEntries(order.map((param) => [param, definition.params[param]]));
  const own: Fields = { ...definition, params };
  if (!STANDARD.has(name)) return own;
  const standard = fill({}, name);
  const differs = (field: string) =>
    field === "connector" ||
    !isSame(own[field], standard[field]) ||
    (field === "params" && !isSame(order, standard.order));
  const fields = Object.keys({ ...own, ...standard }).filter(
    (field) => field !== "name" && field !== "order",
  );
  return Object.fromEntries(fields.filter(differs).map((field) => [field, own[field] ?? null]));
}

export const operations = defineSection({
  schema: named(operationNameSchema, operationSchema, fill),
  compare(wanted, realm) {
    const gone = unlisted(realm.state.operations.keys(), wanted).filter((name) => !STANDARD.has(name));
    noteKept(realm, "operations", gone);
    for (const operation of Object.values(wanted)) {
      if (!isSame(currentOperation(realm.state, operation.name)?.definition, operation))
        realm.add({ kind: "operation.define", operation }, [operation.name]);
    }
  },
  write: ({ state }) =>
    Object.fromEntries(currentOperations(state).map((operation) => [operation.name, write(operation)])),
});
