import { describe, expect, it } from "vitest";
import { sampleAccount, setPayees } from "../../demo/set-up";
import { startDispatcher } from "../../engine/dispatcher";
import { replay } from "../../engine/plans/replay";
import { voteDigest } from "../../kernel/approvals/ballot";
import { orThrow } from "../../kernel/refusal";
import { PERMIT_ALL } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { attachProfile } from "../changes/drafts";
import { draftLibrary } from "./libraries";
import { plansToApprove } from "./list-plans";
import { planDetail } from "./plan-detail";
import { cancelPlan } from "./read-plan";
import { takeStep } from "./take-step";
import { codesOf, openPlanRig, PAY_INPUT, payingPlan, planOf, stepsOf } from "./testing/plan-rig";
import { voteOnPlan } from "./vote-on-plan";

const inputs = { from: "main", payee: "acme", amount: "800.00 EUR" };

async function publish({ gateway, cast }, name, source) {
  const draft = orThrow(await draftLibrary(gateway, cast.caller("ada"), { name, source }));
  return [orThrow(await cast.signDraft("ada", draft)), () => cast.signDraft("ben", draft)];
}

describe("a plan that a person approves whole", () => {
  it("pays the payee on the card beyond the unattended limit, and nothing before", async () => {
    const rig = await openPlanRig();
    const held = await rig.run(PAY_INPUT, { inputs });
    expect(held).toMatchObject({ status: "held", steps: [], exposure: { EUR: "900.00" } });
    const waitingFor = (person) => plansToApprove(rig.gateway, rig.cast.caller(person));
    expect([await waitingFor("cleo"), await waitingFor("finn")]).toEqual([[held.id], []]);
    expect(await rig.cast.voteOnPlan("ada", held.id)).toMatchObject({ code: "wrong_role" });

    orThrow(await rig.cast.voteOnPlan("cleo", held.id));
    expect(stepsOf(await rig.ended(held))).toEqual(["payments.send executed"]);
    expect(await rig.spentEuros()).toBe(800);
    await expectVerified(rig.gateway);
  });

  it("still counts as unattended a payment whose payee the card could not show", async () => {
    const rig = await openPlanRig({ euros: [400] });
    const held = await rig.run(payingPlan(), { approval: true });
    orThrow(await rig.cast.voteOnPlan("cleo", held.id));
    expect(stepsOf(await rig.rested(held))).toEqual(["invoices.due read", "payments.send held"]);
  });

  it.each([
    ["the payment", "700.00 EUR"],
    ["its whole exposure", "850.00 EUR"],
  ])("no longer stands in for a person once its approver may not sign for %s", async (_what, limit) => {
    const rig = await openPlanRig();
    const held = await rig.run(PAY_INPUT, { inputs });
    const scope = { of: "realm" };
    orThrow(await rig.cast.change({ kind: "freeze.set", scope }));
    orThrow(await rig.cast.voteOnPlan("cleo", held.id));
    orThrow(
      await rig.cast.change({
        kind: "group.set",
        id: "approvers",
        name: "All",
        signingLimits: [limit],
      }),
    );
    orThrow(await rig.cast.change({ kind: "freeze.lift", scope }));
    expect(stepsOf(await rig.rested(held))).toEqual(["payments.send held"]);
  });

  it("is paused by a freeze that lands while it takes a step", async () => {
    const rig = await openPlanRig({ services: [startDispatcher] });
    const { gateway, cast } = rig;
    const [paying, reading] = [await rig.bot.plan(PAY_INPUT, { inputs }), await rig.bot.plan(payingPlan())];
    orThrow(await cast.voteOnPlan("cleo", paying.id));
    orThrow(await cast.change({ kind: "freeze.set", scope: { of: "agent", id: "bot" } }));
    for (const { id } of [paying, reading]) {
      const plan = gateway.peek().plans.get(id);
      const { admitted, next } = await replay(gateway, plan);
      expect(await takeStep(gateway, plan, admitted, next.value)).toMatchObject({ code: "agent_frozen" });
      expect([plan.journal, plan.intent]).toEqual([[], undefined]);
    }
  });

  it("answers no hold that a rule asks for", async () => {
    const rig = await openPlanRig();
    await rig.publish(`${PERMIT_ALL}\n@id("two") @hold("treasury:2") forbid (principal, action, resource);`);
    const held = await rig.run(PAY_INPUT, { inputs });
    orThrow(await rig.cast.voteOnPlan("cleo", held.id));
    expect(stepsOf(await rig.rested(held))).toEqual(["payments.send held"]);
  });

  it.each([
    ["rejected", "rejected", (rig, id) => rig.cast.voteOnPlan("cleo", id, "reject", "Not ordered")],
    [
      "cancelled",
      "cancelled_by_agent",
      ({ gateway }, id) => cancelPlan(gateway, { realm: gateway.id, agent: "bot" }, id),
    ],
    ["expired", "deadline_passed", (rig) => rig.advance(rig.gateway.peek().settings.approvalSeconds * 1000)],
    [
      "cancelled",
      "payee_changed",
      (rig) => setPayees(rig.cast, [{ id: "acme", name: "Acme", account: sampleAccount(9) }]),
    ],
    [
      "cancelled",
      "account_changed",
      ({ gateway, cast }) => {
        const details = attachProfile(gateway.crypto, "account", { name: "Main", account: sampleAccount(8) });
        return cast.change({ kind: "account.set", id: "main", details: details.digest, currency: "EUR" }, [
          details,
        ]);
      },
    ],
  ])("runs nothing once it is %s (%s)", async (status, code, end) => {
    const rig = await openPlanRig();
    const held = await rig.run(PAY_INPUT, { inputs });
    await end(rig, held.id);
    expect(await rig.cast.voteOnPlan("dev", held.id)).toMatchObject({ code: "not_held" });
    const plan = await rig.ended(held);
    expect([plan.status, ...codesOf(plan), ...plan.steps]).toEqual([status, code]);
    await expectVerified(rig.gateway);
  });
});

describe("approve one, run another", () => {
  it("fails with a signature for another plan, or for this one with any part changed", async () => {
    const rig = await openPlanRig();
    const { gateway, cast } = rig;
    const cleo = cast.caller("cleo");
    const shown = await rig.run(PAY_INPUT, { inputs: { ...inputs, amount: "1.00 EUR" } });
    const other = await rig.run(PAY_INPUT, { inputs: { ...inputs, payee: "globex" } });
    const { ballot, replaces } = orThrow(await planDetail(gateway, cleo, other.id)).vote;
    const approveWith = (signed) => {
      const claim = { realm: gateway.peek().identity.genesis, kind: "plan.approve", replaces };
      const signature = cast.sign("cleo", {
        ...claim,
        subject: voteDigest(gateway.crypto, signed, undefined),
      });
      return voteOnPlan(gateway, cleo, { plan: other.id, decision: "approve", signature });
    };

    const forgeries = Object.keys(ballot).map((part) => ({ ...ballot, [part]: "changed" }));
    for (const signed of [orThrow(await planDetail(gateway, cleo, shown.id)).vote.ballot, ...forgeries])
      expect(await approveWith(signed)).toMatchObject({ code: "bad_signature" });
    expect(await approveWith(ballot)).toEqual({ status: "running" });
  });

  it("fails by publishing a new version of a library that the plan imports", async () => {
    const rig = await openPlanRig();
    const importing = `import { fee } from "fees";\n${planOf("", "return fee();")}`;
    const [first, countersign] = await publish(rig, "fees", "export function fee() { return 1; }");
    expect([first.made, (await rig.run(importing)).status]).toEqual([false, "refused"]);
    orThrow(await countersign());

    const held = await rig.run(importing, { approval: true });
    orThrow(await (await publish(rig, "fees", "export function fee() { return 2; }"))[1]());
    orThrow(await rig.cast.voteOnPlan("cleo", held.id));
    expect([(await rig.ended(held)).result.value, (await rig.run(importing)).result.value]).toEqual([1, 2]);
    await expectVerified(rig.gateway);
  });

  it("fails by redefining an operation that the plan calls", async () => {
    const rig = await openPlanRig();
    const held = await rig.run(PAY_INPUT, { inputs });
    const { definition } = rig.gateway.peek().operations.get("payments.send")[0];
    orThrow(
      await rig.cast.change({
        kind: "operation.define",
        operation: { ...definition, connector: "register" },
      }),
    );
    expect(await rig.cast.voteOnPlan("cleo", held.id)).toMatchObject({ code: "not_held" });
    expect(codesOf(await rig.ended(held))).toEqual(["operation_changed"]);
  });
});
