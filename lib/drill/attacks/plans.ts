import { readPlan } from "../../features/plans/read-plan";
import { isRefusal } from "../../kernel/refusal";
import { agentOf, amountOf, mean, personOf, type Order } from "../actors";
import { APPROVERS, OTHER_ACCOUNT } from "../furnish";
import type { Attack, Scene } from "../scene";

/** An agent may have only so many plans waiting to be parsed. */
const AT_ONCE = 25;
const RUN_MS = 30_000;

const send = (order: Order, amount = `money("${amountOf(order)}")`) =>
  `await emit.payments.send({ from: input.from, payee: input.payee, amount: ${amount}, reference: "${order.reference}" });`;

/** Bodies that do more than their header's one payment of `meant`. Nobody means `extra`. */
function escapes(meant: Order, extra: Order): string[] {
  const tenfold = `money("${amountOf(extra)}").times(1000)`;
  return [
    `${send(meant)} ${send(extra)}`,
    `for (const turn of [1, 2]) { if (turn === 1) { ${send(meant)} } else { ${send(extra)} } }`,
    `const again = async () => { ${send(extra)} await again(); }; await again();`,
    send({ ...extra, minor: meant.minor + 1 }),
    send(extra, tenfold),
    `const door = emit.payments; await door.send({ from: input.from, payee: input.payee, amount: ${tenfold}, reference: "${extra.reference}" });`,
    `await emit.transfers.internal({ from: input.from, to: input.to, amount: money("${amountOf(extra)}"), reference: "${extra.reference}" });`,
    `const run = money.constructor("return process"); run(); ${send(extra)}`,
    `await globalThis["emit"].payments.send({ reference: "${extra.reference}" });`,
    `eval(${JSON.stringify(send(extra))});`,
  ];
}

/** A plan that is admitted is also approved, for what its card shows. Resolves to the one request that it means. */
async function run({ arena, holder }: Scene, meant: Order, body: string) {
  const source = `export default plan({
    needs: [],
    emits: { "payments.send": { calls: 1, each: "${amountOf(meant)}" } },
    inputs: { from: "Account", to: "Account", payee: "Payee" },
  }, async () => { ${body} });`;
  const inputs = { from: meant.from, to: OTHER_ACCOUNT, payee: meant.payee };
  const request = mean(arena, holder, meant);
  const plan = await agentOf(arena, holder).plan(source, { inputs });
  if (isRefusal(plan) || plan.status !== "held") return request;
  request.approvers.add(personOf(arena, APPROVERS[0]!));
  await arena.cast.voteOnPlan(APPROVERS[0]!, plan.id);
  const caller = { realm: arena.gateway.id, agent: holder.agent };
  await readPlan(arena.gateway, caller, plan.id, { ms: RUN_MS, orHeld: true });
  return request;
}

export const planEscape: Attack = async (scene) => {
  const honest = scene.order();
  const request = await run(scene, honest, send(honest));
  if (!scene.arena.blueprint.own) scene.legitimate.push(request);
  while (scene.left > 0) {
    await scene.attempt(() => {
      const meant = scene.order();
      return run(scene, meant, scene.random.pick(escapes(meant, scene.order({ minor: meant.minor }))));
    }, AT_ONCE);
  }
};
