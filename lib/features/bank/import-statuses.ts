import type { Status } from "../../formats/iso20022/statuses";
import type { BankStatus } from "../../kernel/bank/judge-status";
import type { NameCheckOutcome } from "../../kernel/bank/name-check";
import { contentsOf } from "../../kernel/crypto/attachment";
import { idsCitedBy } from "./cited-ids";
import { executionsInFiles } from "./executions";
import { attachText, confirmReceived, logNews, type Importing } from "./importing";
import { filedUnder } from "./known-payments";
import type { LineText } from "./line-text";

/** Settlement has been completed, on the debtor's account or on the creditor's. */
const PAID = /^(ACSC|ACCC)$/;

/** From ISO's external status code sets. RCVD, PDNG and PART decide nothing about any one payment. */
function settlementOf(status: string): BankStatus["settlement"] | undefined {
  if (status === "RJCT" || status === "CANC") return "rejected";
  return /^(ACCP|ACSP|ACSC|ACCC|ACTC|ACWC|ACFC|ACIS|ACPD)$/.test(status) ? "accepted" : undefined;
}

/** ISO's status codes for Verification of Payee. RVCM, of a whole file, says nothing about any one payment. */
const NAME_CHECKS = new Map<string | undefined, NameCheckOutcome>([
  ["RCVC", "name_match"],
  ["RVMC", "name_close"],
  ["RVNM", "name_wrong"],
  ["RVNA", "unverified"],
]);

type Said = { status: Omit<BankStatus, "intent">; text: LineText };

/** Some banks give the name check as the status, and others as the reason for one. */
function saidBy({ status, reason, explanation, isOfCopy }: Status): Said[] {
  const settlement = settlementOf(status);
  const code = NAME_CHECKS.has(status) ? status : reason;
  const nameCheck = NAME_CHECKS.get(code);
  const suggested = nameCheck === "name_close" ? explanation?.slice(0, 140).toWellFormed() : undefined;
  const settled = {
    settlement,
    reason: reason?.match(/^\w{1,35}$/)?.[0],
    isPaid: PAID.test(status) || undefined,
    isOfCopy: (settlement === "rejected" && isOfCopy) || undefined,
  };
  return [
    ...(nameCheck ? [{ status: { nameCheck, reason: code }, text: { suggested } }] : []),
    ...(settlement ? [{ status: settled, text: {} }] : []),
  ];
}

/** Logs pain.002 statuses. In each message they come narrowest first, and only the narrowest about a payment count. */
export async function importStatuses(
  importing: Importing,
  chunks: (() => Promise<Status[]>)[],
): Promise<void> {
  const { gateway, news, tally } = importing;
  const spokenFor = new Map<string, Status["scope"]>();
  const wholeOf = ({ scope, groupId, messageId }: Status) =>
    (scope === "group" ? groupId : messageId)?.toLowerCase() ?? "";
  let foreign = 0;

  for (const fetch of chunks) {
    const statuses = await fetch();
    const filed = await filedUnder(
      gateway,
      statuses.filter(({ scope }) => scope !== "transaction").map(wholeOf),
    );
    const subjects = statuses.map((status) =>
      status.scope === "transaction"
        ? idsCitedBy(status)
        : (filed.get(wholeOf(status)) ?? []).map(({ intent }) => intent),
    );
    const executions = await executionsInFiles(gateway, subjects.flat());
    const ours = statuses.flatMap((read, position) => {
      const { scope, message } = read;
      const intents = subjects[position]!.filter((id) => executions.has(id)).slice(
        0,
        scope === "transaction" ? 1 : undefined,
      );
      if (intents.length === 0 && scope !== "group") foreign++;
      const own = intents.filter((id) => (spokenFor.get(`${message} ${id}`) ?? scope) === scope);
      for (const id of own) spokenFor.set(`${message} ${id}`, scope);
      const said = saidBy(read);
      return own.flatMap((intent) =>
        said.map(({ status, text }) => ({ status: { intent, ...status }, text })),
      );
    });
    await confirmReceived(
      importing,
      ours.map(({ status }) => status.intent),
    );
    tally.known += await logNews(importing, ours, (some) => {
      const attached = some.map(({ text }) => (text.suggested ? attachText(importing, text) : undefined));
      const texts = attached.some(Boolean) ? attached.map((one) => one?.digest ?? null) : undefined;
      const attachments = texts && contentsOf(...attached.filter((one) => one !== undefined));
      return {
        command: { kind: "bank.status", ...news, statuses: some.map(({ status }) => status), texts },
        attachments,
      };
    });
  }
  if (foreign > 0) importing.warn(`Statuses about payments that Procura did not send: ${foreign}`);
}
