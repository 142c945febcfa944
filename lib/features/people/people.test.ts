import { expect, test } from "vitest";
import { castOf } from "../../demo/cast";
import { addPerson } from "../../demo/set-up";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases } from "../../testing/databases";
import { DAY_MS, openRig, PERMIT_ALL } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { draftChange } from "../changes/drafts";
import { listMadeChanges, readEndOfChange } from "../changes/past-changes";
import { listPendingChanges } from "../changes/pending-changes";
import { signChange } from "../changes/sign-change";
import { answerInvitation, inviteeStage } from "./answer-invitation";
import { draftFromInvitation, invite, listInvitations } from "./invitations";
import { keyCode } from "./key-code";
import { callerOfSession, SESSION_SECONDS, startSession } from "./sessions";

const TWO_APPROVALS = `${PERMIT_ALL}\n@id("two") @hold("treasury:2") forbid (principal, action, resource);`;

const group = (name, signingLimits = "any") => ({ kind: "group.set", id: "treasury", name, signingLimits });

/** A second process on the same database, with scripted people of its own. */
async function replicaOf({ open, keys }) {
  return castOf(await open(), ["ada", "ben"], keys);
}

describeDatabases("replicas", (dialect) => {
  test("stop at the next spend when one admin freezes the realm, an agent or an operation on another", async () => {
    const rig = await openRig({ dialect });
    const enrolled = await rig.agent();
    const replica = await replicaOf(rig);
    const bot = enrolled.via(replica.gateway);
    for (const scope of [
      { of: "realm" },
      { of: "agent", id: "bot" },
      { of: "operation", id: "payments.send" },
    ]) {
      const held = await bot.pay("500.00 EUR");
      const before = await rig.balance();
      expect(await rig.cast.change({ kind: "freeze.set", scope }, [], ["ada"])).toMatchObject({ made: true });
      expect(await bot.pay("5.00 EUR"), scope.of).toMatchObject({ status: "denied" });
      orThrow(await replica.vote("cleo", held.id));
      expect(await replica.change({ kind: "freeze.lift", scope }, [], ["ada"])).toMatchObject({
        made: false,
      });
      await rig.advance(1000);
      expect(await rig.balance(), scope.of).toBe(before);

      orThrow(await replica.change({ kind: "freeze.lift", scope }, [], ["ben"]));
      await rig.advance(1000);
      expect((await rig.settled(held.id)).status, scope.of).toBe("executed");
    }
    await expectVerified(rig.gateway);
  });

  test("end a suspended person's sessions and uncounted votes, which reinstating does not bring back", async () => {
    const rig = await openRig({ dialect });
    await rig.publish(TWO_APPROVALS);
    const { id } = await (await rig.agent()).pay("500.00 EUR");
    const replica = await replicaOf(rig);
    const session = await startSession(replica.gateway, "cleo");
    orThrow(await replica.vote("cleo", id));
    await rig.advance(1000);

    orThrow(await rig.cast.change({ kind: "person.suspend", id: "cleo" }, [], ["ada"]));
    expect(await callerOfSession(replica.gateway, session)).toBeUndefined();
    orThrow(await rig.cast.change({ kind: "person.reinstate", id: "cleo" }));
    expect(await callerOfSession(replica.gateway, session)).toBeUndefined();
    orThrow(await replica.vote("dev", id));
    expect((await rig.settled(id)).status).toBe("held");
    orThrow(await rig.cast.vote("cleo", id));
    expect((await rig.settled(id)).status).toBe("executed");
  });

  test("make only one of two changes to the same thing, and say that the other is out of date", async () => {
    const rig = await openRig({ dialect });
    const casts = [rig.cast, await replicaOf(rig)];
    const drafts = [];
    for (const [position, cast] of casts.entries()) {
      const admin = cast.admins[position];
      drafts.push(orThrow(await draftChange(cast.gateway, cast.caller(admin), group(`By ${admin}`))));
      orThrow(await cast.signDraft(admin, drafts[position]));
    }
    const results = await Promise.all(
      casts.map((cast, position) => cast.signDraft(cast.admins[1 - position], drafts[position])),
    );
    expect(results.map(({ code = "made" }) => code).sort()).toEqual(["made", "stale_change"]);
    const [left, ...others] = await listPendingChanges(rig.gateway, rig.cast.caller("ada"));
    expect([left.mayCountersign, Boolean(left.lapse), others]).toEqual([false, true, []]);
  });
});

test("a second signature counts only for exactly the change, once, and from another admin", async () => {
  const { gateway, cast } = await openRig();
  const draft = (change) => draftChange(gateway, cast.caller("ada"), change);
  const [mild, wide] = [
    await draft(group("Treasury", ["10.00 EUR"])),
    await draft(group("Treasury", ["10.01 EUR"])),
  ];
  orThrow(await cast.signDraft("ada", wide));
  const handIn = (person, signature) => signChange(gateway, cast.caller(person), { ...wide, signature });

  expect(await cast.signDraft("ada", wide)).toMatchObject({ code: "second_person_needed" });
  expect(await cast.signDraft("cleo", wide)).toMatchObject({ code: "not_an_admin" });
  expect(await cast.signDraft("recovery", wide)).toHaveProperty("refused");
  expect(await handIn("ada", cast.sign("recovery", wide.claim))).toMatchObject({ code: "not_recoverable" });
  expect(await handIn("ben", cast.sign("ben", mild.claim))).toMatchObject({ code: "bad_signature" });
  const signature = cast.sign("ben", wide.claim);
  expect(await handIn("ada", signature)).toMatchObject({ code: "wrong_signer" });
  expect(await handIn("ben", signature)).toMatchObject({ made: true });
  expect(await handIn("ben", signature)).toHaveProperty("refused");
});

test("what became of a change is told to those who could see it, and made ones are listed once", async () => {
  const { gateway, cast } = await openRig();
  const endOf = (id, person = "ada") => readEndOfChange(gateway, cast.caller(person), id);
  const { id } = orThrow(await cast.change(group("Renamed"), [], ["ada"]));
  expect(await endOf(id)).toBeUndefined();
  orThrow(await cast.change(group("Renamed"), [], ["ben"]));
  expect(await endOf(id)).toMatchObject({ made: true, people: ["ada", "ben"] });
  expect(await endOf(id, "cleo")).toBeUndefined();

  const names = Array.from({ length: 30 }, (_unused, turn) => `Name ${turn}`);
  for (const name of names) orThrow(await cast.change(group(name)));
  const first = await listMadeChanges(gateway, cast.caller("finn"), {});
  const second = await listMadeChanges(gateway, cast.caller("finn"), { cursor: first.next });
  const listed = [...first.changes, ...second.changes].map(({ change }) => change.name);
  expect(listed.slice(0, 31)).toEqual([...names.toReversed(), "Renamed"]);
  expect(await listMadeChanges(gateway, cast.caller("cleo"), {})).toMatchObject({ code: "wrong_role" });
});

test("the first signature of an admin who has since been suspended no longer counts", async () => {
  const { cast } = await openRig();
  await addPerson(cast, "cy", { name: "Cy Example" }, ["admin"]);
  orThrow(await cast.change(group("Renamed"), [], ["cy"]));
  orThrow(await cast.change({ kind: "person.suspend", id: "cy" }, [], ["ada"]));
  expect(await cast.change(group("Renamed"), [], ["ben"])).toMatchObject({ made: false });
});

test("a group's signing limit keeps its members' votes from counting above it", async () => {
  const rig = await openRig();
  orThrow(await rig.cast.change({ ...group("Approvers", ["500.00 EUR"]), id: "approvers" }));
  const bot = await rig.agent();
  const [within, above] = [await bot.pay("500.00 EUR"), await bot.pay("500.01 EUR")];
  for (const { id } of [within, above]) await rig.cast.vote("cleo", id);
  expect([(await rig.settled(within.id)).status, (await rig.settled(above.id)).status]).toEqual([
    "executed",
    "held",
  ]);
});

test("a lost key is replaced by two admins, never by a session or a link alone", async () => {
  const rig = await openRig();
  const { gateway, cast } = rig;
  const ada = cast.caller("ada");
  const { id: held } = await (await rig.agent()).pay("500.00 EUR");
  const session = await startSession(gateway, "cleo");
  const request = { purpose: "replace", id: "cleo" };
  expect(await invite(gateway, cast.caller("cleo"), request)).toMatchObject({ code: "wrong_role" });

  const { secret } = await invite(gateway, ada, request);
  const newPhone = castOf(gateway, cast.admins, () => rig.keys("new phone"));
  const { claim } = await inviteeStage(gateway, secret);
  const offer = (device) => ({ key: device.keyOf("cleo"), signature: device.sign("cleo", claim) });
  expect(await answerInvitation(gateway, secret, offer(newPhone))).toBeUndefined();
  expect(await answerInvitation(gateway, secret, offer(cast))).toMatchObject({ code: "invitation_used" });

  const [{ id }] = await listInvitations(gateway, ada);
  const codeOf = (device) => keyCode(gateway.crypto, device.keyOf("cleo").key);
  expect(await draftFromInvitation(gateway, ada, { id, code: codeOf(cast) })).toMatchObject({
    code: "wrong_key_code",
  });
  const draft = await draftFromInvitation(gateway, ada, { id, code: codeOf(newPhone) });
  orThrow(await cast.signDraft("ada", draft));
  expect(await newPhone.vote("cleo", held)).toHaveProperty("refused");

  await rig.advance(1000);
  orThrow(await cast.signDraft("ben", draft));
  expect(await callerOfSession(gateway, session)).toBeUndefined();
  expect(await cast.vote("cleo", held)).toHaveProperty("refused");
  orThrow(await newPhone.vote("cleo", held));
  expect((await rig.settled(held)).status).toBe("executed");
  await expectVerified(gateway);
});

test("sessions and invitations expire", async () => {
  const { gateway, cast, advance } = await openRig();
  const session = await startSession(gateway, "ada");
  const { secret } = await invite(gateway, cast.caller("ada"), { purpose: "add", id: "cleo" });
  await advance(SESSION_SECONDS * 1000 - 1);
  expect(await callerOfSession(gateway, session)).toMatchObject({ person: "ada" });
  await advance(1);
  expect(await callerOfSession(gateway, session)).toBeUndefined();
  expect(await inviteeStage(gateway, secret)).toMatchObject({ stage: "make_key" });
  await advance(3 * DAY_MS);
  expect(await inviteeStage(gateway, secret)).toMatchObject({ code: "invitation_unknown" });
});

test("a realm keeps two admins, and its last one cannot be suspended", async () => {
  const { gateway, cast } = await openRig();
  const { profile } = gateway.peek().people.get("ben");
  const demotion = { kind: "person.update", id: "ben", profile, roles: [], groups: [] };
  expect(await cast.change(demotion)).toMatchObject({ code: "too_few_admins" });
  orThrow(await cast.change({ kind: "person.suspend", id: "ben" }));
  expect(await cast.change({ kind: "person.suspend", id: "ada" })).toMatchObject({ code: "too_few_admins" });
});
