import { basename, dirname, join, resolve } from "node:path";
import { openDev } from "../../demo/dev/open-dev";
import { openDependencies } from "../../engine/data-folder";
import { readConfig } from "../../features/config/read-config";
import { serve } from "../server/serve";
import { assertFolderFor } from "./folder-kind";
import { runUntilSignal } from "./running";

interface DevOptions {
  config: string;
  port: number;
  data: string;
  json?: boolean;
}

export async function dev({ config: path, port, data, json }: DevOptions): Promise<void> {
  const config = readConfig(path);
  const folder = resolve(data);
  assertFolderFor("dev", folder);
  const dependencies = await openDependencies(folder);
  const { gateway, desk, announce } = await openDev(dependencies, folder, config);
  const server = await serve(dependencies, { gateways: [gateway], folder, demo: desk }, { port });
  for (const file of announce(server.host.url))
    console.error(`${dirname(file).slice(0, -1)} ${basename(file, ".json")}: ${join(data, file)}`);
  runUntilSignal(server.host.url, server.close, json);
}
