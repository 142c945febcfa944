import { Card } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { Id } from "@/components/ui/id";
import { Live } from "@/components/ui/live";
import { Money } from "@/components/ui/money";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readLine, readOverview, type LineView, type Overview } from "@/lib/features/bank";
import { displayAccount } from "@/lib/kernel/catalogue/bank-account";
import { AuthorityCard } from "../authority-card";
import { Handle } from "../handle";
import { exceptionOf, LineAmount, OutcomeBadge, partyOf } from "../line-parts";
import { CLOSED_BECAUSE, OUTCOME_LOOK } from "../wording";

export const metadata = { title: "Statement line" };

function BankCard({ line, overview }: { line: LineView; overview: Overview }) {
  const { text, account, day, authorized, rule, file } = line;
  const written = {
    Account: overview.accounts.find(({ value }) => value === account)?.label,
    Day: day,
    "Other party": text.name,
    "Their account": text.account ? displayAccount(text.account) : text.number,
    Reference: text.reference,
    "Name at their bank": text.suggested,
    "End-to-end id": text.endToEndId,
    "Reason code": text.reason,
    "Transaction code": text.code,
    "Bank’s reference": text.bankReference,
    "Expected as": overview.expectations.find(({ id }) => id === rule)?.label ?? rule,
  };
  return (
    <Card title="What the bank says">
      <DescriptionList>
        <Detail term="Amount">
          <LineAmount line={line} />
          {authorized && (
            <span className="text-bad">
              , and <Money amount={authorized} /> was authorized
            </span>
          )}
        </Detail>
        {Object.entries(written).map(
          ([term, value]) =>
            value && (
              <Detail key={term} term={term}>
                <UntrustedText text={value} />
              </Detail>
            ),
        )}
        <Detail term="Line">
          <Id value={line.id} label="line id" />
        </Detail>
        <Detail term="File">
          <TextLink href={`/reconciliation?view=all&file=${file}`}>Its other lines</TextLink>
        </Detail>
      </DescriptionList>
    </Card>
  );
}

export default async function LinePage({ params }: { params: Promise<{ id: string }> }) {
  const { gateway, caller } = await signedIn("admin", "approver", "auditor");
  const line = unwrapOrRedirect(await readLine(gateway, caller, (await params).id));
  const overview = unwrapOrRedirect(await readOverview(gateway, caller));
  const { outcome, open, owner, closedAt, reason, note, authority } = line;
  const { nameOf, owners, mayReconcile } = overview;

  return (
    <>
      <PageHeader
        title={<UntrustedText text={partyOf(line)} />}
        badge={<OutcomeBadge line={line} />}
        back={{ href: open ? "/reconciliation" : "/reconciliation?view=all", label: "Reconciliation" }}
        description={OUTCOME_LOOK[outcome].meaning}
        actions={
          open &&
          mayReconcile && (
            <Handle exceptions={[exceptionOf(line)]} owners={owners} mayClose={owner === caller.person} />
          )
        }
      />
      {open && (
        <Notice tone="warn" title={`${nameOf(owner!)} owns this exception`}>
          Only its owner can close it. Any admin or approver can assign it.
        </Notice>
      )}
      {closedAt && (
        <Notice
          title={
            reason
              ? `${CLOSED_BECAUSE[reason]}: closed by ${nameOf(owner!)}`
              : "A later file from the bank closed this"
          }
        >
          {note && <UntrustedText text={note} className="block" />}
          <Time at={closedAt} />
        </Notice>
      )}
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <BankCard line={line} overview={overview} />
        {authority && <AuthorityCard authority={authority} nameOf={nameOf} />}
      </div>
      <Live />
    </>
  );
}
