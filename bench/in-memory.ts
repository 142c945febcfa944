import { loadNodeCedar } from "../lib/adapters/cedar/node";
import type { Dependencies } from "../lib/engine/gateway";
import { DEFAULT_WEIGHTS } from "../lib/kernel/intents/risk-score";
import type { PolicyEngine } from "../lib/kernel/policy/engine";
import { toCedarRequest } from "../lib/kernel/policy/request";
import { orThrow } from "../lib/kernel/refusal";
import { withDatabase } from "./databases";
import { signatureFloorMicros } from "./floor";
import { cpuMicrosEach, inTurns, round, type Row, type Slice } from "./measure";
import { inMemoryPipeline } from "./pipeline";
import { tunedStock } from "./tuned-stock";
import { openWorkload, type Workload } from "./workload";

const WARM_UP = 10_000;
/** Actions that share a checkpoint, as they do under load from 64 connections. */
const GROUP = 32;

async function pipelineSlice(
  workload: Workload,
  actions: number,
  swapped?: Partial<Dependencies>,
): Promise<Slice> {
  const run = await inMemoryPipeline(workload.gateway, swapped);
  await cpuMicrosEach(workload.envelopes(WARM_UP), GROUP, run);
  return async () => {
    let executed = 0;
    const micros = await cpuMicrosEach(workload.envelopes(actions), GROUP, (some) => (executed += run(some)));
    if (executed < actions * 0.98) throw new Error(`Only ${executed} of ${actions} actions executed`);
    return micros;
  };
}

async function stockSlice(workload: Workload): Promise<Slice> {
  const act = await tunedStock(workload.gateway);
  const run = async (envelopes: string[]) => {
    const results = await Promise.all(envelopes.map(act));
    if (results.some(({ events }) => events.length !== 3)) throw new Error("The baseline denied an action");
  };
  await cpuMicrosEach(workload.envelopes(WARM_UP), GROUP, run);
  return () => cpuMicrosEach(workload.envelopes(512), GROUP, run);
}

/** Everything but the signatures: each is made of zeros, and passes. */
function unsigned({ gateway: { crypto, keyring } }: Workload): Partial<Dependencies> {
  const signature = new Uint8Array(64);
  return {
    crypto: { ...crypto, verify: () => true },
    keyring: { ...keyring, find: (publicKey) => ({ publicKey, sign: () => signature }) },
  };
}

/** The worst that missing the cache can cost: each action also has Cedar evaluate every rule. */
function uncached({ gateway, policy: text }: Workload): PolicyEngine {
  const cedar = loadNodeCedar();
  cedar.preparsePolicySet("all", { staticPolicies: text });
  const { rules, reads, evaluate } = gateway.policy.compile(text);
  const compiled: ReturnType<PolicyEngine["compile"]> = {
    rules,
    reads,
    evaluate(request) {
      const { attributes: _none, ...call } = toCedarRequest(request)!;
      cedar.statefulIsAuthorized({ ...call, entities: [], preparsedPolicySetId: "all" });
      return evaluate(request);
    },
  };
  return { ...gateway.policy, inForce: () => compiled };
}

function withWorkload<T>(rules: number, work: (workload: Workload) => Promise<T>): Promise<T> {
  return withDatabase("sqlite", async (folder, database) => {
    const workload = await openWorkload(folder, database, { rules });
    return work(workload).finally(workload.close);
  });
}

export function benchInMemory(): Promise<Row[]> {
  return withWorkload(100, async (workload) => {
    const micros = await inTurns({
      "signature floor": () => signatureFloorMicros(1024),
      "whole action": await pipelineSlice(workload, 2048),
      "whole action, with its signatures taken out": await pipelineSlice(workload, 2048, unsigned(workload)),
      "whole action, policy cache always missing": await pipelineSlice(workload, 256, {
        policy: uncached(workload),
      }),
      "tuned stock": await stockSlice(workload),
    });
    return Object.entries(micros).map(([name, cpuMicros]) => ({
      name,
      cpuMicros: round(cpuMicros),
      timesFloor: round(cpuMicros / micros["signature floor"]),
      timesOurs: round(cpuMicros / micros["whole action"]),
    }));
  });
}

export function benchRuleCount(): Promise<Row[]> {
  return withWorkload(10, (few) =>
    withWorkload(1000, async (many) => {
      const micros = await inTurns({
        10: await pipelineSlice(few, 1024),
        1000: await pipelineSlice(many, 1024),
      });
      return Object.entries(micros).map(([rules, cpuMicros]) => ({ rules, cpuMicros: round(cpuMicros) }));
    }),
  );
}

/** They flag and do not hold, so that every action still executes. */
const READING_MORE = [
  'principal.department == "support" || principal.tier >= 3',
  'context has payee && context.payee.attributes.kyc != "verified"',
  'context.account.attributes.centre == "travel"',
  "context.time.hour < 8 || context.time.hour >= 18 || !context.time.businessDay",
  "context has payee && context.payee.median > 0 && context.amount > 3 * context.payee.median",
  "context.base > 1000000 && (!context.case.present || context.case.documents < 1)",
].map((when, at) => `@id("more-${at}") @flag forbid (principal, action, resource) when { ${when} };`);

export function benchAttributes(): Promise<Row[]> {
  return withWorkload(100, (plain) =>
    withWorkload(100, async (more) => {
      const { cast, policy } = more;
      const attributes = {
        agent: { department: "text", tier: "integer" },
        payee: { kyc: "text" },
        account: { centre: "text" },
      } as const;
      orThrow(await cast.change({ kind: "attributes.set", attributes }));
      orThrow(await cast.change({ kind: "rates.set", base: "EUR", rates: {} }));
      const text = [policy, ...READING_MORE].join("\n");
      await cast.publishAsIs({ kind: "policy.publish", text, weights: DEFAULT_WEIGHTS });
      const micros = await inTurns({
        plain: await pipelineSlice(plain, 1024),
        "with attributes, time, median, rates and case": await pipelineSlice(more, 1024),
      });
      return Object.entries(micros).map(([rules, cpuMicros]) => ({ rules, cpuMicros: round(cpuMicros) }));
    }),
  );
}
