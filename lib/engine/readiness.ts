import { signsWell } from "../adapters/keys/node-primitives";
import { isWriteDenied } from "../adapters/store/errors";
import type { PublicKey } from "../kernel/crypto/public-key";
import { refuse, type Refusal } from "../kernel/refusal";
import type { Gateway } from "./gateway";

const readOnly = refuse(
  "unavailable",
  "database_read_only",
  "The database takes no writes. Connect to the primary, and check its disk and the role's privileges",
);
const unreachable = refuse(
  "unavailable",
  "database_failed",
  "The database did not answer, or failed. The server's log says why, and it carries on once the database is back",
);

function canSign({ keyring, log }: Gateway, key: PublicKey): boolean {
  try {
    const signer = keyring.find(key);
    return signer !== undefined && (signer.isSoftware ?? signsWell(signer));
  } catch (error) {
    log.error({ err: error }, "A key could not be used");
    return false;
  }
}

function missingKey(gateway: Gateway): Refusal | undefined {
  const { identity, logKeys, tokenKeys } = gateway.peek();
  if (!identity) return undefined;
  const needed = { log: logKeys, token: [tokenKeys[0]!.key] };
  const [name] = Object.entries(needed).find(([, keys]) => !keys.some((key) => canSign(gateway, key))) ?? [];
  if (!name) return undefined;
  const title = `This server cannot sign with the ${name} key of the realm ${gateway.id}`;
  const remedy = "Copy its file into the data folder's keys/, or bring back its HSM";
  gateway.alerts.raise({ realm: gateway.id, type: "key.missing", key: name, title, lines: [`${remedy}.`] });
  return refuse("unavailable", "key_missing", `${title}. ${remedy}`);
}

async function examine(gateway: Gateway): Promise<Refusal | undefined> {
  const failure = await gateway.probe().then(
    () => undefined,
    (error: unknown) => (isWriteDenied(error) ? readOnly : unreachable),
  );
  // A halt or a missing key fails the probe too, and says more.
  const impediment = gateway.impediment();
  if (impediment?.code === "log_rolled_back") return impediment;
  return missingKey(gateway) ?? failure ?? impediment;
}

const underWay = new WeakMap<Gateway, Promise<Refusal | undefined>>();

/** Why this process could not authorize a payment now. Anybody may ask, so those who ask together share the work. */
export function whyNotReady(gateway: Gateway): Promise<Refusal | undefined> {
  if (!underWay.has(gateway))
    underWay.set(
      gateway,
      examine(gateway).finally(() => underWay.delete(gateway)),
    );
  return underWay.get(gateway)!;
}
