import { compactIdentifier } from "../../kernel/catalogue/bank-account";
import { formatMoney, type Money } from "../../kernel/money/money";
import { quoted, type FileProblems } from "../file-problems";
import { givenReference, validDay, writtenAmount, type WrittenAccount } from "../iso20022/fields";
import type { EmitEntry, Statement } from "./entry";
import { detailIn } from "./mt940-text";
import { collapsed, fieldTooLong, MAX_FIELD_LENGTH, type LineReader } from "./read-lines";
import { StatementTotals, type Declared } from "./totals";

const TAG = /^\s*:(20|21|25P?|28[CD]?|13D?|34F|6[02][FM]|61|6[45]|86|90[CD]|NS):/;
const MESSAGE_END = /^-(\}.*|XXX)?\s*$/;
/** Value date, entry date, mark, the currency's last letter, amount, type, the owner's and the bank's reference. */
const MOVEMENT =
  /^(\d{6})(\d{4}| {4})?([RE]?[CD])[A-Z]? ?(\d{1,20}(?:,\d{0,8})?)([NFS].{3})(.*?)(?:\/\/(.*))?$/;
const BALANCE = /^([CD])(\d{6})([A-Z]{3})(\d{1,20}(?:,\d{0,8})?)$/;

interface Field {
  tag: string;
  line: number;
  lines: string[];
}

export const dayOfSixDigits = (digits: string) => validDay(digits.replace(/^(..)(..)(..)$/, "20$1-$2-$3"));

/** An entry date has no year. It lies in the one that brings it nearest to the value date. */
function bookingDay(value: string, entry: string | undefined): string | undefined {
  if (!entry?.trim()) return dayOfSixDigits(value);
  const monthsLater = Number(entry.slice(0, 2)) - Number(value.slice(2, 4));
  const year = Number(value.slice(0, 2)) + (monthsLater > 6 ? -1 : monthsLater < -6 ? 1 : 0);
  return dayOfSixDigits(String(year).padStart(2, "0") + entry);
}

/** Field 25 may have the bank's code or BIC before the number, and the currency after it. */
function accountIn(text: string, currency = ""): WrittenAccount {
  const written = compactIdentifier(text);
  const bare = currency && written.endsWith(currency) ? written.slice(0, -3) : written;
  const [number, bank] = bare.split("/").filter(Boolean).reverse();
  if (/^[A-Z]{2}\d\d\w{11,}$/.test(number ?? "")) return { iban: number };
  return { number, bankCode: bank && /^\d+$/.test(bank) ? bank : undefined };
}

/** Reads MT940 statements, and the MT942 reports that banks send during the day. */
export function mt940Reader(emit: EmitEntry, findings: FileProblems, source: string): LineReader {
  let header: Partial<Record<string, string>> = {};
  let open: { statement: Statement; totals: StatementTotals; declared: Declared } | undefined;
  let field: Field | undefined;
  let movement: (Field & { text: string[] }) | undefined;
  let messages = 0;
  const problem = (code: string, line: number, fault: string) =>
    findings.problem(code, `Line ${line}: ${fault}`);

  function balanceIn({ line, lines: [text = ""] }: Field): { amount?: Money; day?: string | undefined } {
    const [, mark, date = "", currency, decimal = ""] = BALANCE.exec(text.trim()) ?? [];
    const amount = writtenAmount(decimal.replace(",", "."), currency);
    if (typeof amount === "object")
      return {
        amount: mark === "D" ? { ...amount, minor: -amount.minor } : amount,
        day: dayOfSixDigits(date),
      };
    problem("invalid_amount", line, `the balance ${quoted(text)} is not written as in C270104EUR1250,00`);
    return {};
  }

  function begin(line: number, currency: string | undefined, opening?: Money) {
    const [number, page] = header["28"]?.split("/") ?? [];
    const statement: Statement = {
      format: "mt940",
      isInterim: header["34"] !== undefined,
      message: `${source}${messages++}`,
      id: `${header["20"] ?? ""} ${number ?? ""}`,
      page,
      isPartial: false,
      account: accountIn(header["25"] ?? "", currency),
      currency,
    };
    open = { statement, totals: new StatementTotals(), declared: { line, opening } };
  }

  function finish(closing?: Field) {
    if (!open) return;
    const { statement, totals, declared } = open;
    open = undefined;
    if (!closing && !statement.isInterim)
      problem("cut_short", declared.line, "the statement is cut short: it has no closing balance (:62F:)");
    const { amount, day } = closing ? balanceIn(closing) : {};
    statement.isPartial = closing?.tag === "62M";
    emit(totals.end(statement, { ...declared, closing: amount, to: day }, findings));
  }

  function readMovement({ line, lines: [first = "", supplement], text }: NonNullable<typeof movement>) {
    const [, value = "", entry, mark, decimal = "", code = "", own, bank] =
      MOVEMENT.exec(first.trimStart()) ?? [];
    if (!mark)
      return problem("invalid_entry", line, `${quoted(first)} is not written as in 270104D12,50NTRF…`);
    if (!open) return problem("misplaced", line, "an entry stands outside its balances (:60F: and :62F:)");
    const amount = writtenAmount(decimal.replace(",", "."), open.statement.currency);
    if (typeof amount === "string") return problem("invalid_amount", line, amount);
    const bookedOn = bookingDay(value, entry);
    if (!bookedOn) return problem("invalid_date", line, `${quoted(value + (entry ?? ""))} is not a date`);
    const isReversal = mark.startsWith("R");
    const direction = mark.endsWith("C") === isReversal ? "DBIT" : "CRDT";
    // An E marks what is only expected.
    const isBooked = !mark.startsWith("E");
    open.totals.add(amount, direction, isBooked, bookedOn);
    emit({
      ...{ type: "entry", line, statement: open.statement, amount: formatMoney(amount), direction, isBooked },
      isReversal: isReversal || code.endsWith("RTI"),
      isCharge: /^.(CHG|COM|INT)$/.test(code),
      bookedOn,
      bankReference: givenReference(collapsed(bank)),
      code: code.trim(),
      batches: [],
      details: [detailIn(text, direction, own, supplement)],
    });
  }

  function read(next: Field | undefined) {
    if (movement && (next?.tag === "86" || next?.tag === "NS")) {
      if (movement.text.push(...next.lines) > 1000) throw fieldTooLong(next.line);
      return;
    }
    if (movement) readMovement(movement);
    movement = next?.tag === "61" ? { ...next, text: [] } : undefined;
    const number = next?.tag.slice(0, 2) ?? "20";
    if (number === "62") return finish(next);
    if (["20", "25", "60"].includes(number)) finish();
    if (number === "20") header = {};
    if (!next) return;
    header[number] = next.lines[0]!.trim();
    if (number === "34" && !open) begin(next.line, header["34"]!.slice(0, 3));
    if (number !== "60") return;
    const { amount } = balanceIn(next);
    begin(next.line, amount?.currency, amount);
  }

  let length = 0;
  return {
    take(written, line) {
      const text =
        written.startsWith("{") || written.startsWith("-}") ? (written.split("{4:")[1] ?? "-") : written;
      const [prefix, tag] = TAG.exec(text) ?? [];
      if (tag ?? MESSAGE_END.test(text)) {
        if (field) read(field);
        field = tag ? { tag, line, lines: [text.slice(prefix!.length)] } : undefined;
        length = 0;
      } else if ((length += text.length + 10) > MAX_FIELD_LENGTH && field) throw fieldTooLong(line);
      else if (text.trim()) field?.lines.push(text);
    },
    end() {
      if (field) read(field);
      read(undefined);
      if (messages === 0)
        findings.problem("cut_short", "The file holds no statement with an opening balance (:60F:)");
    },
  };
}
