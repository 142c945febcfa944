import { standardOperations } from "../../formats/standard-operations";
import { exposureOf } from "../../kernel/catalogue/action";
import { createExecutor, type Executor, type ExecutorFile } from "../../sdk/executor";
import type { Store } from "../store/store";
import { sandboxBank } from "./sandbox-bank";

const SINGLE_TRANSFERS = standardOperations("sandbox").filter(({ exposure }) => exposure && !exposure.times);

/** The sandbox bank as a bank's own service would be: its own ledger, and nothing paid without a spent token. */
export function sandboxExecutor(store: Store, file: ExecutorFile): Executor {
  const bank = sandboxBank(store, file.id);
  return createExecutor({
    ...file,
    async perform({ id, action }) {
      const operation = SINGLE_TRANSFERS.find(({ name }) => name === action.operation);
      if (!operation) return { status: "failed", code: "connector_refused" };
      const exposure = exposureOf(operation, action.params);
      return bank.execute({
        id,
        agent: "",
        accounts: new Map(),
        action,
        operation,
        exposure,
        payee: undefined,
        record: undefined,
        time: Date.now(),
      });
    },
    async lookUp({ id }) {
      const transfer = await store.db.sandboxTransfer.findUnique({ where: { id } });
      if (!transfer) return undefined;
      if (transfer.refusal) return { status: "failed", code: transfer.refusal };
      return { status: "executed", settlement: "booked", result: { transfer: id } };
    },
  });
}
