import { resolve } from "node:path";
import { assertFounded, openExistingDependencies } from "../../engine/data-folder";
import type { Gateway } from "../../engine/gateway";
import { openGateway } from "../../features/realm/open-gateway";

export interface RealmOptions {
  data: string;
  realm: string;
}

/** Lends one of a data folder's realms to a command. Nothing happens in it on its own. */
export async function withRealm<T>(
  { data, realm }: RealmOptions,
  use: (gateway: Gateway) => Promise<T>,
): Promise<T> {
  const dependencies = await openExistingDependencies(resolve(data));
  try {
    await assertFounded(dependencies, realm);
    const gateway = await openGateway(dependencies, realm, []);
    return await use(gateway).finally(gateway.close);
  } finally {
    await dependencies.store.close();
  }
}
