import { z } from "zod";
import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { partsOf } from "../../kernel/all-changes";
import { currentOperations } from "../../kernel/lookup";
import { formatMoney } from "../../kernel/money/money";
import { outcomeOf } from "../../kernel/policy/cases";
import { policyTextSchema } from "../../kernel/policy/changes";
import type { PolicyResult } from "../../kernel/policy/contract";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import { pendingChanges } from "../../kernel/signing/pending";
import {
  ROWS_EACH_WAY,
  RUN_INTENTS,
  totalsOf,
  type BackTest,
  type Differences,
  type PolicyAnswer,
} from "./back-test-summary";
import { burdensOf, directionOf } from "./compare";
import { countIntents, pastRequests, type Asked } from "./past-requests";
import { READERS } from "./read-policy";

const STRETCH_INTENTS = 5000;
// Proposals are decided on this thread too, so a back-test reads a little at a time and keeps giving way.
const PAGE_INTENTS = 100;
const TURN_MS = 1;

const requestSchema = z.object({
  text: policyTextSchema,
  /** The first entry that counts. */
  since: z.int().min(0).default(0),
  intents: z.int().min(1).max(STRETCH_INTENTS).default(STRETCH_INTENTS),
  cursor: z.object({ before: z.int().min(0), version: z.int() }).optional(),
});

export type BackTestRequest = z.input<typeof requestSchema>;

interface BackTestStretch extends BackTest {
  /** Where to go on, unless history ends here. */
  next: BackTestRequest["cursor"];
  /** On the first stretch: how many intents there are to read, counted as far as one run goes. */
  waiting: number | undefined;
}

type Found = [Asked, before: PolicyResult, after: PolicyResult];

const answerOf = (result: PolicyResult): PolicyAnswer => ({
  outcome: outcomeOf(result),
  burdens: burdensOf(result),
});

function summarize(found: Found[]): Differences {
  const rows = found.slice(0, ROWS_EACH_WAY).map(([{ request, ...asked }, before, after]) => ({
    ...asked,
    agent: request.agent,
    operation: request.operation.name,
    payee: request.payee?.id,
    amount: request.exposure && formatMoney(request.exposure),
    before: answerOf(before),
    after: answerOf(after),
  }));
  return {
    count: found.length,
    totals: totalsOf(found.flatMap(([{ request }]) => request.exposure ?? [])),
    rows,
  };
}

/**
 * Asks draft rules and the rules in force about one stretch of past intents, newest first. The caller
 * carries the cursor, so a run shows progress, can be left at any point, and may move between replicas.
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
  const { text, since, intents, cursor } = request;
  const { version } = current;
  if (cursor && cursor.version !== version)
    return refuse(
      "conflict",
      "policy_changed",
      "A new version was published during the back-test. Run it again",
    );
  const [problem] =
    cursor || current.pending.includes(text)
      ? []
      : gateway.policy.validate(text, current.operations, current.realm);
  if (problem) return refuse("invalid", "invalid_policy", problem.message, "text");

  const [inForce, draft] = [gateway.policy.compile(current.text), gateway.policy.compile(text)];
  const stretch = { since, before: Math.min(cursor?.before ?? Infinity, current.size) };
  const waiting = cursor ? undefined : await countIntents(gateway, stretch, RUN_INTENTS);
  const found = { looser: [] as Found[], stricter: [] as Found[] };
  let [read, tested, turnEnds] = [0, 0, 0];
  let from: number | undefined;
  while (read < intents) {
    const page = await pastRequests(gateway, stretch, Math.min(PAGE_INTENTS, intents - read));
    if (page.length === 0) break;
    read += page.length;
    stretch.before = page.at(-1)!.index;
    for (const { asked } of page) {
      if (performance.now() > turnEnds)
        turnEnds = await new Promise(setImmediate).then(() => performance.now() + TURN_MS);
      if (!asked) continue;
      tested++;
      from = asked.time;
      const [before, after] = [inForce.evaluate(asked.request), draft.evaluate(asked.request)];
      const direction = directionOf(before, after);
      if (direction) found[direction].push([asked, before, after]);
    }
  }
  const next =
    (await countIntents(gateway, stretch, 1)) > 0 ? { before: stretch.before, version } : undefined;
  return {
    read,
    tested,
    from,
    looser: summarize(found.looser),
    stricter: summarize(found.stricter),
    next,
    waiting,
  };
}
