import { LRUCache } from "lru-cache";
import { z } from "zod";
import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { parseChange, partsOf, type Change } from "../../kernel/all-changes";
import { currentOperations } from "../../kernel/lookup";
import { policyTextSchema } from "../../kernel/policy/changes";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import { pendingChanges } from "../../kernel/signing/pending";
import { advance, sidesFor, type Run } from "./back-test-run";
import { MAX_RUN_INTENTS, RUN_INTENTS, type BackTest } from "./back-test-summary";
import { latestIntents } from "./past-intents";
import { finishInTurns } from "./prepare-rules";
import { READERS } from "./read-policy";

const STRETCH_INTENTS = 5000;

const index = z.int().min(0);

const requestSchema = z.object({
  /** Draft rules. Without them, those in force. */
  text: policyTextSchema.optional(),
  /** Draft changes to grants' limits, budgets and rates. */
  changes: z.array(z.unknown()).max(10_000).default([]),
  /** The first entry that counts. */
  since: index.default(0),
  /** How many intents the run goes back. */
  depth: z.int().min(1).max(MAX_RUN_INTENTS).default(RUN_INTENTS),
  intents: z.int().min(1).max(STRETCH_INTENTS).default(STRETCH_INTENTS),
  cursor: z.object({ from: index, at: index, before: index, version: z.int() }).optional(),
});

export type BackTestRequest = z.input<typeof requestSchema>;

interface BackTestStretch extends BackTest {
  /** Where to go on, unless the run ends here. */
  next: BackTestRequest["cursor"];
  /** On the first stretch: how many intents the run will read, and whether there are earlier ones. */
  span: { intents: number; hasEarlier: boolean } | undefined;
}

const paused = new WeakMap<Gateway, LRUCache<string, Run>>();

/** Runs between two stretches. This only saves time: one that is not here is replayed up to its cursor. */
function pausedRunsOf(gateway: Gateway) {
  if (!paused.has(gateway)) paused.set(gateway, new LRUCache({ max: 8, ttl: 60_000, ttlAutopurge: true }));
  return paused.get(gateway)!;
}

/**
 * Replays one stretch of past intents, oldest first, under a draft and under the rules and limits in force. The
 * caller carries the cursor, so a run shows progress, can be left at any point, and may move between replicas.
 */
export async function backTest(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<BackTestStretch | Refusal> {
  const current = await readAs(gateway, caller, READERS, (state) => ({
    ...state.policy,
    size: state.size,
    operations: currentOperations(state),
    // These were valid for the operations that are signed with them, which the realm may not have yet.
    pending: [...pendingChanges(state).values()].flatMap(({ change }) =>
      partsOf(change).flatMap((part) => (part.kind === "policy.publish" ? part.text : [])),
    ),
    realm: { rules: state.rules, attributes: state.attributes },
  }));
  if (isRefusal(current)) return current;
  const request = parseWith(requestSchema, input);
  if (isRefusal(request)) return request;
  const changes = request.changes.map((change) => parseChange(change));
  const malformed = changes.find(isRefusal);
  if (malformed) return malformed;
  const { text = current.text, since, depth, intents, cursor } = request;
  const { version } = current;
  if (cursor && cursor.version !== version)
    return refuse(
      "conflict",
      "policy_changed",
      "A new version was published during the back-test. Run it again",
    );
  const [problem] =
    cursor || text === current.text || current.pending.includes(text)
      ? []
      : await finishInTurns(gateway.policy.prepare(text, current.operations, current.realm));
  if (problem) return refuse("invalid", "invalid_policy", problem.message, "text");

  const before = Math.min(cursor?.before ?? Infinity, current.size);
  const latest = cursor ? undefined : await latestIntents(gateway, before, depth);
  const from = (cursor ?? latest)!.from;
  const at = Math.min(cursor?.at ?? from, before);
  const runs = pausedRunsOf(gateway);
  const name = gateway.crypto.digest(JSON.stringify([request.text, changes, since, from, before, version]));
  let run = runs.get(name);
  runs.delete(name);
  if (!run || run.at > at) {
    const rules: Run["rules"] = [gateway.policy.compile(current.text), gateway.policy.compile(text)];
    run = { sides: sidesFor(gateway.peek(), changes as Change[]), rules, since, at: from };
  }
  while (run.at < at) await advance(gateway, run, at, STRETCH_INTENTS);
  const report = await advance(gateway, run, before, intents);
  const next = run.at < before ? { from, at: run.at, before, version } : undefined;
  if (next) runs.set(name, run);
  const hasEarlier = latest && (await latestIntents(gateway, from, 1)).count > 0;
  return { ...report, next, span: latest && { intents: latest.count, hasEarlier: hasEarlier! } };
}
