import { expect, test } from "vitest";
import { addPerson } from "../../demo/set-up";
import { clientOf } from "../../doors/mcp/testing/connect";
import { checkRequesters } from "../../kernel/approvals/on-behalf";
import { checkPlanVoter } from "../../kernel/plans/vote-on-plan";
import { orThrow } from "../../kernel/refusal";
import { openServedRig, pay } from "../../sdk/testing/served";
import { expectVerified } from "../../testing/verified";
import { planOf } from "../plans/testing/plan-rig";
import { businessCaseAt } from "../queue/business-case";
import { waitingBatch } from "../queue/waiting";
import { checkVoter } from "../../kernel/approvals/approval-request";

async function withGus() {
  const rig = await openServedRig();
  await addPerson(
    rig.cast,
    "gus",
    { name: "Gus Müller", email: "gus@bank.example" },
    ["approver"],
    ["approvers"],
  );
  return { ...rig, ...(await rig.enrol()) };
}

test("whoever an intent is for cannot approve it, however the agent names them", async () => {
  const { agent, cast, gateway } = await withGus();
  for (const [n, onBehalfOf] of [
    "gus",
    " GUS",
    "Gus@Bank.example",
    "gus müller",
    "G. M. <gus@bank.example>",
  ].entries()) {
    const { id } = await agent.propose(pay("500.00 EUR", `INV-${n + 1}`), { onBehalfOf });
    expect((await businessCaseAt(gateway, gateway.peek().intents.get(id).index)).onBehalfOf).toBe(onBehalfOf);
    expect((await cast.vote("gus", id)).code).toBe("segregation_of_duties");
    orThrow(await cast.vote("cleo", id));
  }
  const { id } = await agent.propose(pay("500.00 EUR", "INV-9"), { onBehalfOf: "angus@bank.example" });
  orThrow(await cast.vote("gus", id));
  await expect(agent.propose(pay("5.00 EUR"), { onBehalfOf: 7 })).rejects.toMatchObject({
    field: "onBehalfOf",
  });
  await expectVerified(gateway);
  expect(checkRequesters(gateway.peek(), { onBehalfOf: "Gus" }, ["cleo"]).code).toBe("not_as_signed");
});

test("nor can they approve a batch or a plan that is for them", async () => {
  const { agent, gateway } = await withGus();
  const batch = await agent.proposeBatch([pay("5.00 EUR")], { onBehalfOf: "gus" });
  const plan = await agent.runPlan(planOf("", "return 1;"), { approval: true, onBehalfOf: "gus" });
  await expectVerified(gateway);
  const [state, now] = [gateway.peek(), gateway.now()];
  const { approvalRequest } = waitingBatch(state, batch.id, now);
  const bars = (id) => [
    checkVoter(approvalRequest, state.people.get(id))?.code,
    checkPlanVoter(state, state.plans.get(plan.id), state.people.get(id), now)?.code,
  ];
  expect([bars("gus"), bars("cleo")]).toEqual([
    Array(2).fill("segregation_of_duties"),
    [undefined, undefined],
  ]);
});

test("a model may say who asked, unless whoever runs it has said so", async () => {
  const { agent, cast } = await withGus();
  const call = async (client, reference, more) =>
    (
      await client.callTool({
        name: "payments_send",
        arguments: { ...pay("500.00 EUR", reference).params, ...more },
      })
    ).structuredContent;
  const [free, fixed] = [await clientOf(agent), await clientOf(agent, "gus")];
  for (const { id } of [await call(free, "INV-1", { _onBehalfOf: "gus" }), await call(fixed, "INV-2")])
    expect((await cast.vote("gus", id)).code).toBe("segregation_of_duties");
  expect((await call(fixed, "INV-3", { _onBehalfOf: "cleo" })).error.code).toBe("invalid_params");
});
