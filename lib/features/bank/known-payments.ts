import { bulk } from "../../adapters/store/bulk";
import type { Gateway } from "../../engine/gateway";
import { wasNotPaid } from "../../kernel/bank/executions";
import { groupBy } from "../../kernel/group-by";
import { executionsInFiles } from "./executions";

/** An intent whose token was spent, as far as dividing an entry needs it. */
export interface Sent {
  id: string;
  amount: string;
  isDebited: boolean;
  hasFailed: boolean;
}

export interface Known {
  withId(id: string): Sent | undefined;
  /** The payment groups sent from the entry's account under a message id, or the one with a group's id. */
  sentUnder(fileOrGroup: string): Sent[][];
}

const FORMS = { file: /^[0-9a-f]{32}$/, group: /^[0-9a-f]{30}-\d+$/ };

/** The payments in the files or payment groups with these ids, by each id. */
export async function filedUnder({ store, id: realm }: Gateway, ids: string[]) {
  const rows = [];
  for (const [column, form] of Object.entries(FORMS)) {
    rows.push(
      await bulk(store, store.db).query<{ id: string; intent: string; group: string }>(
        `SELECT column2 AS "id", "intent", "group" FROM (VALUES ?) AS wanted CROSS JOIN "FiledPayment"
         WHERE "realm" = column1 AND "${column}" = column2 ORDER BY "intent"`,
        [...new Set(ids)].filter((id) => form.test(id)).map((id) => [realm, id]),
      ),
    );
  }
  return groupBy(rows.flat(), ({ id }) => id);
}

/** What the log says of the intents and batches that an account's entries cite. */
export async function knownTo(
  gateway: Gateway,
  account: string,
  cited: string[],
  batches: string[],
): Promise<Known> {
  const filed = await filedUnder(gateway, batches);
  const ids = [...cited, ...[...filed.values()].flat().map(({ intent }) => intent)];
  const executions = await executionsInFiles(gateway, ids);
  function withId(id: string) {
    const execution = executions.get(id);
    // A debit on another account says nothing about an outcome that is still open.
    if (!execution || (execution.account !== account && gateway.peek().intents.has(id))) return undefined;
    return { id, amount: execution.amount, isDebited: !!execution.debits, hasFailed: wasNotPaid(execution) };
  }
  const groups = new Map<string, Sent[][]>();
  for (const [id, rows] of filed) {
    const own = rows.filter(({ intent }) => executions.get(intent)?.account === account);
    const grouped = [...groupBy(own, ({ group }) => group).values()];
    groups.set(
      id,
      grouped.map((members) => members.map(({ intent }) => withId(intent)!)),
    );
  }
  return { withId, sentUnder: (id) => groups.get(id) ?? [] };
}
