import { ensureBrowser } from "./browser.mjs";
import { buildCommand, buildConsole } from "./build-steps.mjs";
import { installIfNeeded } from "./install.mjs";
import { providePostgres } from "./postgres.mjs";
import { run } from "./project.mjs";

const results = [];

async function step(name, work) {
  const started = Date.now();
  const passed = (await work()) === 0;
  results.push({ name, passed, seconds: Math.round((Date.now() - started) / 1000) });
  return passed;
}

async function checkSource() {
  await step("format", () => run("prettier", ["--check", "--log-level", "warn", "."]));
  await step("imports", () => run("node", ["scripts/import-graph.mjs"]));
  await step("lint", () => run("eslint", ["--max-warnings", "0"]));
}

async function buildAndCheckTypes() {
  const built = await step(
    "build",
    async () => (await run("node", ["scripts/build-types.mjs"])) || buildConsole(),
  );
  // tsc comes after the build, which writes the types of the routes.
  await step("types", () => run("tsc"));
  return built;
}

await installIfNeeded();
await ensureBrowser();
await providePostgres();
await buildCommand();

const [built] = await Promise.all([buildAndCheckTypes(), checkSource()]);
await step("unit tests", () => run("vitest", ["run"]));
if (built) await step("browser tests", () => run("playwright", ["test"]));

for (const { name, passed, seconds } of results)
  console.log(`${passed ? "passed" : "FAILED"}  ${name} (${seconds} s)`);
process.exitCode = results.every(({ passed }) => passed) ? 0 : 1;
