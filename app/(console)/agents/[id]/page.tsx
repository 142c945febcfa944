import { attributesText } from "@/components/attributes/wording";
import { ExposureCard } from "@/components/exposure/exposure-card";
import { daysIn, MoneyCard } from "@/components/money/money-card";
import { ChangeButton } from "@/components/signing/change-button";
import { FreezeButton } from "@/components/signing/freeze-button";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { EmptyState } from "@/components/ui/empty-state";
import { Id } from "@/components/ui/id";
import { Live } from "@/components/ui/live";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { TextLink } from "@/components/ui/text-link";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listGrants, readAgent, type AgentView } from "@/lib/features/grants";
import { personNames } from "@/lib/features/people";
import { readMoney } from "@/lib/features/reports";
import { GrantTree } from "../../grants/grant-tree";
import { EditAgent } from "../agent-form";
import { AgentStatusBadge } from "../agent-status";
import { ObserveOrEnforce, OBSERVING } from "../observing";
import { breakerText } from "../breaker";

export const metadata = { title: "Agent" };

function SuspendOrReinstate({ agent: { id, name, suspended } }: { agent: AgentView }) {
  if (suspended) {
    return (
      <ChangeButton
        change={{ kind: "agent.reinstate", id }}
        label="Reinstate"
        title={`Reinstate ${name}?`}
        confirm="Sign and propose"
      >
        <p>Once a second admin signs, it can use its grants again, with the key that it has now.</p>
      </ChangeButton>
    );
  }
  return (
    <ChangeButton
      variant="danger"
      withReason
      change={{ kind: "agent.suspend", id }}
      label="Suspend"
      title={`Suspend ${name}?`}
      confirm="Sign and suspend"
    >
      <p>
        It and its sub-agents are denied from the moment that you sign. To keep its intents waiting, freeze it
        instead. Reinstating it takes two admins.
      </p>
    </ChangeButton>
  );
}

export default async function AgentPage(props: {
  params: Promise<{ id: string }>;
  searchParams: SearchParams;
}) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const query = await readQuery(props.searchParams);
  const { owners, mayEdit, subAgents, ...agent } = unwrapOrRedirect(
    await readAgent(gateway, caller, (await props.params).id),
  );
  const { id, owner } = agent;
  const grants = unwrapOrRedirect(await listGrants(gateway, caller, { agent: id, cursor: query.cursor }));
  const money = unwrapOrRedirect(await readMoney(gateway, caller, { agent: id }, daysIn(query, 7)));
  const nameOf = await personNames(gateway);

  return (
    <>
      <PageHeader
        title={agent.name}
        badge={<AgentStatusBadge status={agent.status} />}
        back={{ href: "/agents", label: "Agents" }}
        actions={
          <>
            <ButtonLink href={`/incidents?agent=${id}`}>Handle an incident</ButtonLink>
            {mayEdit && (
              <>
                <ObserveOrEnforce id={id} name={agent.name} observed={agent.observed} />
                {!agent.frozen && <FreezeButton scope={{ of: "agent", id }} />}
                <SuspendOrReinstate agent={agent} />
              </>
            )}
          </>
        }
      />
      {agent.observed && (
        <Notice tone="accent" title="It is observed, and not enforced">
          {OBSERVING} <TextLink href={`/agents/${id}/observation`}>See what would have happened</TextLink>
        </Notice>
      )}
      {agent.suspendedFor && (
        <Notice tone="bad" title="Why it is suspended">
          <UntrustedText text={agent.suspendedFor} />
        </Notice>
      )}
      {agent.ownerSuspended && (
        <Notice tone="warn" title="Its owner is suspended">
          The agent keeps working, and nobody answers for it. Give it a new owner.
        </Notice>
      )}
      <MoneyCard money={money} query={query} />
      <ExposureCard gateway={gateway} caller={caller} scope={{ of: "agent", id }} query={query} />
      <Card
        flush
        title="Grants"
        description="Its own and its sub-agents’, under the grants that they derive from."
        actions={
          mayEdit && (
            <ButtonLink size="sm" href={`/grants/new?agent=${id}`}>
              Issue a grant
            </ButtonLink>
          )
        }
      >
        <GrantTree
          rows={grants.rows}
          people={grants.people}
          empty={
            <EmptyState title="It holds no grant">
              Until it does, everything that it proposes is denied.
            </EmptyState>
          }
        />
        <Pager query={query} next={grants.next} />
      </Card>
      <Card
        title="Details"
        actions={
          mayEdit && (
            <EditAgent agent={agent} owners={owners.map((value) => ({ value, label: nameOf(value) }))} />
          )
        }
      >
        <DescriptionList>
          <Detail term="Id">
            <Id full value={id} />
          </Detail>
          <Detail term="Owner">
            <TextLink href={`/people/${owner}`}>{nameOf(owner)}</TextLink>
          </Detail>
          <Detail term={`${agent.key.crv} key`}>
            <Id full value={agent.kid} label="thumbprint" />
          </Detail>
          <Detail term="Trusted models">
            {agent.models.join(", ") || "None, so every version is on probation"}
          </Detail>
          <Detail term="Attributes">{attributesText(agent.attributes) || "None"}</Detail>
          <Detail term="Breaker">{breakerText(agent.breaker) || "None"}</Detail>
          <Detail term="Sub-agents">{subAgents || "None"}</Detail>
          <Detail term="Record">
            <TextLink href={`/intents?agent=${id}`}>Its intents</TextLink>
          </Detail>
        </DescriptionList>
      </Card>
      <Live />
    </>
  );
}
