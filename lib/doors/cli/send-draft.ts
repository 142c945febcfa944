import { hash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { calculateJwkThumbprint } from "jose";
import type { Outcome } from "../../features/config/outcome";
import { addressSchema } from "../../kernel/catalogue/outside-connector";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import { ProcuraError } from "../../sdk/error";
import { readPrivateKey } from "../../sdk/key-text";
import { publicKeyOf, signingAs } from "../../sdk/keys";
import { DRAFT_TYPE } from "../../sdk/request-types";
import { transport } from "../../sdk/transport";

export interface Remote {
  url?: string | undefined;
  key?: string | undefined;
  realm: string;
}

const WAIT_SECONDS = 90;

/** Has a server draft something, on the word of a drafting key. */
export async function sendDraft(path: string, value: object, remote: Remote): Promise<Outcome | Refusal> {
  if (!remote.url || !remote.key) throw new Error("Give both --url and --key, or else --data");
  const url = parseWith(addressSchema, remote.url);
  if (isRefusal(url)) throw new Error(`--url: ${url.message}`);
  const key = readPrivateKey(await readFile(remote.key));
  if (isRefusal(key)) throw new Error(`${remote.key}: ${key.message}`);
  const send = transport(url, {});
  const body = JSON.stringify(value);
  try {
    const { aud } = await send<{ aud: string }>({
      method: "GET",
      path: `/realms/${encodeURIComponent(remote.realm)}`,
      prepare: async () => ({ headers: {} }),
    });
    const sign = signingAs(await calculateJwkThumbprint(publicKeyOf(key)), aud, key);
    async function prepare() {
      const authorization = `Bearer ${await sign(DRAFT_TYPE, { body: hash("sha256", body) })}`;
      return { headers: { authorization, "content-type": "application/json" }, body };
    }
    return await send<Outcome>({ method: "POST", path, prepare, waitSeconds: WAIT_SECONDS });
  } catch (error) {
    if (!(error instanceof ProcuraError)) throw error;
    if (error.code === "bad_signature")
      throw new Error(`${remote.key} is not one of this realm's drafting keys. Enrol it under \`drafters\``);
    return refuse("invalid", error.code, error.message, error.field);
  }
}
