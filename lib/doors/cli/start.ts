import { resolve } from "node:path";
import { openExistingDependencies, realmsIn } from "../../engine/data-folder";
import type { Gateway } from "../../engine/gateway";
import { openGateway } from "../../features/realm/open-gateway";
import { readEnvironment } from "../server/environment";
import { serve } from "../server/serve";
import { assertRealFolder } from "./folder-kind";
import { runUntilSignal } from "./running";

/** Why people could not sign in at this address, if that is so. */
export function hostMismatch({ id, peek }: Gateway, url = "http://localhost"): string | undefined {
  const { identity, settings } = peek();
  if (!identity || settings.host === new URL(url).hostname) return undefined;
  return `The passkeys of realm ${id} work only at ${settings.host}. Set PROCURA_URL to the console's address there`;
}

export async function start({
  port,
  data,
  json,
}: {
  port: number;
  data: string;
  json?: boolean;
}): Promise<void> {
  const { serving, oidc, denialsPerHour } = readEnvironment();
  const folder = resolve(data);
  assertRealFolder(folder);
  const dependencies = { ...(await openExistingDependencies(folder)), denialsPerHour };
  const realms = await realmsIn(dependencies);

  const gateways: Gateway[] = [];
  try {
    for (const realm of realms) gateways.push(await openGateway(dependencies, realm));
    const [mismatch] = gateways.flatMap((gateway) => hostMismatch(gateway, serving.url) ?? []);
    if (mismatch) throw new Error(mismatch);
    const server = await serve(dependencies, { gateways, folder, oidc }, { ...serving, port });
    dependencies.log.info({ url: server.host.url, realms, database: dependencies.store.dialect }, "Serving");
    runUntilSignal(server.host.url, server.close, json);
  } catch (error) {
    // A gateway starts work as it opens, and must not be cut off in the middle of a payment.
    await Promise.all(gateways.map((gateway) => gateway.close()));
    throw error;
  }
}
