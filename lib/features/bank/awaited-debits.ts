import { setImmediate } from "node:timers/promises";
import type { AwaitedDebit } from "../../../prisma/generated/sqlite/client";
import { bulk } from "../../adapters/store/bulk";
import type { Cell } from "../../adapters/store/store";
import type { Gateway } from "../../engine/gateway";
import { earliestDay } from "../../formats/bank-days";
import type { Entry } from "../../kernel/all-commands";
import { wasNotPaid } from "../../kernel/bank/executions";
import { addDays } from "../../kernel/calendar/day";
import type { Params } from "../../kernel/catalogue/param";
import { foldText } from "../../kernel/catalogue/sealed-action";
import { calendarOf } from "../../kernel/intents/dates";
import { currentOperation } from "../../kernel/lookup";
import { dayAt } from "../../kernel/versions/host-time-zones";
import { citesReference } from "./cites-reference";
import { executionsInFiles } from "./executions";

const PAGE_ENTRIES = 1500;

async function paramsOf({ store }: Gateway, ids: string[]) {
  const rows = await bulk(store, store.db).query<{
    id: string;
    operation: string;
    params: string;
    time: bigint | number;
  }>(
    `SELECT "id", "operation", "params", "time" FROM "Intent" WHERE "id" IN (VALUES ?)`,
    ids.map((id) => [id]),
  );
  return new Map(rows.map((row) => [row.id, { ...row, params: JSON.parse(row.params) as Params }]));
}

async function awaitedAmong(gateway: Gateway, spends: Entry<"token.spend">[]): Promise<Cell[][]> {
  const state = gateway.peek();
  const ids = spends.map(({ command }) => command.intent);
  const [executions, actions] = [await executionsInFiles(gateway, ids), await paramsOf(gateway, ids)];
  const earliest = new Map<string, string>();
  return spends.flatMap(({ command: { intent }, time }) => {
    const execution = executions.get(intent);
    if (!execution || execution.debits || execution.times || wasNotPaid(execution)) return [];
    const { account, amount, creditor = null } = execution;
    const { operation: name, params } = actions.get(intent)!;
    const operation = currentOperation(state, name)!.definition;
    const [currency, minute] = [amount.slice(-3), Math.floor(time / 60_000)];
    const key = `${name} ${currency} ${minute}`;
    if (!earliest.has(key)) earliest.set(key, earliestDay(calendarOf(state, operation), time, currency));
    const dueOn = String(params[operation.schedule ?? ""] ?? earliest.get(key));
    return [[intent, gateway.id, account, amount, creditor, dueOn]];
  });
}

/** Indexes the spends since the last import. Doing it here keeps a row and two indexes off every payment's path. */
export async function indexAwaitedDebits(gateway: Gateway, onProgress: (fraction: number) => void) {
  const { store, id: realm } = gateway;
  const first = Number((await store.db.awaitedDebitMark.findUnique({ where: { realm } }))?.size ?? 0);
  const end = await gateway.read((state) => state.size);
  for (let start = first; start < end; start += PAGE_ENTRIES, await setImmediate()) {
    const size = Math.min(end, start + PAGE_ENTRIES);
    const leaves = await store.db.entry.findMany({
      where: { realm, index: { gte: start, lt: size }, leaf: { contains: '"type":"token.spent"' } },
      select: { leaf: true },
    });
    const rows = await awaitedAmong(
      gateway,
      leaves.map(({ leaf }) => JSON.parse(leaf) as Entry<"token.spend">),
    );
    await store.commit(async (sql) => {
      sql.send(
        `INSERT INTO "AwaitedDebit" ("intent", "realm", "account", "amount", "creditor", "dueOn") VALUES ?
         ON CONFLICT ("intent") DO NOTHING`,
        rows,
      );
      sql.send(
        `INSERT INTO "AwaitedDebitMark" ("realm", "size") VALUES ? ON CONFLICT ("realm") DO UPDATE SET "size" = excluded."size"`,
        [[realm, size]],
      );
    });
    onProgress((size - first) / (end - first));
  }
}

export async function forgetAwaited({ store }: Gateway, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  await store.commit((sql) =>
    sql.run(
      `DELETE FROM "AwaitedDebit" WHERE "intent" IN (VALUES ?)`,
      ids.map((id) => [id]),
    ),
  );
}

interface Debit {
  account: string;
  amount: string;
  /** The tag of the account that was paid. */
  creditor: string;
  day: string;
  reference: string;
}

/** For debits that carry no id of ours: account, beneficiary, amount and reference must agree, and the intent come first. */
export async function matchAwaited(gateway: Gateway, debits: Debit[], taken: Set<string>) {
  const { store, id: realm } = gateway;
  const keyOf = ({ creditor, amount }: Pick<Debit, "creditor" | "amount">) => `${creditor} ${amount}`;
  const distinct = new Map(debits.map((debit) => [keyOf(debit), [realm, debit.creditor, debit.amount]]));
  const rows = await bulk(store, store.db).query<Omit<Debit, "reference" | "day"> & { intent: string }>(
    `SELECT "intent", "account", "creditor", "amount" FROM (VALUES ?) AS wanted CROSS JOIN "AwaitedDebit"
     WHERE "realm" = column1 AND "creditor" = column2 AND "amount" = column3 ORDER BY "dueOn"`,
    [...distinct.values()],
  );
  const ids = rows.map(({ intent }) => intent);
  const [executions, actions] = [await executionsInFiles(gateway, ids), await paramsOf(gateway, ids)];
  const candidates = new Map<
    string,
    { intent: string; account: string; reference: string; from: string }[]
  >();
  for (const row of rows) {
    const execution = executions.get(row.intent);
    const { operation, params, time } = actions.get(row.intent)!;
    const reference = foldText(String(params.reference ?? ""));
    if (!reference || !execution || execution.debits || wasNotPaid(execution)) continue;
    if (!candidates.has(keyOf(row))) candidates.set(keyOf(row), []);
    const signedDay = params[currentOperation(gateway.peek(), operation)!.definition.schedule ?? ""];
    // The bank's day can be one behind the day in UTC.
    const from = String(signedDay ?? addDays(dayAt("UTC", Number(time)), -1));
    candidates.get(keyOf(row))!.push({ ...row, reference, from });
  }
  return debits.map((debit) => {
    const text = foldText(debit.reference);
    // Banks add words of their own. Of INV-1 and INV-1-2, the longer that fits is meant.
    const [best] = (candidates.get(keyOf(debit)) ?? [])
      .filter(
        ({ intent, account, reference, from }) =>
          account === debit.account && from <= debit.day && !taken.has(intent) && text.includes(reference),
      )
      .filter(({ reference }) => citesReference(debit.reference, reference))
      .sort((first, second) => second.reference.length - first.reference.length);
    if (best) taken.add(best.intent);
    return best?.intent;
  });
}

/** The awaited debits that fell due on an account within some days, `take` of all the awaited at a time. */
export async function* awaitedWithin(
  { store, id }: Gateway,
  account: string,
  from: string,
  to: string,
  take: number,
) {
  for (let after: string | undefined = ""; after !== undefined; await setImmediate()) {
    // Only by the key, or each page would sort all of the account's rows.
    const rows: AwaitedDebit[] = await store.db.awaitedDebit.findMany({
      where: { intent: { gt: after } },
      orderBy: { intent: "asc" },
      take,
    });
    after = rows[take - 1]?.intent;
    yield rows
      .filter((row) => row.realm === id && row.account === account && from <= row.dueOn && row.dueOn <= to)
      .map(({ intent }) => intent);
  }
}
