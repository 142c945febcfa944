import { z } from "zod";
import type { AgentCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { inTurns, takingTurns } from "../../engine/in-turns";
import { earliestDay } from "../../formats/bank-days";
import { FileProblems, quoted } from "../../formats/file-problems";
import { readMessage } from "../../formats/iso20022/read-message";
import { MAX_RUN_BYTES, type Transfer } from "../../formats/iso20022/transfers";
import { checkAccount } from "../../formats/iso20022/written-account";
import { SYNTAX_NAMES, syntaxOf } from "../../formats/syntax";
import { isBusinessDay, type Calendar } from "../../kernel/calendar/calendar";
import { accountKey, type BankAccount } from "../../kernel/catalogue/bank-account";
import { foldText } from "../../kernel/catalogue/sealed-action";
import { allows, permissionFor } from "../../kernel/grants/terms";
import { calendarOf } from "../../kernel/intents/dates";
import { currentOperation } from "../../kernel/lookup";
import { formatMoney, money } from "../../kernel/money/money";
import { totalsOf } from "../../kernel/money/totals";
import type { ExplainedReason } from "../../kernel/refusal";
import type { Payee } from "../../kernel/state";
import type { PaymentRun } from "../../sdk/bank-wire";
import { accountFinder } from "../bank/account-finder";
import { payeeName } from "../evidence/names";
import { liveChains } from "../grants/authority";
import { reachesPayee } from "../payees/list-payees";
import { payeesByAccount } from "../payees/payees-by-account";
import { lineWarner } from "./run-warnings";

const OPERATION = "payments.send";

export const runOptionsSchema = z.object({
  undated: z
    .stringbool()
    .default(false)
    .describe("Leave out the file's dates, to pay as soon as it is approved"),
});

async function transfersIn(file: Uint8Array) {
  const transfers: Transfer[] = [];
  const syntax = await syntaxOf([file], file.length);
  const wrong = (what: string) => ({ code: "wrong_format", message: `This is ${what}, not a pain.001 file` });
  const unread = (problem: ExplainedReason) => ({
    transfers,
    messageId: "",
    problems: [problem],
    warnings: [],
  });
  if (file.length > MAX_RUN_BYTES)
    return unread({ code: "too_large", message: "A payment run is at most 15 MB. Split it" });
  if (syntax !== "xml") return unread(typeof syntax === "string" ? wrong(SYNTAX_NAMES[syntax]) : syntax);
  const giveWay = takingTurns();
  const { kind, ...message } = await readMessage([file], (records) => {
    for (const record of records) if (record.type === "transfer") transfers.push(record);
    return giveWay();
  });
  return kind && kind !== "pain.001"
    ? unread(wrong(`a ${kind} file from a bank`))
    : { transfers, ...message };
}

function faultOfDate(calendar: Calendar, { executeOn, amount }: Transfer, time: number): string | undefined {
  if (executeOn === undefined) return undefined;
  const remedy = "Change the file, or propose it without its dates";
  if (executeOn < earliestDay(calendar, time, amount.slice(-3)))
    return `the bank can no longer execute on ${executeOn}. ${remedy}`;
  return isBusinessDay(calendar, executeOn) ? undefined : `${executeOn} is not a business day. ${remedy}`;
}

/** Sets a pain.001 file against the register. Only registered payees can be paid, so every creditor must be one. */
export async function readPaymentRun(
  gateway: Gateway,
  file: Uint8Array,
  { undated }: z.infer<typeof runOptionsSchema>,
  sees: { payee(payee: Payee): boolean; account(id: string): boolean } = {
    payee: () => true,
    account: () => true,
  },
): Promise<PaymentRun> {
  const { transfers, messageId, ...read } = await transfersIn(file);
  const key = `pain.001 ${messageId?.slice(0, 200) ?? gateway.crypto.digest(file)}`;
  if (read.problems.length > 0) return { key, lines: [], totals: [], names: {}, ...read };
  const { tag } = await gateway.sealer();
  const tags = await inTurns(transfers, ({ creditor }) =>
    tag(accountKey(checkAccount(creditor) as BankAccount)),
  );
  const [holders, accountOf] = [await payeesByAccount(gateway, tags), await accountFinder(gateway)];
  const calendar = calendarOf(gateway.peek(), currentOperation(gateway.peek(), OPERATION)!.definition);
  const findings = new FileProblems();
  const warnOf = lineWarner(gateway, OPERATION, findings);
  const names = new Map<string, string>();
  const lines: PaymentRun["lines"] = [];

  const giveWay = takingTurns();
  for (const [position, transfer] of transfers.entries()) {
    await giveWay();
    const { line, amount, debtor, creditor, name = "", endToEndId } = transfer;
    const complain = (code: string, fault: string) => findings.problem(code, `Line ${line}: ${fault}`);
    const candidates = holders.get(tags[position]!)!.filter(sees.payee);
    for (const { id } of candidates) if (!names.has(id)) names.set(id, await payeeName(gateway, id));
    const namesake = candidates.find(({ id }) => foldText(names.get(id)!) === foldText(name));
    const payee = candidates.length === 1 ? candidates[0] : namesake;
    const from = accountOf(debtor, transfer.debtorCurrency, amount.slice(-3));
    const reference = transfer.reference ?? (endToEndId === "NOTPROVIDED" ? undefined : endToEndId);
    const late = undated ? undefined : faultOfDate(calendar, transfer, gateway.now());
    const account = quoted(creditor.iban ?? creditor.number!);

    if (!from || !sees.account(from))
      complain(
        "account_unknown",
        `the debtor's account ${quoted(debtor.iban ?? debtor.number!)} is not one that can be paid from`,
      );
    else if (candidates.length === 0)
      complain(
        "payee_unknown",
        `no payee that can be paid has the account ${account} of ${quoted(name)}. Register it first`,
      );
    else if (!payee)
      complain(
        "payee_ambiguous",
        `several payees have the account ${account}, and none is named ${quoted(name)}`,
      );
    else if (!reference || reference.length > 140)
      complain("invalid_reference", "a payment needs a reference of 1 to 140 characters");
    else if (late) complain("invalid_date", late);
    else {
      if (!namesake)
        findings.warn(
          "name_differs",
          `Line ${line}: the file says ${quoted(name)}, and the register ${quoted(names.get(payee.id)!)}`,
        );
      const dated = !undated && transfer.executeOn && { executeOn: transfer.executeOn };
      const params = { from, payee: payee.id, amount, reference, ...dated };
      await warnOf(line, names.get(payee.id)!, params);
      lines.push({ operation: OPERATION, params });
    }
  }
  const { problems, warnings } = findings;
  const totals = totalsOf(transfers.map(({ amount }) => money(amount))).map(formatMoney);
  return {
    key,
    lines: problems.length > 0 ? [] : lines,
    totals,
    names: Object.fromEntries(names),
    problems,
    warnings,
  };
}

/** The same for an agent, to which a payee or an account outside its grants looks like one that is not registered. */
export async function readPaymentRunAs(
  gateway: Gateway,
  { agent }: AgentCaller,
  file: Uint8Array,
  options: z.infer<typeof runOptionsSchema>,
) {
  const chains = await gateway.read((state, time) => liveChains(state, agent, time));
  return readPaymentRun(gateway, file, options, {
    payee: (payee) => !payee.blocked && chains.some((chain) => reachesPayee(chain, payee)),
    account: (id) =>
      chains.some((chain) =>
        chain.every(({ terms }) => allows(permissionFor(terms, OPERATION)?.accounts, id)),
      ),
  });
}
