import { resolve } from "node:path";
import { openDemo } from "../../demo/open-demo";
import { openDependencies } from "../../engine/data-folder";
import { serve } from "../server/serve";
import { assertFolderFor } from "./folder-kind";
import { runUntilSignal } from "./running";

interface DemoOptions {
  port: number;
  data: string;
  load?: boolean;
  quiet?: boolean;
  json?: boolean;
}

export async function demo({ port, data, load = false, quiet = false, json }: DemoOptions): Promise<void> {
  const folder = resolve(data);
  assertFolderFor("demo", folder);
  const dependencies = await openDependencies(folder);
  const { gateway, desk, announce, startReviewers, startScripts } = await openDemo(
    dependencies,
    folder,
    load,
  );
  const server = await serve(
    dependencies,
    { gateways: [gateway], folder, demo: desk },
    { port, requestsPerSecond: load ? Infinity : undefined },
  );
  announce(server.host.url);
  const reviewers = startReviewers(server.host.url);
  const scripts = quiet ? undefined : startScripts();
  const close = async () => {
    await scripts?.stop();
    await reviewers.stop();
    await server.close();
  };
  runUntilSignal(server.host.url, close, json);
}
