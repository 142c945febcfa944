import { join } from "node:path";
import { bankFolder } from "../../adapters/connectors/bank-folder";
import {
  bankOutbox,
  MAYBE_SENT,
  type Fate,
  type Fileable,
  type Filed,
} from "../../adapters/connectors/bank-outbox";
import type { CallAnswer, Connector, Order } from "../../adapters/connectors/connector";
import { groupCommit } from "../../adapters/store/group-commit";
import { blocksIn, freshBlocks } from "../../engine/dispatch/blocks";
import type { Gateway } from "../../engine/gateway";
import { earliestDay } from "../../formats/bank-days";
import { fitPayment } from "../../formats/iso20022/fit-payment";
import type { ConnectorSettings as Configuration } from "../../kernel/catalogue/connector";
import { groupBy } from "../../kernel/group-by";
import type { RealmState } from "../../kernel/state";
import { accountsOf, transferOf } from "./transfer-of";

type FileBank = Extract<Configuration, { type: "iso20022" }>;

/** Holds the connector's `outbox` and `inbox`. Admins cannot choose it, so no change can point at other files. */
export const bankFolderOf = ({ folder, id }: Gateway, connector: string) =>
  join(folder, "bank", id, connector);

export const folderOf = (gateway: Gateway, connector: string) =>
  bankFolder(gateway.store, gateway.id, connector, bankFolderOf(gateway, connector));

/** Each of these has a file of its own, and a whole batch counts as one. */
const FILES_AT_ONCE = 64;
const LATER = { status: "later" } as const;

function fileableOf(
  state: RealmState,
  { calendar, profile, debtorAddress }: FileBank,
  order: Order,
): Fileable {
  const { id, operation, exposure, time, record, accounts } = order;
  const { params } = order.action;
  const paying = {
    operation,
    params,
    creditor: order.payee ?? order.beneficiary,
    recordAccount: record?.account,
  };
  const transfer = transferOf(state.identity!.name, paying, accounts);
  if (!transfer) return { id, refusal: "not_a_transfer" };

  const earliest = earliestDay(calendar, time, exposure!.currency);
  const executeOn = (params[operation.schedule ?? ""] as string | undefined) ?? earliest;
  if (executeOn < earliest) return { id, refusal: "cut_off_passed" };
  const debtor = { ...transfer.debtor, address: debtorAddress };
  const debtorCurrency = state.accounts.get(accountsOf(paying)[0]!)?.currency;
  const fitted = fitPayment(profile, { ...transfer, id, debtor, debtorCurrency, executeOn });
  return typeof fitted === "string" ? { id, refusal: fitted } : fitted;
}

function answerOf(filed: Filed | undefined, fate: Fate | undefined): CallAnswer {
  if (!filed) return LATER;
  const { intent, file, executeOn, refusal } = filed;
  if (refusal === MAYBE_SENT || fate === "lost") return { status: "unknown" };
  if (refusal) return { status: "failed", code: refusal };
  if (fate !== "handed_over") return LATER;
  return {
    status: "executed",
    settlement: "submitted",
    result: { messageId: file, endToEndId: intent, executeOn },
  };
}

/** `withdrawn` is the code with which the order is to be refused, unless it has left. */
interface Call {
  order: Order;
  withdrawn?: string;
}

/** A bank that takes pain.001 files: one for each payment, one for a batch's SEPA payments and one for its others. */
export function iso20022Connector(gateway: Gateway, bank: FileBank): Connector {
  const folder = folderOf(gateway, bank.id);
  const outbox = bankOutbox(gateway.store, gateway.id, folder, bank);

  function stage(calls: Call[]) {
    const lists = [...groupBy(calls, ({ order }) => order.batch ?? order.id).values()].map((together) =>
      together.map(({ order, withdrawn }) =>
        withdrawn ? { id: order.id, refusal: withdrawn } : fileableOf(gateway.peek(), bank, order),
      ),
    );
    return outbox.stage(lists, gateway.now());
  }

  /** A file leaves only if, after it was staged, no stop covers any payment in it. */
  async function handOver(filed: Filed[], calls: Call[]): Promise<Map<string | null, Fate>> {
    const files = [];
    for (const [file, [row]] of groupBy(filed, ({ file }) => file))
      if (file) files.push({ row: row!, ids: await outbox.paymentsIn(file) });
    const blocks = await freshBlocks(
      gateway,
      files.flatMap(({ ids }) => ids),
    );
    for (const { order, withdrawn } of calls) if (withdrawn) blocks.set(order.id, withdrawn);

    const fates = new Map<string | null, Fate>();
    for (const { row, ids } of files) {
      // This process may have acknowledged a stop while the files before this one were moved.
      const refusals = blocksIn(gateway.peek(), ids, gateway.now());
      for (const id of ids) if (blocks.has(id)) refusals.set(id, blocks.get(id)!);
      const released = refusals.size > 0 ? undefined : await outbox.release(row);
      fates.set(
        row.file,
        released && released !== "withdrawn" ? released : await outbox.withdraw(row, refusals),
      );
    }
    if ([...fates.values()].includes("handed_over")) await outbox.sync();
    return fates;
  }

  async function take(calls: Call[]): Promise<CallAnswer[]> {
    const ids = calls.map(({ order }) => order.id);
    await stage(calls);
    let filed = await outbox.filedAmong(ids);
    const fates = await handOver([...filed.values()], calls);
    if ([...fates.values()].includes("withdrawn")) filed = await outbox.filedAmong(ids);
    return ids.map((id) => answerOf(filed.get(id), fates.get(filed.get(id)?.file ?? null)));
  }

  // Calls that arrive together share their transaction, so the database sees one writer however many there are.
  const together = groupCommit(Infinity, (calls: Call[]) =>
    take(calls).catch((error: unknown) => {
      gateway.log.error({ err: error, connector: bank.id }, "Payment files could not be handed over");
      return calls.map(() => LATER);
    }),
  );

  return {
    deduplicates: true,
    takesBatches: true,
    callsAtOnce: FILES_AT_ONCE,
    fault: folder.fault,
    execute: (order) => together.add({ order }),
    withdraw: (order, withdrawn) => together.add({ order, withdrawn }),
    close: together.idle,
  };
}
