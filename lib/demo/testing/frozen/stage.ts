import { generateJwk, softwareSigner } from "../../../adapters/keys/software-key";
import { MAIN_REALM } from "../../../engine/data-folder";
import { untilSent } from "../../../engine/dispatch/until-sent";
import { startDispatcher } from "../../../engine/dispatcher";
import { runTimers } from "../../../engine/timers";
import { witnessRound } from "../../../features/evidence/witnessing";
import { readPlan } from "../../../features/plans/read-plan";
import { startRunner } from "../../../features/plans/start-runner";
import { runReleases } from "../../../features/queue/recheck";
import { openGateway } from "../../../features/realm/open-gateway";
import { startUpgrade } from "../../../features/realm/upgrade";
import { DAY_MS } from "../../../kernel/calendar/day";
import { currentOperation } from "../../../kernel/lookup";
import { orThrow } from "../../../kernel/refusal";
import { castOf } from "../../cast";
import { payment, scriptedAgent } from "../../scripted-agent";

export const MODEL = { family: "acme", version: "1" };

/** Neither of these reaches outside the process. With no environment, plans ask no model. */
const SERVICES = [startUpgrade, startDispatcher, (gateway) => startRunner(gateway, {})];

/**
 * The frozen realm, running on a clock that moves only by `advance`. `saved` is plain data that outlives
 * the gateway: `time`, the private `keys` by name, and the `grants` by agent.
 */
export async function openStage(dependencies, saved) {
  const clock = { wall: () => saved.time, elapsed: () => saved.time };
  const gateway = await openGateway(
    { ...dependencies, clock, denialsPerHour: Infinity },
    MAIN_REALM,
    SERVICES,
  );
  const signerOf = (name) => softwareSigner((saved.keys[name] ??= generateJwk()));
  const cast = castOf(gateway, ["ada", "ben"], signerOf);

  const settled = () => untilSent(gateway);

  function agent(id) {
    const identity = { agent: id, grant: saved.grants[id], signer: signerOf(`agent ${id}`), model: MODEL };
    const scripted = scriptedAgent(gateway, identity);
    const caller = { realm: gateway.id, agent: id };
    const act = async (action, claims) => orThrow(await scripted.propose(action, claims));
    return {
      ...scripted,
      caller,
      act,
      pay: (payee, amount, reference, claims) => act(payment("main", payee, amount, reference), claims),
      /** The plan once it has ended or waits for a person. */
      rested: async (plan) => orThrow(await readPlan(gateway, caller, plan, { ms: 30_000, orHeld: true })),
    };
  }

  return {
    gateway,
    cast,
    saved,
    agent,
    settled,
    pointAt(connector, name) {
      const operation = { ...currentOperation(gateway.peek(), name).definition, connector };
      return cast.change({ kind: "operation.define", operation }).then(orThrow);
    },
    change: async (change, signers) => orThrow(await cast.change(change, [], signers)),
    /** The day in UTC. */
    dayIn: (days) => new Date(saved.time + days * DAY_MS).toISOString().slice(0, 10),
    async approve(intent, ...people) {
      for (const person of people) orThrow(await cast.vote(person, intent));
      await settled();
    },
    async advance(ms) {
      // A spend that is witnessed only after the clock has moved would leave the verdict incomplete.
      await settled();
      await witnessRound(gateway);
      saved.time += ms;
      await runTimers(gateway);
      await runReleases(gateway);
      await settled();
    },
  };
}

export function datedPayment(payee, amount, reference, executeOn) {
  const action = payment("main", payee, amount, reference);
  return { ...action, params: { ...action.params, executeOn } };
}

/** A script that goes another way than it says would freeze something other than what it claims. */
export async function requireStatus({ gateway }, id, wanted) {
  const { status, reasons } = await gateway.store.db.intent.findUniqueOrThrow({ where: { id } });
  if (status !== wanted) throw new Error(`Intent ${id} is ${status} and should be ${wanted}: ${reasons}`);
}
