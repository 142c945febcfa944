import { StopButton } from "@/components/stops/stop-button";
import { StoppedNotice } from "@/components/stops/stopped-notice";
import { OnBehalf } from "@/components/intent/on-behalf";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { Id } from "@/components/ui/id";
import { Live } from "@/components/ui/live";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { personNames } from "@/lib/features/people";
import { planDetail } from "@/lib/features/plans";
import { checkRole } from "@/lib/features/realm";
import { EFFECT_HANDLERS } from "@/lib/kernel/plans/handle-effect";
import { isRefusal } from "@/lib/kernel/refusal";
import { describeOrigins } from "../crossings";
import { DiagnosticList } from "../diagnostic-list";
import { PLAN_LOOKS, PlanBadge } from "../plan-status";
import { MarkedSource } from "./marked-source";
import { NotUndone } from "./not-undone";
import { PlanCard } from "./plan-card";
import { Timeline } from "./timeline";

export const metadata = { title: "Plan" };

export default async function PlanPage({ params }: { params: Promise<{ id: string }> }) {
  const { gateway, caller } = await signedIn("admin", "approver", "auditor");
  const plan = unwrapOrRedirect(await planDetail(gateway, caller, (await params).id));
  const { view, proof, inputs, payees, accounts, vote, code, source, businessCase, documents } = plan;
  const { status, diagnostics, result } = view;
  const nameOf = await personNames(gateway);
  const mayHandle = !(await checkRole(gateway, caller, EFFECT_HANDLERS));

  return (
    <>
      <PageHeader
        back={{ href: "/plans", label: "Plans" }}
        title={`Plan by ${plan.agent.name}`}
        badge={<PlanBadge status={status} />}
        actions={<StopButton what="this plan" target={{ plans: [view.id] }} hidden={!plan.mayStop} />}
        description={
          <>
            Submitted <Time at={Date.parse(view.submittedAt)} /> · <Id value={view.id} label="plan id" />
          </>
        }
      />
      {plan.stop && <StoppedNotice stop={plan.stop} by={nameOf(plan.stop.person!)} />}
      {!plan.stop &&
        view.reasons.map((reason) => (
          <Notice key={reason.code} tone={PLAN_LOOKS[status].tone}>
            <UntrustedText text={reason.message} />
            {status === "failed" && <code> ({reason.code})</code>}
          </Notice>
        ))}
      {plan.notUndone.length > 0 && (
        <NotUndone plan={view.id} effects={plan.notUndone} mayHandle={mayHandle} nameOf={nameOf} />
      )}
      {status === "refused" && (
        <Card
          title="Why none of it ran"
          description="The agent is told this much, and none of it repeats the plan's text."
        >
          <div className="space-y-4">
            <DiagnosticList diagnostics={diagnostics} />
            {source !== undefined && (
              <MarkedSource source={source} faulty={diagnostics.map(({ line }) => line)} />
            )}
          </div>
        </Card>
      )}
      {proof && status !== "held" && (
        <Card flush title="Timeline">
          <Timeline plan={plan} nameOf={nameOf} />
        </Card>
      )}
      {result && result.value !== null && (
        <Card title="What it returned" description={`From ${describeOrigins(result.origins)}.`}>
          <CodeBlock label="Result">
            <UntrustedText text={JSON.stringify(result.value, null, 2)} />
          </CodeBlock>
        </Card>
      )}
      {proof && <PlanCard {...{ proof, inputs, payees, accounts, vote, today: plan.today }} />}
      {proof && code && (
        <Card
          title="What runs"
          description="Printed from the checked form, so it has none of the agent's comments."
        >
          <div className="space-y-3">
            <CodeBlock label="The plan's code">
              <UntrustedText text={code} />
            </CodeBlock>
            {plan.libraries.map((library) => (
              <CodeBlock key={library.name} label={`The library ${library.name}`}>
                <UntrustedText
                  text={`// ${library.name}, as pinned
${library.code}`}
                />
              </CodeBlock>
            ))}
          </div>
        </Card>
      )}
      {(businessCase?.summary || plan.onBehalfOf || documents.length > 0) && (
        <Card
          title="The agent's case"
          description="Unverified: the agent's own words, and the documents that it cites."
        >
          <div className="space-y-3 text-sm">
            <OnBehalf of={plan.onBehalfOf} />
            <p className="empty:hidden">
              {businessCase?.summary && <UntrustedText text={businessCase.summary} />}
            </p>
            {documents.map((text, position) => (
              <CodeBlock key={position} label={`Document ${position + 1}`}>
                {isRefusal(text) ? `${text.message}.` : <UntrustedText text={text} />}
              </CodeBlock>
            ))}
          </div>
        </Card>
      )}
      {(status === "running" || status === "held") && <Live seconds={status === "running" ? 2 : 10} />}
    </>
  );
}
