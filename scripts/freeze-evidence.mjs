// Keeps a bundle and a data folder of the present rules, which every later version must verify and open.
// It needs PostgreSQL with pg_dump, since the data is kept for both databases.
import { buildCommand } from "./build-steps.mjs";
import { bundle } from "./bundle.mjs";
import { providePostgres } from "./postgres.mjs";
import { mustRun } from "./project.mjs";

await providePostgres();
if (!process.env.TEST_DATABASE_URL) throw new Error("Install PostgreSQL, or set TEST_DATABASE_URL.");
await buildCommand();
await bundle([{ in: "lib/demo/testing/freeze-evidence.ts", out: "freeze-evidence" }], { splitting: false });
await mustRun("node", ["dist/freeze-evidence.js", ...process.argv.slice(2)]);
