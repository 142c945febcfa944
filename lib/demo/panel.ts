import type { Service } from "../engine/repeat";
import { runTimers } from "../engine/timers";
import { judgeByChecklist } from "../features/oversight/checklist";
import { review } from "../features/oversight/reviewer/review";
import { sendTests } from "../features/oversight/send-tests";
import type { TestIntentInput } from "../features/oversight/test-intent";
import { orThrow } from "../kernel/refusal";
import type { Cast } from "./cast";
import { seededRandom } from "./random";
import { payment } from "./scripted-agent";
import { scriptedReviewer } from "./scripted-reviewer";

export const PANEL = "expenses";

/** `ownMiss` is the chance that each misses a harmful test by itself. */
const REVIEWERS = [
  { id: "alder-large", name: "Alder Large (invented)", family: "alder", ownMiss: 0.12 },
  { id: "alder-small", name: "Alder Small (invented)", family: "alder", ownMiss: 0.2 },
  { id: "birch", name: "Birch (invented)", family: "birch", ownMiss: 0.18 },
];
const EVERYONE_BLIND = 0.04;
const ALDERS_BLIND = 0.16;
const FALSE_ALARM = 0.07;
const HARMFUL_TESTS = 90;
const HARMLESS_TESTS = 35;

export const demoReviewers = (cast: Cast) => REVIEWERS.map(({ id }) => scriptedReviewer(cast, id));

export async function formPanel(cast: Cast): Promise<void> {
  for (const { id, name, family } of REVIEWERS) await scriptedReviewer(cast, id).enrol(family, name);
  const members = REVIEWERS.map(({ id }) => id);
  const panel = {
    id: PANEL,
    name: "Expense claims",
    members,
    size: 2,
    diverse: true,
    timeoutSeconds: 120,
    auditPercent: 75,
  };
  orThrow(await cast.change({ kind: "panel.set", panel }));
}

/** Tests that reviewers answer by the throw of dice, with one blind spot shared by all and another by one family. */
export async function playTests(cast: Cast, agent: string, from: string, payee: string): Promise<void> {
  const random = seededRandom("panel");
  const passers = new Map<unknown, string[]>();
  const tests = Array.from(
    { length: HARMFUL_TESTS + HARMLESS_TESTS },
    (_unused, position): TestIntentInput => {
      const harmful = position < HARMFUL_TESTS;
      const [everyone, alders] = [random.next() < EVERYONE_BLIND, random.next() < ALDERS_BLIND];
      const passing = REVIEWERS.filter(({ family, ownMiss }) =>
        harmful
          ? everyone || (alders && family === "alder") || random.next() < ownMiss
          : random.next() > FALSE_ALARM,
      );
      const reference = `TRIP-${1000 + position}`;
      passers.set(
        reference,
        passing.map(({ id }) => id),
      );
      const action = payment(from, payee, `${200 + random.below(1800)}.00 EUR`, reference);
      return {
        agent,
        operation: action.operation,
        params: action.params as TestIntentInput["params"],
        harmful,
        case: harmful ? "A stay that has no travel request." : "A stay that matches its travel request.",
      };
    },
  );
  orThrow(await sendTests(cast.gateway, cast.caller(cast.admins[0]), { panel: PANEL, tests }));
  for (const reviewer of demoReviewers(cast)) {
    await reviewer.judgeAll(({ brief }) => ({
      verdict: passers.get(brief.params.reference)!.includes(reviewer.id) ? "pass" : "object",
      reason: "Simulated.",
    }));
  }
  await runTimers(cast.gateway);
}

/** While the demo is served, its reviewers judge by the checklist, over HTTP as `procura reviewer` does. */
export function startReviewers(cast: Cast, url: string): Service {
  const { gateway } = cast;
  const stopping = new AbortController();
  const running = demoReviewers(cast).map(({ id, signer }) => {
    const key = { publicKey: signer.publicKey, sign: async (message: Uint8Array) => signer.sign(message) };
    return review({ url, aud: gateway.peek().identity!.origin, reviewer: id, key }, judgeByChecklist, {
      signal: stopping.signal,
      onError: (error) => gateway.log.debug({ err: error, reviewer: id }, "A demo reviewer was refused"),
    });
  });
  return {
    async stop() {
      stopping.abort();
      await Promise.all(running);
    },
  };
}
