import { deserialize, serialize } from "node:v8";
import { describe, expect, it } from "vitest";
import { readHead } from "../adapters/store/entries";
import { sampleAccount } from "../demo/set-up";
import { catchUp } from "../engine/catch-up";
import { headOf } from "../engine/checkpoints";
import { startDispatcher } from "../engine/dispatcher";
import { replay } from "../engine/plans/replay";
import { authenticateAgent } from "../features/intents/agent-request";
import { takeStep } from "../features/plans/take-step";
import { openPlanRig, PAY, payingPlan, planOf, READS } from "../features/plans/testing/plan-rig";
import { HIJACKED } from "../formats/plans/examples";
import { lowerPlan } from "../formats/plans/lower/file";
import { attach, contentsOf } from "../kernel/crypto/attachment";
import { canonical } from "../kernel/crypto/canonical";
import { PLAN_TYPE, planRequestSchema, sealPlan } from "../kernel/plans/request";
import { emptyRealmLog } from "../kernel/realm-log";
import { orThrow } from "../kernel/refusal";
import { appendLeaf } from "../kernel/tlog/frontier";
import { leafHash } from "../kernel/tlog/merkle";
import { RULES_VERSION } from "../kernel/versions/version";
import { bundleOf, expectVerified, verifyText } from "../testing/verified";
import { trustOf } from "./trust";
import { verifyBundle } from "./verify";

const SALT = "c2FsdHNhbHRzYWx0c2FsdA";

/** An operator who holds the log key, and writes a plan's entries by hand. No runner competes with them. */
async function dishonestOperator(options) {
  const rig = await openPlanRig({ services: [startDispatcher], ...options });
  const { gateway, bot } = rig;
  let id;

  /** What the log would hold if `signed` had lowered to `logged`. */
  async function submission(signed, logged = signed, claims = {}) {
    const compact = bot.sign(PLAN_TYPE, { jti: "one", grant: bot.grant, source: signed, ...claims });
    const { signer, claims: all } = authenticateAgent([gateway], compact, PLAN_TYPE);
    const request = { signer, request: planRequestSchema.parse(all), compact, salt: SALT };
    const sealed = sealPlan(await gateway.sealer(), gateway.peek(), request, lowerPlan(logged));
    id = sealed.submission.id;
    return {
      command: sealed.submission,
      objects: sealed.objects,
      attachments: contentsOf(sealed.attachment),
    };
  }

  const open = () => gateway.peek().plans.get(id);

  /** Takes the plan's next step as the runner would, with `change` made to it. */
  async function step(change = (next) => next) {
    const { admitted, next } = await replay(gateway, open());
    const progress = await takeStep(gateway, open(), admitted, change(next.value));
    return progress === "proposed" ? rig.settled(open().intent) : progress;
  }

  async function answer(value) {
    const { next } = await replay(gateway, open());
    const attachment = attach(gateway.crypto, SALT, JSON.stringify(value));
    const command = {
      kind: "plan.answer",
      plan: id,
      step: next.value.index,
      site: next.value.site,
      value: attachment.digest,
    };
    orThrow(await gateway.submit({ command, attachments: contentsOf(attachment) }));
  }

  const findingsIn = async (text) =>
    (await verifyText(gateway, text)).findings.map(({ code, index }) => ({ code, index }));

  return {
    ...rig,
    submission,
    open,
    step,
    answer,
    start: async (source) => orThrow(await gateway.submit(await submission(source))),
    findings: async () => findingsIn(await bundleOf(gateway)),
    /** Signs an entry into the log that `decide` never saw. */
    async findingsWith({ command, objects, attachments }, entry) {
      const { db } = gateway.store;
      const realmLog = emptyRealmLog();
      await catchUp(gateway, db, gateway.id, realmLog, await readHead(db, gateway.id));
      const leaf = canonical({
        ...entry,
        command,
        index: realmLog.state.size++,
        prev: realmLog.prev,
        v: RULES_VERSION,
        time: gateway.now(),
      });
      appendLeaf(gateway.crypto, realmLog.frontier, leafHash(gateway.crypto, leaf));
      return findingsIn(
        `${await bundleOf(gateway, headOf(gateway, realmLog))}${JSON.stringify({ entry: leaf, objects, attachments })}\n`,
      );
    },
  };
}

const only = (code) => [{ code, index: expect.any(Number) }];
const changing = (args) => (next) => ({ ...next, args: { ...next.args, ...args } });

describe("a forged admission", () => {
  it("is found when the plan does not fit its grant", async () => {
    const operator = await dishonestOperator();
    const outcome = { status: "running", exposure: { EUR: "5000.00" }, proof: "0".repeat(64) };
    const forged = await operator.submission(HIJACKED);
    expect(await operator.findingsWith(forged, { type: "plan.admitted", outcome })).toEqual(
      only("wrong_decision"),
    );

    const honest = orThrow(await operator.gateway.preview(forged));
    expect([honest.type, await operator.findingsWith(forged, honest)]).toEqual(["plan.refused", []]);
  });

  it("is found when it understates the exposure", async () => {
    const operator = await dishonestOperator();
    const submission = await operator.submission(payingPlan());
    const { type, outcome } = orThrow(await operator.gateway.preview(submission));
    const understated = { type, outcome: { ...outcome, exposure: { EUR: "1.00" } } };
    expect(await operator.findingsWith(submission, understated)).toEqual(only("wrong_decision"));
  });

  const counting = planOf('inputs: { count: "Int" }', "return input.count;");
  it.each([
    ["another plan than the agent signed", payingPlan({ calls: 1 }), payingPlan({ calls: 3 }), {}],
    ["a refusal of source that is sound", payingPlan(), "while (true) {}", {}],
    ["other inputs", counting, counting, { inputs: { count: 2 } }],
    ["no approval where the agent asked for one", counting, counting, { approval: undefined }],
  ])("is found when the log holds %s", async (_name, signed, logged, change) => {
    const operator = await dishonestOperator();
    const submission = await operator.submission(signed, logged, { inputs: { count: 1 }, approval: true });
    const { entry } = orThrow(
      await operator.gateway.submit({ ...submission, command: { ...submission.command, ...change } }),
    );
    expect(await operator.findings()).toEqual([{ code: "not_as_signed", index: entry.index }]);
  });
});

describe("a forged run", () => {
  it.each([{ amount: "9.00 EUR" }, { payee: "globex" }, { reference: "Something else" }])(
    "is found when a payment inside the bound has %o",
    async (args) => {
      const operator = await dishonestOperator();
      await operator.start(payingPlan());
      await operator.step();
      expect(await operator.step(changing(args))).toMatchObject({ status: "executed" });
      expect(await operator.findings()).toEqual(only("not_as_planned"));
    },
  );

  it("is refused by the gateway, and found by the verifier, when it passes the bound", async () => {
    const operator = await dishonestOperator();
    const { gateway } = operator;
    await operator.start(payingPlan({ each: 10 }));
    await operator.step();
    let forged;
    const { admitted, next } = await replay(gateway, operator.open());
    const recording = { ...gateway, submit: async (submission) => void (forged = submission) };
    const step = changing({ amount: "10.01 EUR" })(next.value);
    await takeStep(recording, operator.open(), admitted, step);

    expect(await gateway.submit(forged)).toMatchObject({ code: "outside_plan" });
    const entry = { type: "intent.decided", intent: forged.command.id, outcome: { status: "authorized" } };
    expect(await operator.findingsWith(forged, entry)).toEqual(only("outside_plan"));
  });

  it("is found when it takes a branch that the plan did not", async () => {
    const operator = await dishonestOperator();
    await operator.start(payingPlan());
    await operator.answer([]);
    const { site } = operator.open().proof.crossings[1];
    const args = { from: "main", payee: "acme", amount: "1.00 EUR", reference: "Extra" };
    await operator.step(() => ({ index: 1, kind: "emit", site, operation: "payments.send", args }));
    expect(await operator.findings()).toEqual(only("not_as_planned"));
  });

  const confirming = planOf(
    'needs: ["review.confirm"]',
    `return await review.confirm({ iban: "${sampleAccount(2).iban}", reason: "New" });`,
  );
  it.each([
    ["goes on after a rejected payment", payingPlan(), 2, null],
    ["is given a payee that a person declined", confirming, 1, "acme"],
    ["is given a payee that nobody was asked about", confirming, 0, "acme"],
  ])("is found when the plan %s", async (_name, source, steps, value) => {
    const operator = await dishonestOperator({ euros: [400], keys: [...READS, "review.confirm"] });
    await operator.start(source);
    for (let taken = 0; taken < steps; taken++) await operator.step();
    if (steps > 0) orThrow(await operator.cast.vote("cleo", operator.open().intent, "reject", "No"));
    await expectVerified(operator.gateway);
    await operator.answer(value);
    expect(await operator.findings()).toEqual(only("not_as_planned"));
  });

  it.each([
    ["was paid", 2],
    ["was never proposed", 1],
  ])("is found when the plan is told of a failure, and the payment %s", async (_name, steps) => {
    const operator = await dishonestOperator();
    await operator.start(payingPlan({ body: `await attempt(${PAY.slice(0, -1)});` }));
    for (let taken = 0; taken < steps; taken++) await operator.step();
    const { submission, proof } = operator.open();
    const command = {
      kind: "plan.answer",
      plan: submission.id,
      step: 1,
      site: proof.crossings[1].site,
      failed: "failed",
    };
    orThrow(await operator.gateway.submit({ command }));
    expect(await operator.findings()).toEqual(only("not_as_planned"));
  });

  it("cannot carry on from a rejected payment once its grant has been revoked", async () => {
    const operator = await dishonestOperator({ euros: [400, 10] });
    const { cast, bot } = operator;
    await operator.start(payingPlan({ body: `await attempt(${PAY.slice(0, -1)});` }));
    await operator.step();
    orThrow(await cast.vote("cleo", (await operator.step()).id, "reject", "No"));
    orThrow(await cast.change({ kind: "grant.revoke", grant: bot.grant }));
    expect(await operator.step()).toEqual({ failed: "grant_revoked" });
    expect((await replay(operator.gateway, operator.open())).next.value).toMatchObject({ status: "failed" });
  });

  it("is refused by the gateway, and found by the verifier, when it is given another date", async () => {
    const operator = await dishonestOperator();
    const submission = await operator.submission(planOf("", "return today();"));
    const on = (today) => ({ ...submission, command: { ...submission.command, today } });
    const dayIn = (days) => new Date(operator.clock.now + days * 86_400_000).toISOString().slice(0, 10);
    const { type, outcome } = orThrow(await operator.gateway.preview(on(dayIn(0))));
    for (const today of [undefined, dayIn(-2), dayIn(2)])
      expect(await operator.gateway.submit(on(today))).toMatchObject({ code: "wrong_day" });
    expect(await operator.findingsWith(on(dayIn(2)), { type, outcome })).toEqual(only("wrong_day"));
  });

  it("is found when the agent is told another result", async () => {
    const operator = await dishonestOperator();
    const { gateway } = operator;
    const { entry } = await operator.start(planOf("", "return 1;"));
    const { value } = (await replay(gateway, operator.open())).next;
    const outcome = attach(gateway.crypto, SALT, JSON.stringify({ ...value, value: 2 }));
    const command = {
      kind: "plan.end",
      plan: entry.command.id,
      steps: 0,
      status: "completed",
      outcome: outcome.digest,
    };
    orThrow(await gateway.submit({ command, attachments: contentsOf(outcome) }));
    expect(await operator.findings()).toEqual(only("not_as_planned"));
  });

  it("is found by a verification that resumes in the middle of it", async () => {
    const operator = await dishonestOperator();
    const { gateway } = operator;
    const { crypto, policy } = gateway;
    await operator.start(payingPlan());
    await operator.step();
    const verifier = { crypto, policy, trust: { ...trustOf(crypto, gateway.peek()), quorum: 0 } };
    const saved = serialize((await verifyBundle(verifier, [Buffer.from(await bundleOf(gateway))])).audit);
    const from = gateway.peek().size;
    const resumed = async () =>
      (
        await verifyText(gateway, await bundleOf(gateway, undefined, { from }), {
          resume: deserialize(saved),
        })
      ).findings;

    await operator.step();
    await operator.step();
    expect(await resumed()).toEqual([]);
    await operator.step(changing({ amount: "1.00 EUR" }));
    expect(await resumed()).toMatchObject(only("not_as_planned"));
  });
});
