import { formatDay } from "@/components/ui/time-format";
import type { Dossier } from "@/lib/features/queue";
import { displayAccount } from "@/lib/kernel/catalogue/bank-account";
import { displayMoney } from "@/lib/kernel/money/display";
import { formatMoney } from "@/lib/kernel/money/money";
import { readShown } from "./shown";

/** One detail, as the record has it and as the action does. A difference that is `grave` is marked in red. */
export interface RecordRow {
  label: string;
  record: string;
  action?: string | undefined;
  isGrave?: boolean;
}

export interface Comparison {
  title: string;
  rows: RecordRow[];
}

type Named = Dossier["records"][number];

const textOf = (value: unknown) => (typeof value === "boolean" ? (value ? "Yes" : "No") : String(value));

function amountOf(dossier: Dossier): string | undefined {
  const { exposure } = readShown(dossier);
  return exposure && displayMoney(formatMoney(exposure));
}

function bankComparison(dossier: Dossier): Comparison | undefined {
  const { record, payee, params } = readShown(dossier);
  if (!record || !payee || !dossier.original) return undefined;
  const { counterparty, reference = "", day, reason } = record;
  return {
    title:
      dossier.operation.bankRecord!.state === "failed"
        ? "The payment that failed"
        : "The payment that came in",
    rows: [
      { label: "Name", record: counterparty.name, action: payee.name, isGrave: true },
      {
        label: "Account",
        record: displayAccount(counterparty.account),
        action: displayAccount(payee.account),
        isGrave: true,
      },
      { label: "Amount", record: displayMoney(dossier.original.amount), action: amountOf(dossier) },
      { label: "Reference", record: reference, action: String(params!.reference ?? "") },
      { label: "Day", record: formatDay(Date.parse(day)) },
      ...(reason ? [{ label: "Reason", record: reason }] : []),
    ],
  };
}

/** A fact stands beside the parameter of the same name, and the cap beside the action's whole amount. */
function lookUpComparison(dossier: Dossier): Comparison | undefined {
  const { facts, params } = readShown(dossier);
  if (!facts || !params) return undefined;
  const { key, cap } = dossier.lookUp!;
  const rows = Object.entries(facts).map(([name, value]): RecordRow => {
    const label = dossier.operation.params[name]?.label ?? name;
    if (name === cap) return { label, record: displayMoney(String(value)), action: amountOf(dossier) };
    return {
      label,
      record: textOf(value),
      action: name in params ? textOf(params[name]) : undefined,
      isGrave: true,
    };
  });
  const named = { label: dossier.operation.params[key]!.label, record: String(params[key]) };
  return { title: "The record in your system", rows: [named, ...rows] };
}

function billComparison(dossier: Dossier, { bill, amount, remaining, share }: Named): Comparison {
  const { operation, accounts, records, holds } = dossier;
  const { number, account, dueOn, isClosed } = bill!;
  const from =
    readShown(dossier).params?.[
      operation.order.find((name) => operation.params[name]!.type === "account") ?? ""
    ];
  const nameOf = (id: string) => (Object.hasOwn(accounts, id) ? accounts[id]!.name : id);
  const isOnly = records.filter((record) => record.bill).length === 1;
  return {
    title: "The bill in the ledger",
    rows: [
      { label: "Number", record: number },
      {
        label: "To be paid",
        record: displayMoney(remaining!),
        action: isOnly ? amountOf(dossier) : displayMoney(share!),
        isGrave: holds.some(({ code }) => code === "record_exceeded" || code === "record_unclear"),
      },
      { label: "Due", record: formatDay(Date.parse(dueOn)) },
      {
        label: "Paid from",
        record: nameOf(account),
        action: from === undefined ? undefined : nameOf(String(from)),
      },
      { label: "Listed at", record: isClosed ? "No longer listed" : displayMoney(amount!) },
    ],
  };
}

/** Undefined once its details have been erased. */
export const comparisonOf = (dossier: Dossier, record: Named) =>
  record.bill ? billComparison(dossier, record) : (bankComparison(dossier) ?? lookUpComparison(dossier));
