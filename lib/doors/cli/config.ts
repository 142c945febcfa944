import { configOf, configText } from "../../features/config/write-config";
import { withRealm, type RealmOptions } from "./with-realm";

export async function printConfig(options: RealmOptions & { json?: boolean }): Promise<void> {
  const config = await withRealm(options, configOf);
  process.stdout.write(options.json ? `${JSON.stringify(config)}\n` : configText(config));
}
