import { buildCommand, buildConsole } from "./build-steps.mjs";
import { installIfNeeded } from "./install.mjs";
import { mustRun } from "./project.mjs";

await installIfNeeded();
await buildCommand();
if (["scale", "liveness", "overload"].some((section) => process.argv.includes(section))) await buildConsole();
const { bundle } = await import("./bundle.mjs");
const entries = [
  { in: "bench/main.ts", out: "bench" },
  { in: "bench/next-baseline/serve.ts", out: "bench-baseline" },
];
await bundle(entries, { chunkNames: "bench-[hash]" });
await mustRun("node", ["dist/bench.js", ...process.argv.slice(2)]);
