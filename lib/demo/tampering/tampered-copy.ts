import { text } from "node:stream/consumers";
import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { bundleText } from "../../features/evidence/bundle";
import { bestCheckpoint } from "../../features/evidence/cosigned";
import { READERS } from "../../features/evidence/readers";
import { refuse, type Refusal } from "../../kernel/refusal";
import { forgerAt } from "./forger";
import { TAMPERINGS, tamperWith } from "./tamperings";

/** The copy is forged in memory. */
const MAX_ENTRIES = 30_000;

export async function tamperedCopy(
  gateway: Gateway,
  caller: PersonCaller,
  kind: string,
): Promise<string | Refusal> {
  const refused = await checkRole(gateway, caller, READERS);
  if (refused) return refused;
  if (!Object.hasOwn(TAMPERINGS, kind))
    return refuse("absent", "not_found", "There is no such way to tamper");
  const head = await bestCheckpoint(gateway);
  if (head.size > MAX_ENTRIES)
    return refuse(
      "too_large",
      "log_too_long",
      "Only a log of up to 30,000 entries can be tampered with. Start a new demo",
    );
  return tamperWith(await text(bundleText(gateway, head)), TAMPERINGS[kind]!, forgerAt(gateway));
}
