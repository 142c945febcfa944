import { readFile } from "node:fs/promises";
import { z } from "zod";
import { readJson } from "../kernel/crypto/json";
import { isRefusal } from "../kernel/refusal";
import { ProcuraError } from "./error";
import { privateKeySchema, type PrivateKey, type RemoteKey } from "./keys";

/** Who an agent is and where it proposes: the contents of its file. */
export interface AgentFile {
  url: string;
  aud: string;
  agent: string;
  grant: string;
  key: PrivateKey | RemoteKey;
  model?: { family: string; version: string } | undefined;
}

/** Who an outside executor is, and where it spends. */
export interface ExecutorFile {
  url: string;
  /** The realm's origin, as in an agent's file. */
  aud: string;
  /** The id of the connector under which admins enrolled `key`. */
  id: string;
  key: PrivateKey | RemoteKey;
}

export const fileSchema = z.object({
  url: z.url({ protocol: /^https?$/, error: "Expected an address, as in https://procura.bank.example" }),
  aud: z.string().min(1),
  key: privateKeySchema,
});

const executorFileSchema = fileSchema.extend({ id: z.string().min(1) });

const agentFileSchema = fileSchema.extend({
  agent: z.string().min(1),
  grant: z.string().min(1),
  model: z.object({ family: z.string(), version: z.string() }).optional(),
});

export async function readWith<File>(
  schema: z.ZodType<File>,
  kind: string,
  path: string | URL,
): Promise<File> {
  const fault = (why: string) => new ProcuraError("invalid_file", `${path} is not ${kind} file: ${why}`);
  const json = readJson(await readFile(path));
  if (isRefusal(json)) throw fault(json.message);
  const { data, error } = schema.safeParse(json.value);
  if (!error) return data;
  const { path: at, message } = error.issues[0]!;
  throw fault(at.length > 0 ? `${at.join(".")}: ${message}` : message);
}

export const readAgentFile = (path: string | URL): Promise<AgentFile> =>
  readWith(agentFileSchema, "an agent", path);

export const readExecutorFile = (path: string | URL): Promise<ExecutorFile> =>
  readWith(executorFileSchema, "an executor", path);
