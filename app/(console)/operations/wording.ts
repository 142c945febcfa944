import { fieldsInOrder } from "@/lib/formats/param-values";
import { countedOf } from "@/lib/kernel/catalogue/action";
import type { Operation } from "@/lib/kernel/catalogue/operation";
import { isStructure, type Param } from "@/lib/kernel/catalogue/param";
import { plainFacts } from "../changes/views/plain-facts";

export const CLASSES: Record<Operation["class"], string> = {
  emit: "Cannot be undone",
  effect: "Reversible",
  read: "Changes nothing",
};

export const PARAM_TYPES: Record<Param["type"], string> = {
  money: "Money",
  account: "Account",
  payee: "Payee",
  text: "Text",
  integer: "Whole number",
  choice: "Choice",
  boolean: "Yes or no",
  day: "Day",
  record: "Bank record",
  standingOrder: "Standing order to cancel",
  bills: "List of bills",
  list: "List",
  object: "Object",
};

export const RECORDS = { received: "A payment that was received", failed: "A payment that failed" };

function paramText(param: Param): string {
  const parts = [`${param.label}: ${PARAM_TYPES[param.type].toLowerCase()}`];
  if (param.type === "text" && param.mayBeEmpty) parts.push("may be empty");
  if (param.type === "text") parts.push(`up to ${param.maxLength} characters${param.json ? " of JSON" : ""}`);
  if (param.type === "integer") parts.push(`from ${param.min} to ${param.max}`);
  if (param.type === "choice") parts.push(`one of ${param.values.join(" / ")}`);
  if (param.type === "list") parts.push(`up to ${param.maxItems} items`);
  if (param.optional) parts.push("optional");
  return [parts.join(", "), param.description].filter(Boolean).join(". ");
}

/** A line for a parameter, and one for each thing inside it. */
function paramFacts(path: string, param: Param): [string, string][] {
  const fields = param.type === "object" ? fieldsInOrder(param.fields) : [];
  return [
    [`Parameter ${path}`, paramText(param)],
    ...(param.type === "list" ? paramFacts(`${path}[]`, param.items) : []),
    ...fields.flatMap(([name, field]) => paramFacts(`${path}.${name}`, field)),
  ];
}

export function exposureText({ exposure, params }: Pick<Operation, "exposure" | "params">): string {
  if (!exposure) return "Not priced";
  const terms = countedOf({ exposure, params }).map((name) =>
    isStructure(params[name]!) ? `every amount in ${name}` : name,
  );
  return [terms.join(" + "), exposure.times].filter(Boolean).join(" × ");
}

/** Everything in a definition, by its label. */
export function operationFacts(operation: Operation): Record<string, string> {
  const { name, title, description, inverse, connector, service, params, order, ...more } = operation;
  const { class: kind, exposure, businessKey, schedule, bankRecord, record, http, tool, ...others } = more;
  const facts = {
    Name: name,
    Title: title,
    Description: description,
    Class: `${CLASSES[kind]}${inverse ? `, by ${inverse}` : ""}`,
    Connector: [connector, service].filter(Boolean).join(", "),
    ...Object.fromEntries(order.flatMap((param) => paramFacts(param, params[param]!))),
    "Can lose": exposureText({ exposure, params }),
    "Duplicates share": businessKey?.join(", "),
    "Waits until": schedule,
    "Acts on": bankRecord && RECORDS[bankRecord.state],
    "Corrected name in": bankRecord?.name,
    "Corrected IBAN in": bankRecord?.iban,
    "Looks up": record && JSON.stringify(record, null, 2),
    Request: (http ?? tool) && JSON.stringify(http ?? tool, null, 2),
    ...plainFacts(others),
  };
  return Object.fromEntries(
    Object.entries(facts).filter((fact): fact is [string, string] => Boolean(fact[1])),
  );
}
