import type { Gateway } from "../../engine/gateway";
import { quoted, type FileProblems } from "../../formats/file-problems";
import { batchIdOf } from "../../kernel/batches/request";
import { foldText } from "../../kernel/catalogue/sealed-action";
import type { Params } from "../../kernel/catalogue/param";
import { currentOperation } from "../../kernel/lookup";
import { explain } from "../intents/explain";
import { fileFactsOf } from "../intents/facts";

/** Says what will happen to some lines of a run, before anybody signs it. */
export function lineWarner(gateway: Gateway, operation: string, findings: FileProblems) {
  const firstOf = new Map<string, number>();
  const { definition } = currentOperation(gateway.peek(), operation)!;
  return async (line: number, name: string, params: Params) => {
    const warn = (code: string, fault: string) => findings.warn(code, `Line ${line}: ${fault}`);
    if (gateway.peek().payees.get(String(params.payee))?.blocked)
      warn("payee_blocked", `${quoted(name)} is blocked, so this payment will be denied`);
    const key = [params.payee, params.amount, foldText(String(params.reference))].join();
    const first = firstOf.get(key);
    if (first)
      warn("twin_lines", `${quoted(name)} is paid the same amount and reference as in line ${first}`);
    else firstOf.set(key, line);
    const fault = (await fileFactsOf(gateway, definition, params))?.fault;
    if (fault)
      warn(fault, `this payment will be denied. ${explain({ code: fault }, () => undefined).message}`);
  };
}

/** The latest batch that any agent has proposed under a run's key. */
export async function earlierBatchOf(gateway: Gateway, key: string) {
  const ids = await gateway.read((state) =>
    [...state.agents.values()].flatMap(({ id, root }) =>
      id === root ? batchIdOf(gateway.crypto, state, id, key) : [],
    ),
  );
  const batch = await gateway.store.db.batch.findFirst({
    where: { id: { in: ids } },
    orderBy: { entry: "desc" },
  });
  return batch
    ? { id: batch.id, time: Number(batch.time), agent: gateway.peek().agents.get(batch.agent)!.name }
    : undefined;
}
