import { z } from "zod";
import { faultsOfLookUp, lookUpSchema } from "../records/look-up";
import { bankRecordRuleSchema } from "../refunds/bank-record";
import { holdsMoney, requiresMoney } from "./amounts";
import { httpCallSchema } from "./http-call";
import { faultsOfHttpCall } from "./http-faults";
import { idSchema, labelSchema, operationNameSchema, paramNameSchema, textSchema } from "./names";
import { isStructure, paramSchema, type Param } from "./param";
import { placeholdersOf } from "./placeholders";
import { faultsOfTemplate } from "./template";
import { toolCallSchema } from "./tool-call";

const operationShape = z.strictObject({
  name: operationNameSchema,
  title: labelSchema,
  description: textSchema(1000),
  /** A `read` changes nothing, an `effect` is undone by its `inverse`, and an `emit` cannot be undone. */
  class: z.enum(["read", "effect", "emit"]),
  inverse: operationNameSchema.optional(),
  connector: idSchema,
  /** For the connector `providers`: which of the installed providers performs it. */
  service: idSchema.optional(),
  params: z.record(paramNameSchema, paramSchema),
  /** The order in which people see the parameters; canonical JSON does not keep that of `params`. */
  order: z.array(paramNameSchema).max(24),
  /**
   * What can be lost: the amount in this parameter and those in every list or object. For something that
   * repeats, it is multiplied by an integer parameter.
   */
  exposure: z.strictObject({ amount: paramNameSchema, times: paramNameSchema.optional() }).optional(),
  /** Two intents that agree on these, ignoring case, spaces and punctuation, are duplicates. */
  businessKey: z.array(paramNameSchema).min(1).optional(),
  /** A day parameter. An intent that gives it waits until then. */
  schedule: paramNameSchema.optional(),
  /** For an operation with a record parameter: which payments it acts on. */
  bankRecord: bankRecordRuleSchema.optional(),
  /** How its connector finds the record that an action names. Agents never see it. */
  record: lookUpSchema.optional(),
  /** The request that performs it, when its connector is an HTTP service or an MCP server. Agents never see it. */
  http: httpCallSchema.optional(),
  tool: toolCallSchema.optional(),
});

export type Operation = z.infer<typeof operationShape>;

/** An operation as agents see it. Parsing drops how it is performed. */
export const operationViewSchema = z.object(
  operationShape.omit({ connector: true, service: true, record: true, http: true, tool: true }).shape,
);

export type OperationView = z.infer<typeof operationViewSchema>;

function* faultsOf(operation: Operation): Generator<[path: string, message: string]> {
  const { params, order, exposure, businessKey = [], schedule } = operation;
  const names = Object.keys(params);
  const isRequired = (name: string, type: Param["type"]) =>
    params[name]?.type === type && !params[name].optional;
  const ofType = (type: Param["type"]) => names.filter((name) => params[name]!.type === type);

  if (order.toSorted().join() !== names.toSorted().join()) yield ["order", "List every parameter once"];
  if (ofType("payee").length + ofType("record").length > 1)
    yield ["params", "Name at most one payee or bank record"];
  if (exposure && !(names.includes(exposure.amount) && requiresMoney(params[exposure.amount]!)))
    yield [
      "exposure",
      "The exposure is a required money parameter, or a list or object that must hold an amount",
    ];
  if (!exposure && operation.class !== "read" && Object.values(params).some(holdsMoney)) {
    yield ["exposure", "Say which money parameter is the exposure, or no limit would cover it"];
  }
  // Reads may be granted with no bound, and the worst-case loss leaves them out.
  if (exposure && operation.class === "read")
    yield ["exposure", "An operation that can lose money is not a read"];
  if (exposure?.times) {
    const times = params[exposure.times];
    if (times?.type !== "integer" || times.optional || times.min < 1) {
      yield ["exposure", "The number of repeats is a required integer parameter of at least 1"];
    }
    if (Object.values(params).some((param) => isStructure(param) && holdsMoney(param)))
      yield ["exposure", "Something that repeats has no amounts in a list or an object"];
  }
  if (businessKey.some((name) => !names.includes(name))) yield ["businessKey", "Names an unknown parameter"];
  const { name, iban } = operation.bankRecord ?? {};
  if (Boolean(operation.bankRecord) !== ofType("record").length > 0)
    yield ["bankRecord", "An operation with a record parameter says what it names, and no other does"];
  if ([name, iban].some((text) => text && params[text]?.type !== "text"))
    yield ["bankRecord", "A corrected name or IBAN is a text parameter"];
  const [cancelled, ...more] = ofType("standingOrder");
  if (cancelled && (more.length > 0 || params[cancelled]!.optional || exposure || operation.class === "read"))
    yield [
      "params",
      "An operation that cancels a standing order requires exactly one, moves no money and is not a read",
    ];
  if (cancelled && !ofType("account").some((account) => isRequired(account, "account")))
    yield ["params", "An operation that cancels a standing order names the account that pays it"];
  if (
    ofType("bills").length >
    Number(exposure !== undefined && ofType("payee").some((payee) => !params[payee]!.optional))
  )
    yield [
      "params",
      "Only an operation with an exposure and a required payee lists bills, and in one parameter",
    ];
  if (schedule && params[schedule]?.type !== "day") yield ["schedule", "The schedule is a day parameter"];
  if ((operation.class === "effect") !== (operation.inverse !== undefined)) {
    yield ["inverse", "An effect has an inverse, and nothing else does"];
  }
}

export const operationSchema = operationShape.superRefine((operation, context) => {
  for (const [path, message] of faultsOf(operation))
    context.addIssue({ code: "custom", path: [path], message });
  for (const [path, message] of operation.record ? faultsOfLookUp(operation.record, operation) : [])
    context.addIssue({ code: "custom", path: ["record", ...path], message });
  const known = placeholdersOf(operation.params);
  for (const [path, message] of operation.http ? faultsOfHttpCall(operation.http, known) : [])
    context.addIssue({ code: "custom", path: ["http", ...path], message });
  for (const [path, message] of faultsOfTemplate(operation.tool?.arguments, known, ["tool", "arguments"]))
    context.addIssue({ code: "custom", path, message });
});

/** A read that a provider answers inside a plan. It cannot be proposed on its own. */
export const isPlanRead = (operation: Operation) =>
  operation.class === "read" && operation.service !== undefined;

/** The name of the operation's first parameter of a type. */
export function paramOfType(operation: Operation, type: Param["type"]): string | undefined {
  return operation.order.find((name) => operation.params[name]!.type === type);
}
