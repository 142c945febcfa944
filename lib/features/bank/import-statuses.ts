import type { Status } from "../../formats/iso20022/statuses";
import type { BankStatus } from "../../kernel/bank/reconcile";
import { confirmReceived, executionsAmong } from "./executions";
import { filedUnder, logNews, stopAt, type Importing } from "./importing";
import { idsCitedBy } from "./split-entry";

const STATUSES_AT_ONCE = 600;

/** From ISO's external status code sets. RCVD, PDNG and PART decide nothing about any one payment. */
function settlementOf(status: string): BankStatus["settlement"] | undefined {
  if (status === "RJCT" || status === "CANC") return "rejected";
  return /^(ACCP|ACSP|ACSC|ACCC|ACTC|ACWC|ACFC|ACIS|ACPD)$/.test(status) ? "accepted" : undefined;
}

/** Takes the statuses of a pain.002 file. They come narrowest first, and the first about a payment counts. */
export function statusImporter(importing: Importing) {
  const { gateway, news, tally } = importing;
  const spokenFor = new Set<string>();
  let waiting: Status[] = [];
  let foreign = 0;
  let copies = 0;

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
    const executions = await executionsAmong(gateway, subjects.flat());
    const ours = statuses.flatMap(({ scope, status, reason, isOfCopy }, position) => {
      const intents = subjects[position]!.filter((id) => executions.has(id));
      if (intents.length === 0 && scope !== "group") foreign++;
      const unspoken = intents.filter((id) => !spokenFor.has(id));
      for (const id of unspoken) spokenFor.add(id);
      const settlement = settlementOf(status);
      // Transfer software can send a file twice. The first may be paid, and a repair would pay it again.
      if (settlement === "rejected" && isOfCopy) {
        copies += unspoken.length;
        return [];
      }
      const code = reason?.match(/^\w{1,35}$/)?.[0];
      return settlement ? unspoken.map((intent) => ({ intent, settlement, reason: code })) : [];
    });
    stopAt(
      await confirmReceived(
        gateway,
        ours.map(({ intent }) => intent),
      ),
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
      if (copies > 0)
        importing.warn(
          `Payments that the bank refused as duplicates: ${copies}. They stand as sent, since it may pay the first copy`,
        );
    },
  };
}
