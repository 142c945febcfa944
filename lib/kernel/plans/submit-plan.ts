import { checkSigner } from "../agents/check-signer";
import { isTodaySomewhere } from "../calendar/logged-window";
import { defineCommand, type Context } from "../command";
import { allowsPayee } from "../grants/scope";
import { allows } from "../grants/terms";
import { chainOf, currentOperation, grantNamed } from "../lookup";
import { isRefusal, refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { admitWith, authorityHeld, mayDisclose, surfaceIn } from "./admission";
import { proofDigest } from "./approval";
import type { AdmittedPlan } from "./language/admit";
import { faultsIn } from "./language/diagnostics";
import type { LoweredPlan } from "./language/form";
import { readForm } from "./language/form-schema";
import { planSubmissionSchema, type Admission, type OpenPlan, type PlanSubmission } from "./open-plan";

export const KNOWN_PLAN = "known_plan";
const MAX_OPEN_PLANS = 100;

const wrongDay = refuse("invalid", "wrong_day", "The plan is not logged with the date of its submission");

const planKey = (id: string) => `plan ${id}`;

function checkRequest(
  state: RealmState,
  { id, agent, request, today }: PlanSubmission,
  context: Context,
): Refusal | undefined {
  if (context.history.get(planKey(id)))
    return refuse("conflict", KNOWN_PLAN, "This plan has already been decided");
  const unsigned = checkSigner(state, agent, request, context.time);
  if (unsigned) return unsigned;
  if (today !== undefined && (state.rules < 2 || !isTodaySomewhere(today, context.time))) return wrongDay;
  const signer = state.agents.get(agent)!;
  const open = [...state.plans.values()].filter(
    ({ submission }) => state.agents.get(submission.agent)!.root === signer.root,
  );
  if (open.length >= MAX_OPEN_PLANS) {
    return refuse("throttled", "too_many_plans", `An agent has at most ${MAX_OPEN_PLANS} plans open at once`);
  }
  return undefined;
}

const inputsOfType = ({ proof }: AdmittedPlan, { inputs }: PlanSubmission, wanted: string) =>
  Object.entries(proof.inputs).flatMap(([name, type]) => (type === wanted ? String(inputs[name]) : []));

function ruleOn(state: RealmState, submission: PlanSubmission, context: Context): Admission | Refusal {
  const authority = authorityHeld(state, submission, context.time);
  if ("code" in authority) return { status: "denied", ground: authority };
  if (typeof submission.form !== "string") return { status: "refused", findings: submission.form };
  const form = readForm(context.objects?.[submission.form]);
  if (isRefusal(form)) return form;
  const admitted = admitWith(
    form,
    surfaceIn(state, authority.chain, mayDisclose(state, context)),
    submission.inputs,
  );
  if (!admitted.admitted) return { status: "refused", findings: faultsIn(admitted) };
  if (admitted.proof.dated && submission.today === undefined) return wrongDay;

  const payees = inputsOfType(admitted, submission, "Payee");
  const accounts = inputsOfType(admitted, submission, "Account");
  const permissions = [...admitted.provisions.values()].map(({ provision }) => provision.permissions);
  // A payee outside the grant and one outside the register get the same answer.
  const isReachable = (id: string) => {
    const payee = state.payees.get(id);
    return payee && permissions.some((links) => links.every((link) => allowsPayee(link, payee)));
  };
  if (!payees.every(isReachable)) return { status: "denied", ground: { code: "payee_not_granted" } };
  // Since version 2, an account outside the grant is not looked up. A step that uses it is denied either way.
  const isLookedUp = (id: string) =>
    state.rules < 2 || permissions.some((links) => links.every((link) => allows(link.accounts, id)));
  if (!accounts.filter(isLookedUp).every((id) => state.accounts.has(id)))
    return { status: "denied", ground: { code: "account_unknown" } };
  // A handle given as an input is only the agent's word, until a person has seen it on the card.
  const status = submission.approval || payees.length + accounts.length > 0 ? "held" : "running";
  return { status, exposure: admitted.proof.exposure, proof: proofDigest(context.crypto, admitted.proof) };
}

/** Admits or refuses a plan. Both are logged, and the verifier comes to each again from the lowered form. */
export const submitPlan = defineCommand({
  schema: planSubmissionSchema,
  type: (_command, outcome: Admission) => ("proof" in outcome ? "plan.admitted" : "plan.refused"),
  reads: (_state, { id }) => [planKey(id)],
  attachments: ({ request }) => [request.envelope],
  decide: (state, submission, context): Admission | Refusal =>
    checkRequest(state, submission, context) ?? ruleOn(state, submission, context),
  remember: (history, _state, { command, index }) => history.set(planKey(command.id), { index }),
  apply(state, { command, outcome, index, time }, { objects }) {
    if (!("proof" in outcome)) return;
    const submission = command as OpenPlan["submission"];
    const grant = grantNamed(state, submission.grant)!.id;
    // A proof can be larger than an entry, so the entry holds its digest and it is worked out again here.
    const form = readForm(objects?.[submission.form]) as LoweredPlan;
    const admitted = admitWith(
      form,
      surfaceIn(state, chainOf(state, grant), true),
      submission.inputs,
    ) as AdmittedPlan;
    const keys = [...admitted.provisions].flatMap(([key, { inverse }]) => [
      key,
      inverse?.operation.name ?? key,
    ]);
    const payees = inputsOfType(admitted, submission, "Payee");
    state.plans.set(submission.id, {
      submission,
      index,
      time,
      rules: state.rules,
      grant,
      status: outcome.status,
      proof: admitted.proof,
      bindings: Object.fromEntries(keys.map((key) => [key, currentOperation(state, key)!.version])),
      payees: Object.fromEntries(payees.map((id) => [id, state.payees.get(id)!.details])),
      policy: state.policy.version,
      deadline: time + state.settings.approvalSeconds * 1000,
      approval: undefined,
      journal: [],
      intent: undefined,
      intents: 0,
      used: {},
      totals: new Map(),
    });
  },
});
