import type { ReactNode } from "react";
import { BarChart } from "@/components/ui/chart/bar-chart";
import { Money } from "@/components/ui/money";
import { Notice } from "@/components/ui/notice";
import { TextLink } from "@/components/ui/text-link";
import { counted, formatDay } from "@/components/ui/time-format";
import type { Dossier } from "@/lib/features/queue";
import { formatMoney, money } from "@/lib/kernel/money/money";
import { Section } from "./section";
import { readShown } from "./shown";

/** For drawing only: no figure that is shown in full goes through a float. */
const heightOf = (amount: string) => parseFloat(amount);

function AccountChange({ payeeRecord, names, related }: Dossier) {
  if (!payeeRecord?.accountChanged) return null;
  const { accountSince, formerAccount, verification } = payeeRecord;
  const paidSince = related.paid.some(({ time }) => time > accountSince);
  return (
    <Notice
      tone={paidSince ? "warn" : "bad"}
      title={`The account number changed on ${formatDay(accountSince)}${paidSince ? "" : ", and has not been paid since"}`}
    >
      {formerAccount && (
        <>
          It was <span className="font-mono text-xs">{formerAccount}</span>.{" "}
        </>
      )}
      {payeeRecord.changedBy.map((id) => names[id]).join(" and ")} last changed the payee.{" "}
      {verification === "unverified"
        ? "Nobody has verified the new number."
        : `Verified by: ${verification.replaceAll("_", " ")}.`}
    </Notice>
  );
}

function differences(dossier: Dossier): ReactNode[] {
  const { params = {}, exposure } = readShown(dossier);
  const { paid } = dossier.related;
  const found: ReactNode[] = [];
  const amounts = paid
    .map(({ amount }) => money(amount!))
    .sort((left, right) => Number(left.minor - right.minor));
  const [smallest, largest] = [amounts[0]!, amounts.at(-1)!];
  if (exposure) {
    const times = Number(exposure.minor) / Number(largest.minor);
    found.push(
      <>
        {times <= 1 && "No larger than earlier payments"}
        {times > 1 && (
          <strong>
            {times < 2 ? `${Math.ceil(times * 100 - 100)}% more than` : `${times.toFixed(1)} times`} the
            largest
          </strong>
        )}
        {paid.length > 1 ? `. The last ${paid.length} ran from ` : ". The only one was "}
        {paid.length > 1 && (
          <>
            <Money amount={formatMoney(smallest)} /> to{" "}
          </>
        )}
        <Money amount={formatMoney(largest)} />.
      </>,
    );
  }
  for (const [name, { type, label }] of Object.entries(dossier.operation.params)) {
    if (
      type === "account" &&
      paid.every((earlier) => name in earlier.params && earlier.params[name] !== params[name])
    )
      found.push(<strong>{label} differs from that of every earlier payment.</strong>);
  }
  return found;
}

/** What differs from earlier payments to this payee. */
export function PayeeHistory({ dossier }: { dossier: Dossier }) {
  const { payee, exposure } = readShown(dossier);
  if (!payee) return null;
  const { paid } = dossier.related;
  const none = paid.map(() => 0);
  return (
    <Section title="Against earlier payments" origin="record">
      <AccountChange {...dossier} />
      {paid.length === 0 && <p>No recent payment to this payee in this currency.</p>}
      {paid.length > 0 &&
        differences(dossier).map((difference, position) => <p key={position}>{difference}</p>)}
      {paid.length > 0 && exposure && (
        <BarChart
          label={`${counted(paid.length, "earlier payment")} and this one, in ${exposure.currency}`}
          categories={[...paid.map(({ time }) => formatDay(time)), "This one"]}
          series={[
            { label: "Paid", tone: "neutral", values: [...paid.map(({ amount }) => heightOf(amount!)), 0] },
            { label: "This one", tone: "accent", values: [...none, heightOf(formatMoney(exposure))] },
          ]}
        />
      )}
      {dossier.payeeRecord && <TextLink href={`/payees/${dossier.payeeRecord.id}`}>Open the payee</TextLink>}
    </Section>
  );
}
