import { submitDraft } from "../../../features/changes/submit-draft";
import { withdrawChange } from "../../../features/changes/withdraw-change";
import { sweepErasures } from "../../../features/evidence/erasure/sweep";
import { draftRotation } from "../../../features/evidence/signing-keys";
import { zoneNamed } from "../../../features/policy/realm-calendar";
import { DAY_MS } from "../../../kernel/calendar/day";
import { orThrow } from "../../../kernel/refusal";
import { addPerson } from "../../set-up";
import { orderErasure } from "../erase";
import { enrol, permission, POLICY, termsOf } from "./furnish";

async function changePeople({ gateway, cast, change, saved: { time } }) {
  await addPerson(cast, "gus", { name: "Gus Leaver" }, ["approver"]);
  const { profile } = gateway.peek().people.get("gus");
  await change({ kind: "person.update", id: "gus", profile, roles: ["approver"], groups: ["approvers"] });
  await change({ kind: "person.key", id: "gus", key: cast.keyOf("gus, second key"), replace: true });
  await change({ kind: "cover.set", absent: "gus", deputy: "eva", from: time, until: time + DAY_MS });
  await change({ kind: "cover.end", absent: "gus" });
  await change({ kind: "person.suspend", id: "gus" });
  await change({ kind: "person.reinstate", id: "gus" });
  const tokenDigest = gateway.crypto.digest("the directory's token");
  await change({ kind: "directory.set", tokenDigest });
  for (const group of ["approvers", undefined])
    orThrow(
      await gateway.submit({ command: { kind: "directory.revoke", tokenDigest, person: "gus", group } }),
    );
  await change({ kind: "directory.remove" });
  await change({ kind: "person.reinstate", id: "gus" });
  await change({ kind: "person.suspend", id: "gus" });

  const subject = { of: "person", id: "gus" };
  await change({ kind: "hold.place", subject });
  await change({ kind: "hold.lift", subject });
  orThrow(await orderErasure(cast, subject));
  await sweepErasures(gateway);
}

async function changeAgents(stage) {
  const { cast, change } = stage;
  const { grant, pay } = await enrol(stage, "retired");
  await change({ kind: "agent.observe", id: "retired" });
  for (const amount of ["10.00 EUR", "10.00 EUR", "9000000.00 EUR"])
    await pay("acme", amount, "OBSERVED-7001");
  await change({ kind: "agent.enforce", id: "retired" });
  const key = cast.signerOf("agent retired, second key").publicKey;
  await change({ kind: "agent.update", id: "retired", name: "Retired", owner: "ben", key, models: [] });
  await change({ kind: "probation.end", agent: "retired", model: "acme@2" });
  await change({ kind: "agent.suspend", id: "retired" });
  await change({ kind: "agent.reinstate", id: "retired" });
  await change({
    kind: "grant.renew",
    grant,
    terms: termsOf(stage, "Renewed", [permission("payments.send")]),
  });
  await change({ kind: "grant.revoke", grant });
}

/** Both addresses cannot exist, and each is removed before anything could call it. */
async function changeServices({ change }) {
  const hook = {
    type: "webhook",
    topics: ["alerts"],
    url: "https://hooks.bank.example/procura",
    secret: "HOOK",
  };
  await change({ kind: "channel.set", channel: { ...hook, id: "hook", console: "http://localhost:3000" } });
  await change({ kind: "channel.remove", id: "hook" });
  await change({ kind: "checks.set", service: { url: "https://checks.bank.example/v1" } });
  await change({ kind: "checks.set", screenedElsewhere: true });
}

async function tripBreaker(stage) {
  const { gateway, change } = stage;
  await change({ kind: "attributes.set", attributes: { agent: { tier: "integer" } } });
  await change({ kind: "calendar.set", calendar: zoneNamed("Europe/Berlin") });
  const { pay } = await enrol(stage, "tripping");
  const { id, name, owner, key, models } = gateway.peek().agents.get("tripping");
  const ruled = { attributes: { tier: 3 }, breaker: { seconds: 3600, denials: 1 } };
  await change({ kind: "agent.update", id, name, owner, key, models, ...ruled });
  await pay("nobody", "1.00 EUR", "TRIPPING");
}

async function stopPayment(stage) {
  const { id } = await (await enrol(stage, "stopped")).pay("acme", "500.00 EUR", "STOPPED");
  orThrow(await stage.cast.stop("cleo", { intents: [id] }));
}

async function rotateKeys({ gateway, cast, change }) {
  for (const use of ["log", "token"]) {
    const draft = orThrow(await draftRotation(gateway, cast.caller("ada"), { use }));
    for (const admin of cast.admins) orThrow(await cast.signDraft(admin, draft));
  }
  await change({ kind: "key.retire", key: gateway.peek().logKeys[0] });
}

async function declineChange({ gateway, cast, change }) {
  const { id, index } = await change({ kind: "group.set", id: "spare", name: "Spare", signingLimits: [] }, [
    "ada",
  ]);
  const kind = "change.withdraw";
  const signature = cast.sign("ben", {
    realm: gateway.peek().identity.genesis,
    kind,
    subject: id,
    replaces: index,
  });
  orThrow(await withdrawChange(gateway, cast.caller("ben"), { kind, change: id, signature }));
}

async function applyDraft({ gateway, cast, change, saved: { time } }) {
  await change({
    kind: "drafter.set",
    id: "pipeline",
    name: "Pipeline",
    key: cast.signerOf("pipeline").publicKey,
  });
  const parts = [
    { kind: "group.set", id: "night", name: "Night desk", signingLimits: [] },
    { kind: "escalation.set", group: "night" },
  ];
  const whole = { kind: "config.apply", asOf: time, parts };
  orThrow(await submitDraft(gateway, { of: "key", id: "pipeline" }, whole));
  await change(whole);
  await change({ kind: "drafter.remove", id: "pipeline" });
}

/** The changes that no payment in the script needs. */
export async function playAdministration(stage) {
  const { gateway, change } = stage;
  for (const play of [
    changePeople,
    changeAgents,
    tripBreaker,
    stopPayment,
    changeServices,
    rotateKeys,
    declineChange,
  ])
    await play(stage);
  await applyDraft(stage);
  await change({ kind: "settings.set", settings: { ...gateway.peek().settings, maxHeldPerAgent: 500 } });
  await change({ kind: "escalation.set", group: "treasury" });
  await change({ kind: "rates.set", base: "EUR", rates: { USD: "0.92" } });
  const limits = [
    { seconds: 604_800, total: "2000000.00 EUR", per: "payee" },
    { seconds: 86_400, count: 1000 },
  ];
  for (const id of ["company", "trial"]) await change({ kind: "budget.set", id, limits, unattended: [] });
  await change({ kind: "budget.remove", id: "trial" });
  await change({ kind: "freeze.set", scope: { of: "realm" } });
  await change({ kind: "freeze.lift", scope: { of: "realm" } });
  await change({ kind: "policy.shadow", text: POLICY.replace("100000", "50000") });
  await change({ kind: "policy.shadow" });
}
