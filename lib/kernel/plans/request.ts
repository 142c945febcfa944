import { decodeJwt } from "jose";
import { z } from "zod";
import type { Authenticated } from "../agents/request";
import { attach, attachedText } from "../crypto/attachment";
import { canonical } from "../crypto/canonical";
import { caseFactsOf } from "../intents/case-facts";
import { envelopeSchema, intentIdOf, type Sealer } from "../intents/envelope";
import { decimalsOf } from "../money/money";
import type { Agent, RealmState } from "../state";
import { faultsIn, isRefused, type Refused } from "./language/diagnostics";
import { IDENTIFIER, type LoweredPlan } from "./language/form";
import { readInput } from "./language/inputs";
import { MAX_INPUTS } from "./language/limits";
import { isMoney, toJson } from "./language/values";
import type { PlanSubmission } from "./open-plan";

export const PLAN_TYPE = "procura-plan+jwt";

export const planRequestSchema = envelopeSchema.omit({ action: true, replaces: true }).extend({
  /** TypeScript, with or without a Markdown fence around it. */
  source: z.string(),
  inputs: z
    .record(z.string().regex(IDENTIFIER), z.union([z.string(), z.int(), z.boolean()]))
    .refine((inputs) => Object.keys(inputs).length <= MAX_INPUTS, `At most ${MAX_INPUTS} inputs`)
    .default({}),
  /** Asks a person to approve the whole plan before any of it runs. */
  approval: z.boolean().optional(),
});

type PlanRequest = z.infer<typeof planRequestSchema>;

/** For the attachment of a request that has been authenticated. */
export const requestIn = (content: string): PlanRequest =>
  planRequestSchema.parse(decodeJwt(attachedText(content)));

/** A line break cannot be part of an agent's id, so no envelope can claim the id of a plan or of its steps. */
export const planIdOf = ({ crypto }: Pick<Sealer, "crypto">, state: RealmState, agent: string, jti: string) =>
  intentIdOf(crypto, state, `\nplan ${agent}`, jti);

export const stepIntentId = (
  { crypto }: Pick<Sealer, "crypto">,
  state: RealmState,
  plan: string,
  step: number,
) => intentIdOf(crypto, state, `\nstep ${plan}`, String(step));

/** An input that is not of its type is left out, so that admission finds it missing. */
function sealInputs(
  { tag }: Sealer,
  form: LoweredPlan,
  given: PlanRequest["inputs"],
  rules: number,
): PlanSubmission["inputs"] {
  const types = new Map(form.inputs);
  const sealed = Object.entries(given).flatMap(([name, json]) => {
    const type = types.get(name) ?? "Text";
    const value = readInput(json, type);
    if (value === undefined || (isMoney(value) && decimalsOf(value.currency, rules) === undefined)) return [];
    return [[name, type === "Text" ? tag(value as string) : toJson(value)]];
  });
  return Object.fromEntries(sealed);
}

/** What the log holds of a signed plan. The gateway makes its command with this, and the verifier checks it. */
export function sealPlan(
  sealer: Sealer,
  state: RealmState,
  signed: {
    signer: Authenticated<Agent>["signer"];
    request: PlanRequest;
    compact: string;
    salt: string;
    today?: string | undefined;
  },
  lowered: LoweredPlan | Refused,
) {
  const { signer, request, compact, salt, today } = signed;
  const { jti, iat, exp, grant, model } = request;
  const attachment = attach(sealer.crypto, salt, compact);
  const text = isRefused(lowered) ? "" : canonical(lowered);
  const digest = sealer.crypto.digest(text);
  const submission: PlanSubmission = {
    kind: "plan.submit",
    id: planIdOf(sealer, state, signer.id, jti),
    agent: signer.id,
    grant,
    request: { envelope: attachment.digest, kid: signer.kid, iat, exp },
    form: isRefused(lowered) ? faultsIn(lowered) : digest,
    inputs: isRefused(lowered) ? {} : sealInputs(sealer, lowered, request.inputs, state.rules),
    today: state.rules >= 2 ? today : undefined,
    case: caseFactsOf(state.rules, request.case),
    approval: request.approval || undefined,
    model: model && `${model.family}@${model.version}`,
  };
  return { submission, attachment, objects: text ? { [digest]: text } : undefined };
}
