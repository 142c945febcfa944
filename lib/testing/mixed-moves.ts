import { proposeBatchAs, voteOnBatchAs } from "../demo/batches";
import { payment } from "../demo/scripted-agent";
import { issueGrant, sampleAccount, setPayees } from "../demo/set-up";
import { orderErasure } from "../demo/testing/erase";
import { resumeAwaiting } from "../features/bank/awaited-payees";
import { listRecords } from "../features/bank/list-records";
import { credit, statusReport, STRANGER } from "../features/bank/testing/bank-rig";
import { readCosigned } from "../features/evidence/cosigned";
import { sweepErasures } from "../features/evidence/erasure/sweep";
import { draftRotation } from "../features/evidence/signing-keys";
import { witnessRound } from "../features/evidence/witnessing";
import { cancelIntent } from "../features/intents/cancel-intent";
import { PAY_INPUT, planOf } from "../features/plans/testing/plan-rig";
import { runRechecks } from "../features/queue/recheck";
import { isRefusal, orThrow } from "../kernel/refusal";
import { DAY_MS, PERMIT_ALL } from "./rig";

const APPROVERS = ["cleo", "dev", "eva"];

const above = (id, obligation, cents) =>
  `${PERMIT_ALL} @id("${id}") ${obligation} forbid (principal, action == Action::"payments.send", resource)
  when { context.amount > ${cents} };`;
const POLICIES = [
  PERMIT_ALL,
  above("two", '@hold("treasury:2")', 50_000),
  above("in-turn", '@hold("approvers:1 > treasury:1")', 50_000),
  above("panel", '@review("panel")', 5000),
  above("never", "", 50_000),
];

/**
 * Everything that agents, people, the bank and time can do to a realm, each with its weight. `world` is what
 * the bank and its checks will say. A move may be refused; it is the realm that must stay sound.
 */
export function mixedMoves(rig, world, { pick, below }) {
  const { gateway, cast, clock, reviewers } = rig;
  const state = () => gateway.peek();
  const withOne = (items, use) => (items.length > 0 ? use(pick(items)) : undefined);
  const open = (...statuses) =>
    [...state().intents].flatMap(([id, { status }]) => (statuses.includes(status) ? id : []));
  const amount = () => `${pick([20, 60, 90, 90, 300, 700])}.00 EUR`;
  const payee = () => pick(["acme", "acme", "globex", "initech"]);
  const decision = () => pick([...Array(8).fill("approve"), "reject", "return"]);
  const caller = { realm: gateway.id, agent: "bot" };
  let bot = rig.bot;

  function line() {
    const action = payment("main", payee(), amount(), `INV-${below(150)}`);
    const executeOn = new Date(clock.now + below(3) * DAY_MS).toISOString().slice(0, 10);
    return below(3) === 0 ? { ...action, params: { ...action.params, executeOn } } : action;
  }

  async function onRecord(operation, kind) {
    const { items = [] } = await listRecords(gateway, caller, { state: kind, limit: 20 });
    return withOne(items, ({ id: original }) =>
      bot.propose({ operation, params: { original, amount: "60.00 EUR", reference: `R-${below(150)}` } }),
    );
  }

  async function rotate(use) {
    const [old] = state().logKeys;
    const draft = orThrow(await draftRotation(gateway, cast.caller("ada"), { use }));
    for (const admin of cast.admins) orThrow(await cast.signDraft(admin, draft));
    if (use === "log") orThrow(await cast.change({ kind: "key.retire", key: old }));
  }

  async function regrant() {
    const terms = { ...rig.granted, label: `Grant ${state().size}` };
    bot = rig.drive({ ...bot, grant: await issueGrant(cast, "bot", terms) });
  }

  const freeze = () =>
    cast.change({ kind: "freeze.set", scope: pick([{ of: "realm" }, { of: "agent", id: "bot" }]) });

  return {
    pay: [22, () => bot.propose(line())],
    batch: [6, () => proposeBatchAs(gateway, bot, Array.from({ length: 1 + below(4) }, line))],
    refund: [3, () => onRecord("payments.refund", "received")],
    repair: [3, () => onRecord("payments.repair", "failed")],
    plan: [2, () => bot.plan(PAY_INPUT, { inputs: { from: "main", payee: "acme", amount: amount() } })],
    idlePlan: [1, () => bot.plan(planOf("", "return 1;"))],
    proposePayee: [
      1,
      () =>
        bot.propose({
          operation: "payees.propose",
          params: { id: "initech", name: "Initech", iban: sampleAccount(50).iban },
        }),
    ],
    cancel: [
      2,
      () => withOne(open("held", "scheduled", "in_review"), (id) => cancelIntent(gateway, caller, id)),
    ],
    vote: [24, () => withOne(open("held"), (id) => cast.vote(pick(APPROVERS), id, decision(), "Because"))],
    voteOnBatch: [
      12,
      () =>
        withOne([...state().batches.keys()], (id) =>
          voteOnBatchAs(cast, pick(APPROVERS), id, {
            decision: decision(),
            reason: "Because",
            struck: below(3) === 0 ? [1 + below(2)] : [],
          }),
        ),
    ],
    voteOnPlan: [3, () => withOne([...state().plans.keys()], (id) => cast.voteOnPlan(pick(APPROVERS), id))],
    review: [
      6,
      () => pick(reviewers).judgeAll(() => ({ verdict: pick(["pass", "pass", "object"]), reason: "So" })),
    ],
    wait: [
      10,
      async () => {
        await witnessRound(gateway);
        await rig.advance(pick([1000, 61_000, 6 * 3_600_000, 20 * 3_600_000]));
        Object.assign(world, { status: "executed", screening: "clear" });
        await runRechecks(gateway);
        await resumeAwaiting(gateway);
      },
    ],
    income: [2, () => rig.deliver(rig.statement([credit("100.00 EUR", { counterparty: STRANGER })]))],
    bounce: [
      2,
      () =>
        withOne(world.paid, ({ id }) => rig.deliver(statusReport({ transactions: [[id, "RJCT", "AC04"]] }))),
    ],
    bankFalters: [1, () => void (world.status = pick(["failed", "unknown"]))],
    checksFalter: [1, () => void (world.screening = pick(["hit", undefined]))],
    resolve: [
      1,
      () =>
        withOne(open("unknown"), (intent) =>
          cast.change({ kind: "outcome.resolve", intent, status: "failed", evidence: "Case 1" }),
        ),
    ],
    publish: [3, () => rig.publish(pick(POLICIES))],
    freeze: [1, freeze],
    thaw: [10, () => rig.thaw()],
    suspend: [1, () => cast.change({ kind: "person.suspend", id: pick(APPROVERS) })],
    reinstate: [
      3,
      () =>
        withOne(
          APPROVERS.filter((id) => state().people.get(id).suspended),
          (id) => cast.change({ kind: "person.reinstate", id }),
        ),
    ],
    cover: [
      1,
      () =>
        cast.change({
          kind: "cover.set",
          absent: "dev",
          deputy: "eva",
          from: clock.now,
          until: clock.now + DAY_MS,
        }),
    ],
    limitGroup: [
      1,
      () =>
        cast.change({
          kind: "group.set",
          id: "approvers",
          name: "All",
          signingLimits: pick(["any", ["800.00 EUR"]]),
        }),
    ],
    changePayee: [
      2,
      () =>
        setPayees(cast, [
          {
            id: pick(["globex", "initech"]),
            name: "Somebody Example",
            account: sampleAccount(50 + below(2)),
          },
        ]),
    ],
    erasePayee: [
      1,
      async () => {
        await setPayees(cast, [{ id: "globex", name: "Globex", account: sampleAccount(3), blocked: true }]);
        const ordered = await orderErasure(cast, { of: "payee", id: "globex" }, { shared: below(2) === 0 });
        if (!isRefusal(ordered)) await sweepErasures(gateway);
        return ordered;
      },
    ],
    rotate: [1, () => rotate(pick(["log", "token"]))],
    replaceGrant: [
      0.5,
      async () => {
        orThrow(await cast.change({ kind: "grant.revoke", grant: bot.grant }));
        await regrant();
      },
    ],
    succeed: [
      0.5,
      async () => {
        await witnessRound(gateway);
        const { checkpoint } = await readCosigned(gateway);
        orThrow(
          await cast.change({ kind: "log.succeed", origin: `procura.example/${state().size}`, checkpoint }),
        );
        await regrant();
      },
    ],
  };
}
