import { z } from "zod";
import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { readsOf } from "../../kernel/decide";
import { emptyEvidence } from "../../kernel/evidence/state";
import { hasEnded } from "../../kernel/grants/new-link";
import type { HistoryValue } from "../../kernel/history";
import { formatMoney } from "../../kernel/money/money";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { saturate, type Attack } from "./adversary";
import { targetsUnder } from "./adversary-targets";
import { exposureScopeSchema, type ExposureScope } from "./bounds";
import { PERIOD_SECONDS, periodNamed, STEPS, type Curve } from "./exposure";
import { OVERSEERS } from "./names";
import { noSuchGrant } from "./read-grant";

const MAX_DECISIONS = 20_000;
const MAX_GRANTS = 25;

/** A copy in which nothing can reach an outside system, and in which freezes have been lifted. */
function sandboxed(state: RealmState): RealmState {
  // Spending changes no payee, and there may be very many.
  const emptied = {
    intents: new Map(),
    pending: new Map(),
    freezes: new Map(),
    payees: new Map(),
    versions: new Map(),
  };
  // No witness cosigns the copy, which would otherwise halt as simulated time passes.
  const copy = {
    ...structuredClone({ ...state, ...emptied, evidence: emptyEvidence() }),
    payees: state.payees,
  };
  for (const id of copy.connectors.keys()) copy.connectors.set(id, { type: "sandbox", id });
  return copy;
}

/** What the holders of these grants could take in the next `seconds`, found on a copy of the realm. */
export async function attackGrants(
  gateway: Gateway,
  caller: PersonCaller,
  {
    grants,
    seconds,
    maxDecisions = MAX_DECISIONS,
  }: { grants: string[]; seconds: number; maxDecisions?: number },
): Promise<(Attack & { from: number }) | Refusal> {
  const start = await readAs(gateway, caller, OVERSEERS, (state, _person, from) =>
    grants.every((id) => state.grants.has(id)) ? { state: sandboxed(state), from } : noSuchGrant,
  );
  if (isRefusal(start)) return start;
  const { state, from } = start;
  const targets = grants.flatMap((id) => targetsUnder(state, state.grants.get(id)!, from));
  const keys = new Set(targets.flatMap((target) => readsOf(state, target.proposal(1n, 0, from))));
  const memos = await gateway.store.db.memo.findMany({
    where: { realm: gateway.id, key: { in: [...keys] } },
  });
  const history = new Map(memos.map(({ key, value }) => [key, JSON.parse(value) as HistoryValue]));
  const { crypto, policy } = gateway;
  return {
    from,
    ...(await saturate({ state, history, crypto, policy, maxDecisions }, targets, { from, seconds })),
  };
}

/** The best schedule that the adversary found, as people see it. */
export interface Schedule {
  actions: number;
  amounts: string[];
  curves: Curve[];
  /** False if it stopped before it had tried every grant for the whole period. */
  finished: boolean;
}

function grantsIn(state: RealmState, scope: ExposureScope, time: number): string[] {
  if (scope.of === "grant") return [scope.id];
  return [...state.grants.values()]
    .filter(
      (grant) =>
        (scope.of === "realm" ? !grant.parent : grant.agent === scope.id) && !hasEnded(state, grant, time),
    )
    .map(({ id }) => id);
}

const requestSchema = z.object({ scope: exposureScopeSchema, period: z.string().transform(periodNamed) });

export async function attackScope(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<Schedule | Refusal> {
  const request = parseWith(requestSchema, input);
  const grants = await readAs(gateway, caller, OVERSEERS, (state, _person, time) =>
    isRefusal(request) ? request : grantsIn(state, request.scope, time),
  );
  if (isRefusal(grants)) return grants;
  if (isRefusal(request)) return request;
  const [seconds, steps] = [PERIOD_SECONDS[request.period], STEPS[request.period]];
  const attack = await attackGrants(gateway, caller, { grants: grants.slice(0, MAX_GRANTS), seconds });
  if (isRefusal(attack)) return attack;

  const { spends, from } = attack;
  const takenBy = (currency: string, elapsed: number) =>
    formatMoney({
      currency,
      minor: spends.reduce(
        (sum, spend) =>
          spend.currency === currency && spend.time <= from + elapsed * 1000 ? sum + spend.minor : sum,
        0n,
      ),
    });
  const currencies = [...new Set(spends.map(({ currency }) => currency))].sort();
  const moments = Array.from({ length: steps + 1 }, (_unused, step) => (step * seconds) / steps);
  return {
    actions: spends.length,
    amounts: currencies.map((currency) => takenBy(currency, seconds)),
    curves: currencies.map((currency) => ({
      currency,
      points: moments.map((x) => ({ x, y: parseFloat(takenBy(currency, x)) })),
    })),
    finished: attack.finished && grants.length <= MAX_GRANTS,
  };
}
