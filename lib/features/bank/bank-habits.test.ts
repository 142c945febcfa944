import { expect, test } from "vitest";
import { sampleAccount } from "../../demo/set-up";
import { orThrow } from "../../kernel/refusal";
import { expectVerified } from "../../testing/verified";
import { openBankRig } from "./testing/bank-rig";

const tag = (path, ...content) =>
  path.split("/").reduceRight((inner, name) => `<${name}>${inner}</${name}>`, content.join(""));
const euros = (amount) => `<Amt Ccy="EUR">${amount}</Amt>`;
const id = (endToEndId, ...more) => tag("Refs", tag("EndToEndId", endToEndId), ...more);
const party = (role, name) => tag(`RltdPties/${role}/Nm`, name);
const coded = (code) => tag("BkTxCd/Prtry/Cd", code);
const details = (...transactions) => tag("NtryDtls", ...transactions.map((one) => tag("TxDtls", one)));
const ref = (text) => tag("AcctSvcrRef", text);
const way = (direction) => tag("CdtDbtInd", direction);
const debit = (amount, ...more) => tag("Ntry", euros(amount), way("DBIT"), ...more);
const credit = (amount, ...more) => tag("Ntry", euros(amount), way("CRDT"), ...more);

const { iban } = sampleAccount(1);
let files = 0;
const camt =
  (path) =>
  (...entries) =>
  (day) =>
    tag(
      `Document/${path}`,
      tag("Id", ++files),
      tag("CreDtTm", `${day}T18:00:00`),
      tag("Acct/Id/IBAN", iban),
      ...entries,
    );
const [statement, notice] = [camt("BkToCstmrStmt/Stmt"), camt("BkToCstmrDbtCdtNtfctn/Ntfctn")];
const mt940 = (amount, text) => (day) => {
  const date = day.slice(2).replaceAll("-", "");
  return `:20:X\n:25:${iban}\n:60F:C${date}EUR${amount},\n:61:${date}D${amount},NTRFNONREF\n:86:${text}\n:62F:C${date}EUR0,`;
};

const collected = (name, ...more) => details(id("1001", ...more) + party("Cdtr", name));
const TWO_DEBITS = ["no_authority 49.00", "no_authority 49.00"];
const BOTH = ["matched 3.00", "matched 7.00"];

/** Each makes its files from the ids of two payments, of 3.00 and 7.00 EUR. */
const HABITS = {
  "two creditors choose one id": [
    () => [statement(debit(49, collected("Gym"))), statement(debit(49, collected("Power")))],
    TWO_DEBITS,
  ],
  "and the bank one reference": [
    () => ["Gym", "Power"].map((name) => statement(debit(49, ref("1"), collected(name)))),
    TWO_DEBITS,
  ],
  "and their names begin alike": [
    () => [
      notice(debit(49, collected("Stadtwerke Bonn"))),
      statement(debit(49, collected("Stadtwerke Kiel"))),
    ],
    TWO_DEBITS,
  ],
  "one creditor collects on two mandates": [
    () => ["M1", "M2"].map((mandate) => notice(debit(49, collected("Gym", tag("MndtId", mandate))))),
    TWO_DEBITS,
  ],
  "one debit is notified, stated and stated again": [
    () => [notice, statement, statement].map((kind) => kind(debit(49, ref("1"), collected("Gym")))),
    ["no_authority 49.00"],
  ],
  "a total and its details have different references": [
    (a, b) => [
      statement(debit(10, ref("S"))),
      notice(debit(10, ref("N"), details(id(a) + euros(3), id(b) + euros(7)))),
    ],
    BOTH,
  ],
  "a stranger's debit is as much as a notified payment": [
    (a) => [notice(debit(3, ref("N"), details(id(a)))), statement(debit(3, ref("X")), debit(3, ref("S")))],
    ["matched 3.00", "no_authority 3.00"],
  ],
  "an id is the entry's reference, or written as a UUID": [
    (a, b) => [
      statement(
        debit(3, tag("NtryRef", a)),
        debit(7, details(id(b.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-")))),
      ),
    ],
    BOTH,
  ],
  "one text lists two ids": [(a, b) => [statement(debit(10, tag("AddtlNtryInf", `${a} ${b}`)))], BOTH],
  "a fee is a transaction with its payment's id": [
    (a) => [statement(debit(5, details(id(a) + euros(3), id(a) + euros(2) + coded("NCHG"))))],
    ["matched 3.00", "no_authority 2.00"],
  ],
  "an MT940 includes charges": [
    (a) => [mt940(4, `/EREF/${a}/OCMT/EUR3,/CHGS/EUR1,/`)],
    ["matched 3.00", "no_authority 1.00"],
  ],
  "a credit is set off against payments": [
    (a, b) => [statement(debit(9, details(id(a) + euros(3), euros(1) + way("CRDT"), id(b) + euros(7))))],
    ["credit 1.00", ...BOTH],
  ],
  "a debit is set off against a credit": [
    () => [statement(credit(60, details(euros(100), euros(40) + way("DBIT"))))],
    ["credit 100.00", "no_authority 40.00"],
  ],
  "a net total is bare, and its details are set off against each other": [
    (a, b) => [
      statement(debit(9, ref("N"))),
      notice(debit(9, ref("N"), details(id(a) + euros(3), euros(1) + way("CRDT"), id(b) + euros(7)))),
    ],
    ["credit 1.00", ...BOTH],
  ],
  "credits come less a fee": [
    () => [statement(credit(101, tag("Chrgs", euros(2)), details(euros(33), euros(70))))],
    ["credit 33.00", "credit 70.00", "no_authority 2.00"],
  ],
  "only the transaction is coded as a return": [
    (a) => [statement(debit(3, details(id(a))), credit(3, details(id(a) + coded("PMNT/ICDT/RRTN"))))],
    ["matched 3.00", "returned 3.00"],
  ],
};

test("each booking counts once, whatever the bank's habit and the order of its files", async () => {
  const rig = await openBankRig();
  let day = Date.parse(rig.today());
  for (const [habit, [make, expected]] of Object.entries(HABITS)) {
    for (const order of ["slice", "toReversed"]) {
      const ids = [(await rig.bot.pay("3.00 EUR")).id, (await rig.bot.pay("7.00 EUR")).id];
      const on = new Date((day += 10 * 86_400_000)).toISOString().slice(0, 10);
      for (const file of make(...ids)[order]()) orThrow(await rig.deliver(file(on)));
      const rows = await rig.gateway.store.db.bankLine.findMany({
        where: { day: on, outcome: { not: "missing" } },
      });
      const found = rows.map(({ outcome, amount }) => `${outcome} ${amount.slice(0, -4)}`);
      expect.soft(found.sort(), `${habit} (${order})`).toEqual(expected);
    }
  }
  await expectVerified(rig.gateway);
}, 60_000);
