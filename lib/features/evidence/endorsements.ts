import type { Gateway } from "../../engine/gateway";
import { repeat, type Service } from "../../engine/repeat";
import { endorsementLine } from "../../formats/tlog/endorsement";
import { logVkeys } from "../../kernel/evidence/log-origin";
import type { KeyLink } from "../../kernel/evidence/state";
import { parseVkey, type NoteKey } from "../../kernel/tlog/note";

const EVERY_MS = 1000;
/** A note holds 100 signatures, and the log's and the witnesses' own come first. */
const MAX_LINES = 80;

/** The links that lead to the present keys, oldest first. A rotation that was called off is not among them. */
function linksTo(vkeys: string[], links: KeyLink[]): KeyLink[] {
  const needed = new Set(vkeys);
  return links
    .toReversed()
    .filter(({ vkey, by }) => needed.has(vkey) && needed.add(by))
    .toReversed();
}

async function lineFor(gateway: Gateway, { vkey, by }: KeyLink): Promise<string> {
  const { store, crypto, keyring, id: realm } = gateway;
  const where = { realm_vkey_by: { realm, vkey, by } };
  const stored = await store.db.endorsement.findUnique({ where });
  if (stored) return stored.line;
  const signer = keyring.find((parseVkey(crypto, by, "log") as NoteKey).publicKey);
  if (!signer) return "";
  const line = endorsementLine(crypto, gateway.peek().identity!.genesis, vkey, signer);
  await store.write(async ({ db, lock }) => {
    await lock(`endorsement ${realm}`);
    await db.endorsement.upsert({ where, create: { realm, vkey, by, line }, update: {} });
  });
  return line;
}

/** The lines that lead a reader from the founding key to the present one. Those not yet signed are signed now. */
export async function endorsementsOf(gateway: Gateway): Promise<string> {
  const links = await gateway.read((state) =>
    linksTo(logVkeys(gateway.crypto, state), state.evidence.keyLinks),
  );
  return (await Promise.all(links.slice(-MAX_LINES).map((link) => lineFor(gateway, link)))).join("");
}

/** Has each key endorse the next at once, since it may be destroyed before anybody asks for a receipt. */
export function startEndorsing(gateway: Gateway): Service {
  let handled = 0;
  return repeat(gateway.log, EVERY_MS, async () => {
    const { length } = gateway.peek().evidence.keyLinks;
    if (length > handled) await endorsementsOf(gateway);
    handled = length;
  });
}
