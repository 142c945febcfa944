import { ChangeButton } from "@/components/signing/change-button";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { Live } from "@/components/ui/live";
import { PageHeader } from "@/components/ui/page-header";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readBudgets } from "@/lib/features/grants";
import { LimitHolds } from "../grants/limit-holds";
import { KIND_NAMES, UsageLine } from "../grants/usage-meter";
import { EditRates } from "./edit-rates";
import { budgetFacts, rateFacts } from "./facts";
import { StaleRates } from "./stale-rates";
import { TEMPLATES } from "./templates";
import { Unrated } from "./unrated";

export const metadata = { title: "Budgets" };

const Facts = ({ facts }: { facts: Record<string, string> }) => (
  <DescriptionList>
    {Object.entries(facts).map(
      ([term, text]) =>
        text && (
          <Detail key={term} term={term}>
            {text}
          </Detail>
        ),
    )}
  </DescriptionList>
);

export default async function BudgetsPage() {
  const session = await signedIn("admin", "auditor");
  const { budgets, rates, ratesVersion, currency, mayEdit } = unwrapOrRedirect(
    await readBudgets(session.gateway, session.caller),
  );
  return (
    <>
      <PageHeader
        title="Budgets"
        description="Limits that agents, operations and currencies share. An action must fit its grant and every budget over it."
        actions={
          mayEdit && (
            <ButtonLink variant="primary" href="/budgets/new">
              New budget
            </ButtonLink>
          )
        }
      />
      <StaleRates {...session} />
      <div className="grid items-start gap-5 xl:grid-cols-[minmax(0,1fr)_24rem]">
        <div className="min-w-0 space-y-5">
          {budgets.map((budget) => (
            <Card
              key={budget.id}
              title={budget.id}
              actions={
                mayEdit && (
                  <>
                    <ButtonLink size="sm" href={`/budgets/edit/${budget.id}`}>
                      Edit
                    </ButtonLink>
                    <ChangeButton
                      size="sm"
                      label="Remove"
                      title={`Remove the budget ${budget.id}`}
                      confirm="Sign and propose"
                      change={{ kind: "budget.remove", id: budget.id }}
                    >
                      It stops counting once a second admin has signed. What it has counted is not kept.
                    </ChangeButton>
                  </>
                )
              }
            >
              <Unrated currencies={budget.unrated} />
              <Facts facts={budgetFacts(budget)} />
              {budget.usage.map((usage, place) => (
                <UsageLine key={place} label={KIND_NAMES[usage.kind]} usage={usage} />
              ))}
              <LimitHolds budget={budget.id} />
            </Card>
          ))}
          {budgets.length === 0 && (
            <p className="text-sm text-muted">
              There is no budget, so only each agent’s own grant limits it.
            </p>
          )}
          {mayEdit && (
            <Card title="Start from a template">
              <ul className="space-y-2 text-sm">
                {Object.entries(TEMPLATES).map(([name, { title }]) => (
                  <li key={name}>
                    <TextLink href={`/budgets/new?template=${name}`}>{title}</TextLink>
                  </li>
                ))}
                <li>
                  <TextLink href="/grants/task">
                    One agent may spend so much on one task, until a last day
                  </TextLink>
                </li>
              </ul>
            </Card>
          )}
        </div>
        <Card
          title="Exchange rates"
          description={
            rates && (
              <>
                Signed <Time at={rates.signedAt} format="relative" />.
              </>
            )
          }
          actions={
            mayEdit && <EditRates table={rates ?? { base: currency, rates: {} }} version={ratesVersion} />
          }
        >
          {rates && <Facts facts={rateFacts(rates)} />}
          <p className="text-sm text-muted">
            Conversion rounds up. An action is held if a rule or a budget needs a rate that is not here.
          </p>
        </Card>
      </div>
      <Live />
    </>
  );
}
