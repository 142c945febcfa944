import type { Status } from "../../formats/iso20022/statuses";
import type { BankStatus } from "../../kernel/bank/judge-status";
import { executionsInFiles } from "./executions";
import { confirmReceived, filedUnder, logNews, type Importing } from "./importing";
import { idsCitedBy } from "./split-entry";

const STATUSES_AT_ONCE = 600;

/** Settlement has been completed, on the debtor's account or on the creditor's. */
const PAID = /^(ACSC|ACCC)$/;

/** From ISO's external status code sets. RCVD, PDNG and PART decide nothing about any one payment. */
function settlementOf(status: string): BankStatus["settlement"] | undefined {
  if (status === "RJCT" || status === "CANC") return "rejected";
  return /^(ACCP|ACSP|ACSC|ACCC|ACTC|ACWC|ACFC|ACIS|ACPD)$/.test(status) ? "accepted" : undefined;
}

/** Takes the statuses of a pain.002 file. They come narrowest first, and only the narrowest about a payment count. */
export function statusImporter(importing: Importing) {
  const { gateway, news, tally } = importing;
  const spokenFor = new Map<string, Status["scope"]>();
  let waiting: Status[] = [];
  let foreign = 0;

  async function flush() {
    const statuses = waiting;
    waiting = [];
    const wholeOf = ({ scope, groupId, messageId }: Status) =>
      (scope === "group" ? groupId : messageId)?.toLowerCase() ?? "";
    const filed = await filedUnder(
      gateway,
      statuses.filter(({ scope }) => scope !== "transaction").map(wholeOf),
    );
    const subjects = statuses.map((status) =>
      status.scope === "transaction" ? idsCitedBy(status).slice(0, 1) : (filed.get(wholeOf(status)) ?? []),
    );
    const executions = await executionsInFiles(gateway, subjects.flat());
    const ours = statuses.flatMap(({ scope, status, reason, isOfCopy }, position) => {
      const intents = subjects[position]!.filter((id) => executions.has(id));
      if (intents.length === 0 && scope !== "group") foreign++;
      const own = intents.filter((id) => (spokenFor.get(id) ?? scope) === scope);
      for (const id of own) spokenFor.set(id, scope);
      const settlement = settlementOf(status);
      if (!settlement) return [];
      const said = {
        settlement,
        reason: reason?.match(/^\w{1,35}$/)?.[0],
        isPaid: PAID.test(status) || undefined,
        isOfCopy: (settlement === "rejected" && isOfCopy) || undefined,
      };
      return own.map((intent) => ({ intent, ...said }));
    });
    await confirmReceived(
      importing,
      ours.map(({ intent }) => intent),
    );
    tally.known += await logNews(importing, ours, (some) => ({
      command: { kind: "bank.status", ...news, statuses: some },
    }));
  }

  return {
    async take(status: Status) {
      if (waiting.push(status) >= STATUSES_AT_ONCE) await flush();
    },
    async finish() {
      await flush();
      if (foreign > 0) importing.warn(`Statuses about payments that Procura did not send: ${foreign}`);
    },
  };
}
