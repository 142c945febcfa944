import { compactIdentifier } from "../../kernel/catalogue/bank-account";
import { formatDecimal, formatMoney } from "../../kernel/money/money";
import { quoted, type FileProblems } from "../file-problems";
import { givenReference, writtenAmount } from "../iso20022/fields";
import { detailWith, type Direction, type EmitEntry, type Statement } from "./entry";
import { dayOfSixDigits } from "./mt940";
import { collapsed, fieldTooLong, MAX_FIELD_LENGTH, type LineReader } from "./read-lines";
import { StatementTotals } from "./totals";

// The type codes are those of appendix A of BAI's Cash Management Balance Reporting Specifications, version 2.
const RETURNS = /^(168|252|257|266|468|496|552|555|557)$/;
const CHARGES = /^(564|567|654|661|698)$/;
const NOT_MONEY = "890";

function directionOf(type: string): Direction | undefined {
  if (/^([1-3]\d|72|9[2-5])\d$/.test(type)) return "CRDT";
  return /^([4-6]\d|76|9[6-9])\d$/.test(type) ? "DBIT" : undefined;
}

/** Takes a record's fields in turn. A continuation record begins a new field, except within the text. */
function fieldsOf(record: string) {
  let rest = record;
  function next(): string {
    const end = rest.search(/[,\n]|$/);
    const field = rest.slice(0, end).trim();
    rest = rest.slice(end + 1);
    return field;
  }
  function skipFunds() {
    const type = next();
    const count = type === "D" ? 2 * Number(next()) : type === "S" ? 3 : type === "V" ? 2 : 0;
    for (let skipped = 0; skipped < count && rest; skipped++) next();
  }
  return { next, skipFunds, take: (count: number) => Array.from({ length: count }, next), rest: () => rest };
}

type Fields = ReturnType<typeof fieldsOf>;

const integerIn = (text: string) => (/^[+-]?\d{1,30}$/.test(text) ? BigInt(text) : undefined);

/** Reads a BAI2 file, in which each account of each group is a statement. */
export function bai2Reader(emit: EmitEntry, findings: FileProblems, source: string): LineReader {
  let group: { day: string | undefined; currency: string; isInterim: boolean; counts: boolean } | undefined;
  let open: { statement: Statement; totals: StatementTotals; line: number; sum: bigint } | undefined;
  let record: { text: string; line: number } | undefined;
  let [messages, isWhole] = [0, false];
  const problem = (code: string, line: number, fault: string) =>
    findings.problem(code, `Line ${line}: ${fault}`);

  function beginGroup(fields: Fields, line: number) {
    const [, , status, date = "", , currency, modifier] = fields.take(7);
    const counts = status !== "2" && status !== "4";
    const isInterim = modifier === "1" || modifier === "3";
    group = {
      day: dayOfSixDigits(date),
      currency: currency || "USD",
      isInterim: isInterim || !counts,
      counts,
    };
    if (!group.day) problem("invalid_date", line, `the date ${quoted(date)} is not YYMMDD`);
    if (!counts)
      findings.warn("not_booked", `Line ${line}: the group is a test or a deletion, and does not count`);
  }

  function beginAccount(fields: Fields, line: number) {
    if (!group) return problem("misplaced", line, "an account stands outside a group (02)");
    const [number = "", currency] = fields.take(2);
    let sum = 0n;
    for (; fields.rest(); fields.skipFunds()) sum += integerIn(fields.take(3)[1]!) ?? 0n;
    const statement: Statement = {
      format: "bai2",
      isInterim: group.isInterim,
      message: `${source}${messages}`,
      id: String(line),
      isPartial: false,
      account: { number: compactIdentifier(number) },
      currency: (currency || group.currency).toUpperCase(),
    };
    open = { statement, totals: new StatementTotals(), line, sum };
  }

  function readTransaction(fields: Fields, line: number) {
    if (!open || !group) return problem("misplaced", line, "a transaction stands outside an account (03)");
    const [code = "", digits = ""] = fields.take(2);
    const [direction, minor] = [directionOf(code), integerIn(digits)];
    open.sum += minor ?? 0n;
    if (code === NOT_MONEY) return;
    if (!direction)
      return problem("invalid_direction", line, `the type ${quoted(code)} is no credit or debit`);
    if (minor === undefined)
      return problem(
        "invalid_amount",
        line,
        `the amount ${quoted(digits)} is not in minor units, as in 125000`,
      );
    const { statement, totals } = open;
    const amount = writtenAmount(formatDecimal({ minor, currency: statement.currency! }), statement.currency);
    if (typeof amount === "string") return problem("invalid_amount", line, amount);
    fields.skipFunds();
    const [bank, own = ""] = fields.take(2);
    const [{ day: bookedOn, counts: isBooked }, reference] = [group, collapsed(fields.rest())];
    totals.add(amount, direction, isBooked, bookedOn);
    emit({
      ...{ type: "entry", line, statement, amount: formatMoney(amount), direction, isBooked, bookedOn, code },
      isReversal: RETURNS.test(code),
      isCharge: CHARGES.test(code),
      bankReference: givenReference(bank || undefined),
      batches: [],
      details: [detailWith(direction, { account: {} }, { reference, remarks: [own] })],
    });
  }

  function endAccount(fields: Fields, line: number) {
    if (!open) return problem("misplaced", line, "an account's trailer has no account (03)");
    const total = fields.next();
    if (integerIn(total) !== open.sum) {
      const sentence = `gives its control total as ${quoted(total)}, but its amounts add up to ${open.sum}`;
      findings.warn("summary_mismatch", `The statement at line ${open.line} ${sentence}`);
    }
    emit(open.totals.end(open.statement, { line: open.line, to: group?.day }, findings));
    open = undefined;
  }

  function read({ text, line }: NonNullable<typeof record>) {
    const fields = fieldsOf(text);
    const type = fields.next();
    isWhole = type === "99";
    if (type === "16") return readTransaction(fields, line);
    if (type === "49") return endAccount(fields, line);
    if (!/^(0[123]|9[89])$/.test(type))
      return problem("invalid_entry", line, `${quoted(text)} is no BAI2 record`);
    if (open) problem("cut_short", open.line, "the account is cut short: it has no trailer (49)");
    open = undefined;
    if (type === "01") messages++;
    if (type === "02") beginGroup(fields, line);
    if (type === "03") beginAccount(fields, line);
  }

  return {
    take(written, line) {
      const text = written.trim().replace(/\/$/, "");
      if (!text) return;
      if (record && text.startsWith("88,")) {
        if ((record.text += `\n${text.slice(3)}`).length > MAX_FIELD_LENGTH) throw fieldTooLong(line);
        return;
      }
      if (record) read(record);
      record = { text, line };
    },
    end() {
      if (record) read(record);
      if (!isWhole)
        findings.problem("cut_short", "The file is cut short: it does not end with its trailer (99)");
    },
  };
}
