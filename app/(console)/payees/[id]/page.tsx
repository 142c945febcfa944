import { attributesText } from "@/components/attributes/wording";
import { daysIn, MoneyCard } from "@/components/money/money-card";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { Id } from "@/components/ui/id";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { Table } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readPayee } from "@/lib/features/payees";
import { personNames } from "@/lib/features/people";
import { readMoney } from "@/lib/features/reports";
import { describeAccount } from "@/lib/kernel/catalogue/bank-account";
import { isRefusal } from "@/lib/kernel/refusal";
import { PayeeDialog } from "../payee-form";
import { VerificationBadge } from "../verification-badge";
import { addressText, VERIFIED_BY } from "../wording";

export const metadata = { title: "Payee" };

export default async function PayeePage({
  params,
  searchParams,
}: {
  params: Promise<{ id: string }>;
  searchParams: SearchParams;
}) {
  const { gateway, caller } = await signedIn();
  const { payee, details, versions, version, sharesWith, mayEdit } = unwrapOrRedirect(
    await readPayee(gateway, caller, (await params).id),
  );
  const { id, groups, verification, blocked, attributes } = payee;
  const query = await readQuery(searchParams);
  // Somebody who only keeps the register is not shown payments.
  const money = await readMoney(gateway, caller, { payee: id }, daysIn(query, 90));
  const nameOf = await personNames(gateway);

  return (
    <>
      <PageHeader
        title={<UntrustedText text={details?.name ?? id} />}
        badge={(blocked || verification === "unverified") && <VerificationBadge {...payee} />}
        back={{ href: "/payees", label: "Payees" }}
        actions={
          mayEdit && (
            <PayeeDialog
              label="Edit"
              title="Edit this payee"
              description="A new name, account or address cancels the intents that are waiting to pay the old one."
              initial={{ id, groups, verification, blocked, attributes, ...details }}
              version={version}
            />
          )
        }
      />
      {sharesWith.length > 0 && (
        <Notice tone="warn" title={`The same account is also registered as ${sharesWith.join(", ")}`}>
          This may be one supplier, registered twice. Each entry has its own bills, limits and history.
        </Notice>
      )}
      {!isRefusal(money) && <MoneyCard money={money} query={query} />}
      <Card title="Details">
        <DescriptionList>
          <Detail term="Id">
            <Id full value={id} />
          </Detail>
          <Detail term="Account">
            {details ? <span className="font-mono">{describeAccount(details.account)}</span> : "Erased"}
          </Detail>
          <Detail term="Verified by">{VERIFIED_BY[verification]}</Detail>
          {details?.address && (
            <Detail term="Address">
              <UntrustedText text={addressText(details.address)} />
            </Detail>
          )}
          {details?.email && <Detail term="Email">{details.email}</Detail>}
          <Detail term="Groups">{groups.join(", ") || "None"}</Detail>
          {attributes && <Detail term="Attributes">{attributesText(attributes)}</Detail>}
          <Detail term="Cannot approve">
            {payee.changedBy.map(nameOf).join(", ")}, who signed for this account
          </Detail>
          <Detail term="Record">
            <TextLink href={`/intents?payee=${id}`}>Intents for this payee</TextLink>
          </Detail>
        </DescriptionList>
      </Card>
      <Card flush title="Versions" description="Newest first.">
        <Table
          label="Versions"
          rows={versions}
          rowKey={({ entry }) => entry}
          columns={[
            { header: "From", cell: ({ time }) => <Time at={time} format="day" /> },
            {
              header: "Details",
              cell: (row) => (
                <>
                  <UntrustedText text={row.details?.name ?? "Erased"} />{" "}
                  {row.newAccount && <Badge tone="warn">New account</Badge>}
                  <p className="font-mono text-xs text-muted">
                    {row.details && describeAccount(row.details.account)}
                  </p>
                  {row.details?.email && <p className="text-xs text-muted">{row.details.email}</p>}
                </>
              ),
            },
            { header: "Verified by", secondary: true, cell: (row) => <VerificationBadge {...row} /> },
            { header: "Signed by", secondary: true, cell: ({ signers }) => signers.map(nameOf).join(", ") },
          ]}
        />
      </Card>
    </>
  );
}
