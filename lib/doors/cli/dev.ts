import { join, resolve } from "node:path";
import { openDev } from "../../demo/dev/open-dev";
import { readConfig } from "../../demo/dev/read-config";
import { openDependencies } from "../../engine/data-folder";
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
  announce(server.host.url);
  for (const id of Object.keys(config.agents))
    console.error(`agent ${id}: ${join(data, "agents", `${id}.json`)}`);
  runUntilSignal(server.host.url, server.close, json);
}
