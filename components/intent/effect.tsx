import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Money } from "@/components/ui/money";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { Dossier, Shown } from "@/lib/features/queue";
import { addsAmountsUp } from "@/lib/kernel/catalogue/action";
import { displayAccount, type PayeeDetails } from "@/lib/kernel/catalogue/bank-account";
import type { Param, ParamValue } from "@/lib/kernel/catalogue/param";
import { formatMoney } from "@/lib/kernel/money/money";
import { AsFiled } from "./as-filed";
import { ParamValueView } from "./param-value";
import { Origin } from "./section";
import { readShown } from "./shown";
import { NAME_CHECKS, SCREENINGS } from "./wording";

function Holder({ name, number, children }: { name: string; number: string; children?: ReactNode }) {
  return (
    <div className="min-w-0">
      <UntrustedText text={name} className="font-medium" />
      <p className="font-mono text-xs leading-5">{number}</p>
      {children}
    </div>
  );
}

function Payee({ payee, checks }: { payee: PayeeDetails; checks: Shown["checks"] }) {
  const results = checks ? [NAME_CHECKS[checks.nameCheck], SCREENINGS[checks.screening]] : [];
  return (
    <Holder name={payee.name} number={displayAccount(payee.account)}>
      {payee.email && <p className="text-xs leading-5 text-muted">{payee.email}</p>}
      <p className="mt-1 flex flex-wrap gap-1.5">
        {checks?.down ? (
          <Badge tone="bad">Name check and screening did not answer</Badge>
        ) : (
          results.map(({ label, tone }) => (
            <Badge key={label} tone={tone}>
              {label}
            </Badge>
          ))
        )}
      </p>
    </Holder>
  );
}

/** Every parameter of the validated action, with payee and accounts as the register has them. */
export function Effect({ shown, accounts }: { shown: Shown; accounts: Dossier["accounts"] }) {
  const { operation, checks, original, release, filed } = shown;
  const { params, payee, exposure } = readShown(shown);
  if (!params) return <p className="text-muted">Two admins have erased this action’s details.</p>;

  const corrections = [operation.bankRecord?.name, operation.bankRecord?.iban];
  const isCorrected = corrections.some((name) => name && name in params);

  function valueOf(param: Param, value: ParamValue): [ReactNode, "record" | "claim"] {
    const { type } = param;
    if (type === "payee" && payee) return [<Payee key="" payee={payee} checks={checks} />, "record"];
    if (type === "account" && Object.hasOwn(accounts, String(value)))
      return [<Holder key="" {...accounts[String(value)]!} />, "record"];
    return [<ParamValueView key="" param={param} value={value} />, "claim"];
  }

  const row = (
    name: string,
    label: string,
    [value, origin]: [ReactNode, Parameters<typeof Origin>[0]["of"]],
  ) => (
    <div key={name} className="col-span-full grid grid-cols-subgrid items-baseline">
      <dt className="text-muted">{label}</dt>
      <dd className="wrap-anywhere @max-md:order-last @max-md:col-span-full">{value}</dd>
      <dd className="text-right">
        <Origin of={origin} />
      </dd>
    </div>
  );
  return (
    <div className="@container">
      {/* Where it is narrow, each value gets a line of its own, so that an account number is not broken. */}
      <dl className="grid grid-cols-[minmax(0,1fr)_auto] gap-x-6 gap-y-2 text-sm @md:grid-cols-[fit-content(30%)_minmax(0,1fr)_auto]">
        {original &&
          row("from record", "From account", valueOf({ type: "account", label: "" }, original.account))}
        {original &&
          payee &&
          row("to record", "Pays", [
            <Payee key="" payee={payee} checks={checks} />,
            isCorrected ? "claim" : "record",
          ])}
        {operation.order
          .filter((name) => name in params && !(payee && corrections.includes(name)))
          .map((name) =>
            row(name, operation.params[name]!.label, valueOf(operation.params[name]!, params[name]!)),
          )}
        {filed && row("as filed", "The bank gets", [<AsFiled key="" filed={filed} />, "computed"])}
        {release?.isOpenDay &&
          release.closesAt > 0 &&
          row("release window", "Released", [
            <span key="">
              From <Time at={release.opensAt} />, and never after the cut-off at{" "}
              <Time at={release.closesAt} />
            </span>,
            "computed",
          ])}
        {(operation.exposure?.times || (exposure && addsAmountsUp(operation))) &&
          row("", "Whole value", [
            <Money key="" amount={formatMoney(exposure!)} className="font-medium" />,
            "computed",
          ])}
      </dl>
    </div>
  );
}
