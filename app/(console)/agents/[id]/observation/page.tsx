import { Eye } from "lucide-react";
import { WOULD_BE_LOOK } from "@/components/intent/badges";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Money } from "@/components/ui/money";
import { PageHeader } from "@/components/ui/page-header";
import { Table } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { counted } from "@/components/ui/time-format";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { termNames } from "@/lib/features/grants";
import { MAX_OBSERVED, readObservation } from "@/lib/features/observing";
import { TermsCard } from "../../../grants/terms-card";
import { ObserveOrEnforce } from "../../observing";

export const metadata = { title: "Observation" };

const Totals = ({ totals }: { totals: string[] }) =>
  totals.map((amount) => (
    <span key={amount} className="block">
      <Money amount={amount} />
    </span>
  ));

export default async function ObservationPage({ params }: { params: Promise<{ id: string }> }) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const { id } = await params;
  const { name, since, mayEdit, isCut, count, outcomes, draft } = unwrapOrRedirect(
    await readObservation(gateway, caller, id),
  );
  const reasons = outcomes.flatMap(({ wouldBe, reasons }) =>
    wouldBe === "executed" ? [] : reasons.map((reason) => ({ ...reason, wouldBe })),
  );

  return (
    <>
      <PageHeader
        title="What would have happened"
        back={{ href: `/agents/${id}`, label: name }}
        description={
          <>
            {since === undefined ? (
              "The agent is enforced now. This is from when it was observed."
            ) : (
              <>
                Observed since <Time at={since} />. Procura has sent none of this.
              </>
            )}
            {isCut && ` These are its latest ${MAX_OBSERVED.toLocaleString("en")} actions.`}
          </>
        }
        actions={mayEdit && since !== undefined && <ObserveOrEnforce observed id={id} name={name} />}
      />
      <div className="grid gap-5 sm:grid-cols-3">
        {outcomes.map(({ wouldBe, count, totals }) => (
          <Card key={wouldBe} title={WOULD_BE_LOOK[wouldBe].label}>
            <p className="text-xl font-semibold">{counted(count, "action")}</p>
            <p className="text-sm text-muted">
              <Totals totals={totals} />
            </p>
          </Card>
        ))}
      </div>
      <Card flush title="Why" description="An action with several reasons is counted under each.">
        <Table
          label="Reasons"
          rows={reasons}
          rowKey={({ wouldBe, code }) => `${wouldBe} ${code}`}
          empty={
            <EmptyState icon={Eye} title={count ? "Nothing would have been held or denied" : "No action yet"}>
              Each action that the agent reports is counted here.
            </EmptyState>
          }
          columns={[
            {
              header: "Reason, in its latest case",
              cell: ({ latest, message }) => (
                <TextLink quiet href={`/intents/${latest}`}>
                  <UntrustedText text={message} />
                </TextLink>
              ),
            },
            { header: "Code", secondary: true, cell: ({ code }) => <code className="text-xs">{code}</code> },
            {
              header: "Outcome",
              cell: ({ wouldBe }) => (
                <Badge tone={WOULD_BE_LOOK[wouldBe].tone}>{WOULD_BE_LOOK[wouldBe].label}</Badge>
              ),
            },
            { header: "Actions", numeric: true, cell: ({ count }) => count },
            { header: "Amount", numeric: true, cell: ({ totals }) => <Totals totals={totals} /> },
          ]}
        />
      </Card>
      {draft && (
        <TermsCard
          terms={draft.terms}
          names={await termNames(gateway, [draft.terms])}
          heading={{
            title: "A grant that fits",
            description:
              "It covers the accounts and payees that were used. Limits are a quarter above the largest action and the busiest day, and the smaller four fifths of actions go unattended.",
            actions: mayEdit && (
              <ButtonLink size="sm" href={`/agents/${id}/observation/draft`}>
                Edit and propose
              </ButtonLink>
            ),
          }}
        />
      )}
    </>
  );
}
