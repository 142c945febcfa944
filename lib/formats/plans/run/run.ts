import { exposureOf, paramsSchema } from "../../../kernel/catalogue/action";
import type { Params } from "../../../kernel/catalogue/param";
import { siteId } from "../../../kernel/plans/check/operation-call";
import type { AdmittedPlan } from "../../../kernel/plans/language/admit";
import { TURNED_DOWN } from "../../../kernel/plans/language/attempt";
import { charge, UNUSED, type Usage } from "../../../kernel/plans/language/bound";
import type { Inputs } from "../../../kernel/plans/language/inputs";
import { MAX_LIST_LENGTH, MAX_RESULT_LENGTH } from "../../../kernel/plans/language/limits";
import type { Provision } from "../../../kernel/plans/language/surface";
import { listOf } from "../../../kernel/plans/language/types";
import {
  Failure,
  fromJson,
  stop,
  toJson,
  type Json,
  type Value,
} from "../../../kernel/plans/language/values";
import { Evaluator, type Call } from "./evaluate";
import { cutShort } from "./methods";

/** What a run needs next from the world. */
export interface Step {
  /** Its place in the journal. */
  index: number;
  kind: "read" | "effect" | "emit" | "undo";
  /** The crossing that it comes from. An undo has that of its effect. */
  site: string;
  operation: string;
  args: Record<string, Json>;
}

export type StepAnswer = { value: Json } | { failed: string };

export type RunOutcome =
  | { status: "completed"; value: Json; steps: number }
  | { status: "failed"; code: string; byPlan: boolean; undone: number; notUndone: number };

type Run = Generator<Step, RunOutcome, StepAnswer>;

const DONE = "done";
const outcome = (status: string) =>
  new Map<string, Value>([
    ["ok", status === DONE],
    ["status", status],
  ]);

/** A read answers with its rows, or with `{ cutShort: rows }` when there were more. */
const rowsIfCutShort = (answer: Json) => (answer as { cutShort?: Json } | null)?.cutShort;

/** A run is a function of the plan, its inputs and the answers it is given. It has no other way to see or act. */
export function* startRun(admitted: AdmittedPlan, inputs: Inputs): Run {
  const evaluator = new Evaluator(inputs);
  const usage = new Map<string, Usage>();
  const undos: Omit<Step, "index">[] = [];
  let index = 0;

  function* cross({ unit, node, args: values, isAttempted }: Call): Generator<Step, Value, StepAnswer> {
    const { provision, inverse } = admitted.provisions.get(node.operation)!;
    const { operation } = provision;
    const given = Object.fromEntries(
      [...values].flatMap(([name, value]) => (value === null ? [] : [[name, toJson(value)]])),
    );
    const type = resultType(provision, given);
    const args = operation.class === "read" ? given : guarded(provision, given);
    const site = siteId(unit, node);
    const answer = yield { index: index++, kind: operation.class, site, operation: operation.name, args };
    if ("failed" in answer)
      return isAttempted && TURNED_DOWN.includes(answer.failed)
        ? outcome(answer.failed)
        : stop(answer.failed);
    if (inverse) {
      const kept = Object.entries(args).filter(([name]) => name in inverse.operation.params);
      undos.push({ kind: "undo", site, operation: inverse.operation.name, args: Object.fromEntries(kept) });
    }
    if (isAttempted) return outcome(DONE);
    const rows = admitted.rules >= 2 && type.kind === "list" ? rowsIfCutShort(answer.value) : undefined;
    const value = fromJson(rows ?? answer.value, type);
    if (value === undefined) stop("bad_answer");
    if (rows) cutShort.add(value as Value[]);
    return value;
  }

  function guarded({ operation }: Provision, given: Step["args"]): Params {
    const params = paramsSchema(operation).safeParse(given).data ?? stop("invalid_argument");
    const { name } = operation;
    const used = charge(
      admitted.proof.bounds[name]!,
      usage.get(name) ?? UNUSED,
      exposureOf(operation, params),
    );
    usage.set(name, used ?? stop("bound_exceeded"));
    return params;
  }

  try {
    const evaluation = evaluator.routine(
      admitted.plan.main,
      { unit: admitted.unit, variables: new Map() },
      [],
    );
    let next = evaluation.next();
    while (!next.done) next = evaluation.next(yield* cross(next.value));
    let room = MAX_RESULT_LENGTH;
    const value = toJson(next.value, (length) => (room -= length) < 0 && stop("result_too_large"));
    return { status: "completed", value, steps: evaluator.steps };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    let undone = 0;
    // One effect that cannot be undone is no reason to leave the others standing.
    for (const undo of undos.toReversed()) if ("value" in (yield { ...undo, index: index++ })) undone++;
    return {
      status: "failed",
      code: error.code,
      byPlan: error.byPlan,
      undone,
      notUndone: undos.length - undone,
    };
  }
}

/** Loops were counted from `limit`, so a provider's longer list is refused rather than trusted. */
function resultType({ service: { result } }: Provision, { limit = MAX_LIST_LENGTH }: Step["args"]) {
  if (result.kind !== "list") return result;
  const isInRange = typeof limit === "number" && limit >= 1 && limit <= MAX_LIST_LENGTH;
  return isInRange ? listOf(result.of, limit) : stop("invalid_argument");
}

/** Replays a journal, which asks the world nothing, and stops at the first step that it does not answer. */
export function resumeRun(admitted: AdmittedPlan, inputs: Inputs, journal: readonly StepAnswer[]) {
  const run = startRun(admitted, inputs);
  let next = run.next();
  for (const answer of journal) {
    if (next.done) throw new Error("The journal is longer than its run");
    next = run.next(answer);
  }
  return { run, next };
}
