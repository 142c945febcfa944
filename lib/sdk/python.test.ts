import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { upstreamServer } from "../adapters/connectors/testing/upstream-mcp";
import { writeJsonFile } from "../adapters/store/json-file";
import { planOf } from "../features/plans/testing/plan-rig";
import { SERVICES } from "../features/realm/services";
import { OPEN_STATUSES } from "../kernel/intents/status";
import { orThrow } from "../kernel/refusal";
import { generateKey, publicKeyOf } from "./keys";
import { ROOT } from "./testing/programs";
import { openServedRig, serveLocally } from "./testing/served";

/** Runs one module of python/tests against a gateway. */
async function runTests(python, module) {
  const { folder, cast, enrol, terms } = await openServedRig({ services: SERVICES });
  const files = {
    ed25519: (await enrol("ed25519")).file,
    p256: (await enrol("p256", terms(), await generateKey("P-256"))).file,
    planner: (await enrol("planner", terms({}, { plansOnly: true }))).file,
    observed: (await enrol("observed")).file,
    "open-statuses": OPEN_STATUSES,
  };
  for (const [name, content] of Object.entries(files)) writeJsonFile(join(folder, `${name}.json`), content);
  writeFileSync(join(folder, "plan.ts"), planOf("", "return 1;"));
  orThrow(await cast.change({ kind: "agent.observe", id: "observed" }));
  const url = await serveLocally(upstreamServer().listener);
  orThrow(
    await cast.change({
      kind: "connector.set",
      connector: { type: "mcp", id: "erp", url, passThrough: ["pay"] },
    }),
  );
  const agent = {
    id: "ed25519",
    name: "Clerk",
    owner: "ada",
    key: publicKeyOf(files.ed25519.key),
    models: ["test@1"],
  };
  orThrow(await cast.change({ kind: "agent.update", ...agent, tools: ["erp"] }));

  const env = { ...process.env, AGENTS_FOLDER: folder, PYTHONPATH: join(ROOT, "python"), no_proxy: "*" };
  const { stderr } = await promisify(execFile)(python, ["-m", "unittest", module], {
    cwd: join(ROOT, "python/tests"),
    env,
  });
  expect(stderr).toMatch(/Ran [1-9]\d* tests?[^]*\nOK/);
}

test("the Python client", () => runTests("/usr/bin/python3", "test_client"));

// Each variable names a Python that has that framework. CONTRIBUTING.md has the commands.
const { OPENAI_AGENTS_PYTHON, LANGGRAPH_PYTHON, CI } = process.env;

test.skipIf(!OPENAI_AGENTS_PYTHON && !CI)("its tools in the OpenAI Agents SDK", () =>
  runTests(OPENAI_AGENTS_PYTHON, "test_openai_agents"),
);
test.skipIf(!LANGGRAPH_PYTHON && !CI)("its tools in LangGraph", () =>
  runTests(LANGGRAPH_PYTHON, "test_langgraph"),
);
