import { mkdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { sandboxExecutor } from "../../adapters/connectors/sandbox-executor";
import { listen } from "../../adapters/listen";
import { openStore } from "../../adapters/store/open-store";
import { readExecutorFile } from "../../sdk/files";
import { runUntilSignal } from "./running";

interface BankOptions {
  executor: string;
  port: number;
  data: string;
  json?: boolean;
}

export async function sandboxBankCommand({ executor, port, data, json }: BankOptions): Promise<void> {
  const file = await readExecutorFile(executor);
  mkdirSync(data, { recursive: true, mode: 0o700 });
  const store = await openStore(join(data, "bank.db"));
  const server = createServer(sandboxExecutor(store, file).listener);
  const url = `http://127.0.0.1:${await listen(server, port)}`;
  const close = async () => {
    await new Promise((closed) => server.close(closed));
    await store.close();
  };
  runUntilSignal(url, close, json);
}
