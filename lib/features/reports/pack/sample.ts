import { setImmediate } from "node:timers/promises";
import type { Intent } from "../../../../prisma/generated/sqlite/client";
import { readEntry, type Head, type StoredEntry } from "../../../adapters/store/entries";
import type { Gateway } from "../../../engine/gateway";
import { rulesSetBy } from "../../../formats/entries/changes";
import { profileIn } from "../../../formats/entries/profile-schemas";
import { recordBehind } from "../../../formats/entries/record-behind";
import type { Entry } from "../../../kernel/all-commands";
import { displayAccount } from "../../../kernel/catalogue/bank-account";
import { displayMoney } from "../../../kernel/money/display";
import { formatMoney } from "../../../kernel/money/money";
import { isRefusal, type ExplainedReason } from "../../../kernel/refusal";
import { entriesOfIntent } from "../../evidence/bundle";
import { personOfEntry } from "../../evidence/landmarks-projection";
import { receiptOf } from "../../evidence/receipts";
import { explain } from "../../intents/explain";
import { businessCaseAt } from "../../queue/business-case";
import { requestIndexOf } from "../../queue/dossier";
import { approvalsOf, type Approvals } from "../approvals-of";
import { findingOf } from "./exceptions";
import { code, inWords, lines, markup, table, when, type Markup } from "./markup";

type NameOf = (person: string) => string;

const CASE_CHARACTERS = 300;

export const SAMPLE_HEADERS = [
  "Intent",
  "Action",
  "Payee",
  "The agent's case, unverified",
  "Why it was held",
  "Approved by",
  "Outcome",
  "The bank",
];

/** As the register or the bank's record had it then. */
async function payeeOf(gateway: Gateway, row: Intent, { leaf, attachments }: StoredEntry): Promise<string[]> {
  const { command, outcome } = JSON.parse(leaf) as Entry<"intent.propose">;
  const behind = command.facts?.record && recordBehind(gateway.crypto, gateway.peek(), command, attachments);
  const content = await gateway.profile(outcome.findings?.payee ?? command.facts?.payee?.details ?? "");
  const payee = behind ? behind.beneficiary : content && profileIn<"payee">(content);
  return payee && !isRefusal(payee) ? [payee.name, displayAccount(payee.account)] : [row.payee ?? ""];
}

async function caseOf(gateway: Gateway, { leaf, index }: StoredEntry): Promise<string> {
  const { command } = JSON.parse(leaf) as Entry<"intent.propose">;
  const { summary, isErased } = await businessCaseAt(gateway, await requestIndexOf(gateway, command, index));
  if (!summary) return isErased ? "Erased" : "None given";
  const characters = [...summary];
  return characters.length > CASE_CHARACTERS ? `${characters.slice(0, CASE_CHARACTERS).join("")}…` : summary;
}

/** In the words of the rules that were in force then. */
async function holdText(gateway: Gateway, hold: Approvals["holds"][number]): Promise<string> {
  if (hold.rule === undefined) return explain(hold, () => undefined).message;
  const { leaf, objects } = (await readEntry(gateway.store.db, gateway.id, hold.policy))!;
  const { rules } = gateway.policy.compile(rulesSetBy(JSON.parse(leaf) as Entry, objects)!);
  return explain(hold, (rule) => rules.get(rule)?.reason).message;
}

async function bankMatchOf({ store, id: realm }: Gateway, { id: intent, status, settlement }: Intent) {
  const found = await store.db.bankLine.findMany({ where: { realm, intent }, orderBy: { sequence: "asc" } });
  if (found.length === 0)
    return status === "executed" && settlement ? [`${inWords(settlement)}, and on no statement yet`] : [];
  return found.map((line) =>
    line.open
      ? markup`<strong>Open exception. ${findingOf(line)}</strong>`
      : `${findingOf(line)}${line.closedAt === null ? "" : `. Closed${line.reason ? `: ${inWords(line.reason)}` : ""}`}`,
  );
}

async function receiptsOf(gateway: Gateway, head: Head, id: string, stored: StoredEntry[], nameOf: NameOf) {
  const rows = [];
  for (const { index, leaf } of stored) {
    const entry = JSON.parse(leaf) as Entry;
    const receipt = gateway.crypto.toBase64(await receiptOf(gateway, head, { index, leaf }), "base64");
    await setImmediate();
    const person = personOfEntry(entry);
    rows.push([
      markup`<a download="entry-${index}.tlog-proof" href="data:text/plain;base64,${receipt}">${index}</a>`,
      when(entry.time),
      entry.type,
      person ? nameOf(person) : ((entry.command as { agent?: string }).agent ?? ""),
      (entry.outcome as { status?: string }).status ?? "",
    ]);
  }
  const { grant } = (JSON.parse(stored[0]!.leaf) as Entry<"intent.propose">).command;
  return markup`<h3 id="${id}">Intent ${id}</h3><p>Under grant ${code(grant)}</p>
${table(["Entry", "Time", "Event", "By", "Status after"], rows)}`;
}

/** One sampled intent: its row, and its entries for the appendix. */
export async function sampled(gateway: Gateway, head: Head, id: string, nameOf: NameOf) {
  const row = await gateway.store.db.intent.findUniqueOrThrow({ where: { id } });
  const stored = (await entriesOfIntent(gateway, id)).filter(({ index }) => index < head.size);
  const { holds, approvers } = (await approvalsOf(gateway, [row])).get(id)!;
  const { currency, amountMinor, status, operation } = row;
  const { reference = "" } = JSON.parse(row.params) as { reference?: string };
  const amount = currency ? displayMoney(formatMoney({ minor: amountMinor!, currency })) : "";
  const why =
    status === "executed" || status === "held" ? [] : (JSON.parse(row.reasons) as ExplainedReason[]);
  const cells: Markup[][] = [
    [
      markup`<a href="#${id}">${code(id.slice(0, 8))}</a>`,
      when(Number(row.time)),
      gateway.peek().agents.get(row.agent)!.name,
    ],
    [markup`<b class="amount">${amount}</b>`, operation, String(reference)],
    await payeeOf(gateway, row, stored[0]!),
    [await caseOf(gateway, stored[0]!)],
    holds.length > 0 ? await Promise.all(holds.map((hold) => holdText(gateway, hold))) : ["Not held"],
    approvers.length > 0 ? approvers.map(nameOf) : ["Nobody"],
    [inWords(status), ...why.map(({ message }) => message)],
    await bankMatchOf(gateway, row),
  ].map(lines);
  return { entry: Number(row.entry), cells, receipts: await receiptsOf(gateway, head, id, stored, nameOf) };
}
