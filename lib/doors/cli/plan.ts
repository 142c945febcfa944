import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { checkPlan, planSurface, type Holder } from "../../features/plans/check-plan";
import { describeExposure } from "../../kernel/plans/language/bound";
import { formatDiagnostic } from "../../kernel/plans/language/diagnostics";
import { MAX_SOURCE_BYTES } from "../../kernel/plans/language/limits";
import { orThrow } from "../../kernel/refusal";
import { withRealm, type RealmOptions } from "./with-realm";

interface Options extends Holder, RealmOptions {
  json?: boolean;
}

/** Reads only far enough past the limit for admission to say that the file is too large. */
async function readSource(file: string): Promise<string> {
  const bytes = await buffer(createReadStream(file, { end: 2 * MAX_SOURCE_BYTES }));
  if (bytes.length <= 2 * MAX_SOURCE_BYTES && (!isUtf8(bytes) || bytes.includes(0))) {
    throw new Error(`${file} is not UTF-8 text. Save it as UTF-8`);
  }
  return bytes.toString();
}

export async function check(file: string, options: Options): Promise<void> {
  const source = await readSource(file);
  const { admitted, exposure, diagnostics } = orThrow(
    await withRealm(options, (gateway) => checkPlan(gateway, options, source)),
  );
  if (!admitted) process.exitCode = 1;
  if (options.json) return console.log(JSON.stringify({ admitted, exposure, diagnostics }));
  for (const diagnostic of diagnostics) console.log(`${file}:${formatDiagnostic(diagnostic)}`);
  console.log(admitted ? `Admitted. ${describeExposure(exposure)}` : "Refused.");
}

export async function types(options: Options): Promise<void> {
  const surface = orThrow(await withRealm(options, (gateway) => planSurface(gateway, options)));
  console.log(options.json ? JSON.stringify(surface) : surface.declarations);
}
