import { writeTrust } from "../../engine/data-folder";
import type { Gateway } from "../../engine/gateway";

const CHANGES_TRUST = new Set([
  "realm.founded",
  "witnessing.set",
  "config.applied",
  "key.rotated",
  "key.retired",
  "log.succeeded",
]);

/** Keeps the operator's `trust.json` true to the realm and to the server's address. Auditors keep their own. */
export async function keepTrustFile(gateway: Gateway, folder: string, url: string): Promise<void> {
  const write = () =>
    writeTrust(gateway, folder, url).catch((error: unknown) =>
      gateway.log.error({ err: error }, "trust.json could not be written"),
    );
  gateway.onCommit((logged) => void (logged.some(({ entry }) => CHANGES_TRUST.has(entry.type)) && write()));
  if (gateway.peek().identity) await write();
}
