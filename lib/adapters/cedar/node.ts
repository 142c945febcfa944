import type { Cedar } from "../../kernel/policy/cedar";
import { createPolicyEngine, type PolicyEngine } from "../../kernel/policy/engine";

/** A fresh instance of cedar-wasm. The built-in modules are fetched at run time so that no bundler follows the `require`. */
export function loadNodeCedar(): Cedar {
  // Without this, V8 can abort the process while it optimises calls into the module.
  if (parseInt(process.versions.node) < 24) {
    process.getBuiltinModule("node:v8").setFlagsFromString("--no-turbo-inline-js-wasm-calls");
  }
  const load = process.getBuiltinModule("node:module").createRequire(import.meta.url);
  const file = load.resolve("@cedar-policy/cedar-wasm/nodejs");
  delete load.cache[file];
  return load(file);
}

// Next bundles its own copy of this module.
const shared = globalThis as { procuraPolicyEngine?: PolicyEngine };

export function nodePolicyEngine(): PolicyEngine {
  return (shared.procuraPolicyEngine ??= createPolicyEngine(loadNodeCedar));
}
