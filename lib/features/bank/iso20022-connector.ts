import { join } from "node:path";
import { bankOutbox, MAYBE_SENT, type Fileable, type Filed } from "../../adapters/connectors/bank-outbox";
import type { Connector, ConnectorAnswer, Order } from "../../adapters/connectors/connector";
import { groupCommit } from "../../adapters/store/group-commit";
import type { Gateway } from "../../engine/gateway";
import { orderOf } from "../../engine/order";
import { earliestDay } from "../../formats/bank-days";
import { profileIn } from "../../formats/entries/profile-schemas";
import { faultInPayment } from "../../formats/iso20022/write-transfers";
import type { ConnectorSettings as Configuration } from "../../kernel/catalogue/connector";
import { operationOf } from "../../kernel/lookup";
import { formatMoney } from "../../kernel/money/money";

type FileBank = Extract<Configuration, { type: "iso20022" }>;

/** Holds the connector's `outbox` and `inbox`. Admins cannot choose it, so no change can point at other files. */
export const bankFolderOf = ({ folder, id }: Gateway, connector: string) =>
  join(folder, "bank", id, connector);

async function ownAccount(gateway: Gateway, id: string | undefined) {
  const { accounts, identity } = gateway.peek();
  const content = id && (await gateway.profile(accounts.get(id)!.details));
  return content ? { name: identity!.name, account: profileIn<"account">(content).account } : undefined;
}

async function fileableOf(gateway: Gateway, { calendar }: FileBank, order: Order): Promise<Fileable> {
  const { id, operation, exposure, time, record } = order;
  const { params } = order.action;
  const named = operation.order.filter((name) => operation.params[name]!.type === "account");
  const [from = record?.account, to] = named.map((name) => params[name] as string | undefined);
  const debtor = await ownAccount(gateway, from);
  const creditor = order.payee ?? order.beneficiary ?? (await ownAccount(gateway, to));
  if (!exposure || operation.exposure!.times || !debtor || !creditor)
    return { id, refusal: "not_a_transfer" };

  const earliest = earliestDay(calendar, time, exposure.currency);
  const executeOn = (params[operation.schedule ?? ""] as string | undefined) ?? earliest;
  if (executeOn < earliest) return { id, refusal: "cut_off_passed" };
  const reference = String(params.reference ?? "");
  const payment = { id, debtor, creditor, amount: formatMoney(exposure), reference, executeOn };
  return faultInPayment(payment) ? { id, refusal: "unfit_for_file" } : payment;
}

function batchOf(gateway: Gateway, id: string): string | undefined {
  const source = gateway.peek().intents.get(id)?.proposal.source;
  return source?.kind === "batch" ? source.batch : undefined;
}

/** Every line of a batch whose token has been spent for this connector, whichever process spent it. */
async function linesOf(gateway: Gateway, connector: string, batch: string): Promise<Order[]> {
  const spent = await gateway.read((state) =>
    [...state.intents.values()].filter(
      ({ proposal: { source, action }, reservation }) =>
        source.kind === "batch" &&
        source.batch === batch &&
        reservation?.spentAt !== undefined &&
        operationOf(state, action).connector === connector,
    ),
  );
  const orders = [];
  for (const intent of spent) orders.push(await orderOf(gateway, intent));
  return orders;
}

function answerOf({ intent, file, executeOn, refusal }: Filed): ConnectorAnswer {
  if (refusal === MAYBE_SENT) return { status: "unknown" };
  if (refusal) return { status: "failed", code: refusal };
  return {
    status: "executed",
    settlement: "submitted",
    result: { messageId: file, endToEndId: intent, executeOn },
  };
}

/** A bank that takes pain.001 files: one for each payment, and one for a whole batch. */
export function iso20022Connector(gateway: Gateway, bank: FileBank): Connector {
  const outbox = bankOutbox(gateway.store, gateway.id, bankFolderOf(gateway, bank.id), bank.version);

  async function stage(orders: Order[]) {
    const fileable = [];
    for (const order of orders) fileable.push(await fileableOf(gateway, bank, order));
    await outbox.stage(fileable, gateway.now());
  }

  const queue = groupCommit(Infinity, async (orders: Order[]) => {
    const ids = orders.map(({ id }) => id);
    const earlier = await outbox.filedAmong(ids);
    const batches = new Set<string>();
    for (const order of orders.filter(({ id }) => !earlier.has(id))) {
      const batch = batchOf(gateway, order.id);
      if (batch) batches.add(batch);
      else await stage([order]);
    }
    for (const batch of batches) await stage(await linesOf(gateway, bank.id, batch));
    const filed = await outbox.filedAmong(ids);
    for (const file of new Set([...filed.values()].map((row) => row.file)))
      if (file) await outbox.release(file);
    return ids.map((id): ConnectorAnswer =>
      filed.has(id) ? answerOf(filed.get(id)!) : { status: "unknown" },
    );
  });

  return { deduplicates: true, execute: queue.add, close: queue.idle };
}
