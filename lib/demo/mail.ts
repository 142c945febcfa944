import { once } from "node:events";
import { mkdir, writeFile } from "node:fs/promises";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Logger } from "pino";
import { SMTPServer, type SMTPServerDataStream } from "smtp-server";
import { newSalt } from "../adapters/keys/salt";
import { readJsonFile, writeJsonFile } from "../adapters/store/json-file";
import { mailOperation } from "../features/plans/operations";
import { isRefusal, orThrow } from "../kernel/refusal";
import type { Cast } from "./cast";

const MAILBOX = "demo-mailbox";
const MAX_MESSAGE_BYTES = 1024 * 1024;

interface Mailbox {
  /** As a connector names it. */
  server: string;
  /** Where it listened before, if that port is now taken. */
  movedFrom: string | undefined;
  stop(): Promise<void>;
}

async function keep(messages: string, stream: SMTPServerDataStream): Promise<void> {
  const message: Buffer[] = [];
  // The server only counts the size, and cannot answer until everything has been read.
  for await (const piece of stream) if (stream.byteLength <= MAX_MESSAGE_BYTES) message.push(piece as Buffer);
  if (stream.sizeExceeded) throw Object.assign(new Error("The message is over 1 MB"), { responseCode: 552 });
  await mkdir(messages, { recursive: true });
  const time = new Date().toISOString().replace(/[-:.]/g, "");
  await writeFile(join(messages, `${time}-${newSalt().slice(0, 8)}.eml`), message);
}

/** A mail server on loopback that passes nothing on. It keeps each message as a file in the folder `mail`. */
export async function openMailbox(folder: string, log: Logger): Promise<Mailbox> {
  const smtp = new SMTPServer({
    disabledCommands: ["AUTH", "STARTTLS"],
    disableReverseLookup: true,
    closeTimeout: 1000,
    size: MAX_MESSAGE_BYTES,
    onData: (stream, _session, done) => void keep(join(folder, "mail"), stream).then(() => done(), done),
  });
  smtp.on("error", (error) => log.debug({ err: error }, "The demo's mailbox had an error"));
  const listen = (port: number) => once(smtp.listen(port, "127.0.0.1").unref(), "listening");

  // The connector's address is logged, so the same port is used again wherever that is possible.
  const file = join(folder, "mailbox.json");
  const before = readJsonFile<{ server: string }>(file)?.server;
  await (before ? listen(Number(new URL(before).port)).catch(() => listen(0)) : listen(0));
  const server = `smtp://127.0.0.1:${(smtp.server.address() as AddressInfo).port}`;
  if (server !== before) writeJsonFile(file, { server });
  return {
    server,
    movedFrom: server === before ? undefined : before,
    stop: () => new Promise((resolve) => smtp.close(resolve)),
  };
}

const setConnector = (cast: Cast, server: string) =>
  cast.change({
    kind: "connector.set",
    connector: { type: "smtp", id: MAILBOX, server, from: "payables@bank.example" },
  });

export async function defineMail(cast: Cast, server: string): Promise<void> {
  orThrow(await setConnector(cast, server));
  orThrow(await cast.change({ kind: "operation.define", operation: mailOperation(MAILBOX) }));
}

/** Points the connector at a mailbox that had to move, unless a visitor has pointed it elsewhere. */
export async function followMailbox(cast: Cast, { server, movedFrom }: Mailbox): Promise<void> {
  const connector = cast.gateway.peek().connectors.get(MAILBOX);
  if (connector?.type !== "smtp" || connector.server !== movedFrom) return;
  if (isRefusal(await setConnector(cast, server)))
    cast.gateway.log.warn(`The demo's mailbox has moved. Set the connector ${MAILBOX} to ${server}`);
}
