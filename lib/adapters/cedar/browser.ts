import { createPolicyEngine, type PolicyEngine } from "../../kernel/policy/engine";
import { instantiateCedar } from "./instance";

/** For a page that carries `web/cedar_wasm_bg.wasm` itself. */
export async function policyEngineFrom(wasm: BufferSource): Promise<PolicyEngine> {
  const compiled = await WebAssembly.compile(wasm);
  return createPolicyEngine(() => instantiateCedar(compiled));
}

async function download(): Promise<PolicyEngine> {
  // The package does not export the file, so the bundler is given its path.
  const url = new URL(
    "../../../node_modules/@cedar-policy/cedar-wasm/web/cedar_wasm_bg.wasm",
    import.meta.url,
  );
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Cedar could not be downloaded: HTTP ${response.status}`);
  return policyEngineFrom(await response.arrayBuffer());
}

let engine: Promise<PolicyEngine> | undefined;

/** Downloads Cedar (1.4 MB gzipped) on first use, and again after a failure. */
export function browserPolicyEngine(): Promise<PolicyEngine> {
  return (engine ??= download().catch((error: unknown) => {
    engine = undefined;
    throw error;
  }));
}
