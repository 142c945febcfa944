import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { nodePrimitives } from "../../adapters/keys/node-primitives";
import { keyCode } from "../../features/people/key-code";
import { generateKey, publicKeyOf } from "../../sdk/keys";

export async function keygen({ out }: { out: string }): Promise<void> {
  if (existsSync(out))
    throw new Error(`${out} exists, and may hold a key that is in use. Choose another name`);
  const key = await generateKey();
  await writeFile(out, `${JSON.stringify(key)}\n`, { flag: "wx", mode: 0o600, flush: true });
  console.error(`Wrote ${out}. Admins will see the key code ${keyCode(nodePrimitives, publicKeyOf(key))}`);
  console.log(JSON.stringify(publicKeyOf(key)));
}
