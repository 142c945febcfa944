import { zipSync } from "fflate";
import { sampleAccount } from "../../../demo/set-up";
import { statementOf } from "../../../formats/iso20022/testing/files";
import { formatMoney, money } from "../../../kernel/money/money";
import { groupBy } from "../../../kernel/group-by";

const sumOf = (transactions) =>
  formatMoney({
    minor: transactions.reduce((sum, { amount }) => sum + money(amount).minor, 0n),
    currency: "EUR",
  });

const CONTROL = {
  name: "Example Bank",
  account: { scheme: "uk", sortCode: "0", accountNumber: "CONTROL01" },
};
const ELEMENTS = { "camt.052": ["BkToCstmrAcctRpt", "Rpt"], "camt.054": ["BkToCstmrDbtCdtNtfctn", "Ntfctn"] };

export function asInterim(xml, format = "camt.054") {
  const [message, report] = ELEMENTS[format];
  return xml.replaceAll("BkToCstmrStmt", message).replace(/(<\/?)Stmt>/g, `$1${report}>`);
}

export function mt940Of(day, bookings, page = 1) {
  const date = day.replaceAll("-", "").slice(2);
  const lines = bookings.flatMap(({ amount, direction, groupId, transactions }, at) => {
    const [{ endToEndId, counterparty } = {}] = transactions.length === 1 ? transactions : [];
    const said = Object.entries({
      PREF: groupId,
      IBAN: counterparty?.account.iban,
      NAME: counterparty?.name,
      EREF: endToEndId,
    });
    const text = said.map(([key, value]) => (value ? `/${key}/${value}` : "")).join("") || "Booking";
    return [
      `:61:${date}${direction[0]}${amount.slice(0, -4).replace(".", ",")}NTRFNONREF//M${page}-${at}`,
      `:86:${text.match(/.{1,65}/g).join("\r\n")}`,
    ];
  });
  const head = [":20:DAILY", `:25:${sampleAccount(1).iban}`, `:28C:1/${page}`, `:60F:C${date}EUR0,`];
  return [...head, ...lines, `:62F:C${date}EUR0,`, "-"].join("\r\n");
}

/**
 * The files in which a bank with habits of its own tells of one day. Each of `bookings` has its `transactions`, and
 * `groupId` if it is a batch of ours. Between them the files name every transaction at least once.
 */
export function filesOfDay(random, day, bookings) {
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const shuffled = (items) =>
    items
      .map((item) => [random(), item])
      .sort(([one], [other]) => one - other)
      .map(([, item]) => item);
  const interim = pick(undefined, "camt.052", "camt.054", "camt.054");
  const references = pick("none", "both", "both", "statement", "interim");
  const batches = pick("itemised", "named", "control", ...(interim ? ["total", "total"] : []));
  // A total and single entries can be related only through the bank's reference.
  const isSingly = pick(false, true) && (batches !== "total" || references === "both");
  const idInText = pick(false, true);

  const entryOf = (kind, { transactions, ...booking }, at) => ({
    code: "PMNT/ICDT/ESCT",
    ...booking,
    groupId: undefined,
    amount: sumOf(transactions),
    bookedOn: day,
    bankReference: references === "both" || references === kind ? `R${at}` : undefined,
    transactions,
  });
  const onStatement = bookings.map((booking, at) => {
    const entry = entryOf("statement", booking, at);
    const [{ endToEndId, isOurs }, second] = booking.transactions;
    if (!second && isOurs && idInText)
      return {
        ...entry,
        transactions: [],
        text: `EREF+${endToEndId.slice(0, 20)} ${endToEndId.slice(20)}CRED+X`,
      };
    if (!second || batches === "itemised") return entry;
    if (batches === "total") return { ...entry, transactions: [], groupId: "THE-BANKS-OWN" };
    if (!booking.groupId) return entry;
    return {
      ...entry,
      groupId: booking.groupId,
      transactions: batches === "control" ? [{ counterparty: CONTROL }] : [],
    };
  });
  const write = (id, entries) => statementOf(entries, { id, account: sampleAccount(1), from: day, to: day });
  const pages = [
    ...groupBy(
      onStatement,
      pick(
        () => 1,
        () => pick(1, 2),
      ),
    ),
  ];
  const files = pages.map(([page, entries]) =>
    write(day, entries).replace("<FrToDt>", `<StmtPgntn><PgNb>${page}</PgNb></StmtPgntn>$&`),
  );
  if (interim) {
    const entries = bookings.flatMap((booking, at) =>
      (isSingly ? booking.transactions.map((one) => [one]) : [booking.transactions]).map((transactions) =>
        entryOf("interim", { ...booking, transactions }, at),
      ),
    );
    for (const [number, some] of groupBy(entries, () => pick(1, 2, 3)))
      files.push(asInterim(write(`N${number}`, some), interim));
  }
  if (pick(false, false, true) && batches === "named")
    files.push(
      mt940Of(
        day,
        onStatement.map((entry, at) =>
          entry.text ? { ...entry, transactions: bookings[at].transactions } : entry,
        ),
      ),
    );
  const repeated = files.filter(() => pick(false, false, true)).map((file) => `${file}\n`);
  const all = shuffled([...files, ...repeated]);
  const habits = { interim, references, batches, isSingly, idInText, pages: pages.length };
  const zipped = () => zipSync(Object.fromEntries(all.map((file, at) => [`${at}.txt`, Buffer.from(file)])));
  return { habits, files: pick(false, false, false, true) ? [zipped()] : all };
}
