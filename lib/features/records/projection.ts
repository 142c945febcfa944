import type { Projector } from "../../engine/projector";
import { isEntry } from "../../kernel/all-commands";
import { attachedText } from "../../kernel/crypto/attachment";
import { money } from "../../kernel/money/money";
import type { BillText } from "../../kernel/records/import-ledger";
import { spellingOf } from "../../kernel/references/numbers";

const WRITTEN = [
  "core",
  "id",
  "account",
  "payee",
  "amount",
  "currency",
  "reference",
  "folded",
  "dueOn",
  "status",
  "entry",
].map((name) => `"${name}"`);
const UPSERT = `INSERT INTO "Bill" ("realm", "tag", ${WRITTEN.join()}) VALUES ?
  ON CONFLICT ("realm", "tag") DO UPDATE SET ${WRITTEN.map((name) => `${name} = excluded.${name}`).join()}`;

export const projectBills: Projector = ({ entry, attachments }, { realm, writes }) => {
  if (!isEntry(entry, "ledger.list")) return;
  const { payee, bills, closed, texts } = entry.command;
  const content = attachments?.[texts];
  if (content === undefined) return;
  const rows = (JSON.parse(attachedText(content)) as BillText[]).map(({ id, account, number, dueOn }, at) => {
    const { tag, core, amount } = bills[at]!;
    const { currency } = money(amount);
    return [
      realm,
      tag,
      core,
      id,
      account,
      payee,
      amount,
      currency,
      number,
      spellingOf(number),
      dueOn,
      "listed",
      entry.index,
    ];
  });
  writes.later((sql) => sql.send(UPSERT, rows));
  const gone = closed.map(({ tag }) => ({ realm, tag }));
  if (gone.length > 0) writes.update("Bill", gone, { status: "closed" });
};
