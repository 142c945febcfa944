import { describe, expect, test } from "vitest";
import { addPerson } from "../../demo/set-up";
import { orThrow } from "../../kernel/refusal";
import { lapseOfChange, pendingChanges } from "../../kernel/signing/pending";
import { serveLocally } from "../../sdk/testing/served";
import { describeDatabases } from "../../testing/databases";
import { openRig } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { serveScim } from "./scim";

const TOKEN = "a-token-for-tests";
const ENTERPRISE = "urn:ietf:params:scim:schemas:extension:enterprise:2.0:User";

async function openDirectory(options) {
  const rig = await openRig(options);
  const { gateway, cast } = rig;
  await addPerson(
    cast,
    "kim",
    { name: "Kim Example", email: "kim@bank.example" },
    ["approver"],
    ["approvers", "treasury"],
  );
  orThrow(await cast.change({ kind: "directory.set", tokenDigest: gateway.crypto.digest(TOKEN) }));
  const url = await serveLocally((request, response) =>
    serveScim([gateway], "https://procura.example", request, response),
  );
  async function send(method, path, body, token = TOKEN) {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/scim+json" };
    const response = await fetch(`${url}/scim/main/v2/${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    return { http: response.status, ...JSON.parse((await response.text()) || "{}") };
  }
  const state = () => gateway.peek();
  return {
    ...rig,
    send,
    person: (id) => state().people.get(id),
    patch: (path, ...Operations) =>
      send("PATCH", path, { schemas: ["urn:ietf:params:scim:api:messages:2.0:PatchOp"], Operations }),
    find: async (kind, filter) =>
      (await send("GET", `${kind}?filter=${encodeURIComponent(filter)}`)).Resources,
    waiting: () =>
      [...pendingChanges(state()).values()]
        .filter((pending) => !lapseOfChange(state(), pending, gateway.now()))
        .map(({ change }) => change),
  };
}

const LEE = {
  schemas: ["urn:ietf:params:scim:schemas:core:2.0:User", ENTERPRISE],
  userName: "lee.sample@tenant.example",
  externalId: "00u1",
  active: true,
  emails: [{ primary: true, type: "work", value: "lee@bank.example" }],
  name: { givenName: "Lee", familyName: "Sample", middleName: null },
  password: "never-kept",
  groups: [],
  [ENTERPRISE]: { department: "Treasury" },
};

describe("a directory", () => {
  test("suspends a leaver at once, however it says so, and only drafts their return", async () => {
    const { send, patch, person, waiting, cast, gateway } = await openDirectory();
    const ways = [
      () => patch("Users/kim", { op: "replace", value: { active: false } }),
      () =>
        send("PUT", "Users/kim", { userName: "kim@bank.example", displayName: "Kim Example", active: false }),
      () =>
        patch(
          "Users/kim",
          { op: "Add", path: `${ENTERPRISE}:manager`, value: "ada" },
          { op: "Add", path: 'phoneNumbers[type eq "work"].value', value: "1" },
          { op: "Replace", path: 'emails[type eq "work"].value', value: "kim@bank.example" },
          { op: "Replace", path: "active", value: "False" },
        ),
      () =>
        patch("Users/kim", {
          op: "replace",
          value: { "name.givenName": "Kim", active: false, title: "None" },
        }),
    ];
    for (const deactivate of ways) {
      expect(await deactivate()).toMatchObject({ http: 200, active: false });
      expect(await deactivate()).toMatchObject({ http: 200, active: false });
      expect(await patch("Users/kim", { op: "Replace", path: "active", value: "True" })).toMatchObject({
        active: true,
      });
      expect([person("kim").suspended, waiting()]).toEqual([true, [{ kind: "person.reinstate", id: "kim" }]]);
      orThrow(await cast.change(waiting()[0]));
    }
    expect([(await send("DELETE", "Users/kim")).http, (await send("GET", "Users/kim")).http]).toEqual([
      204, 404,
    ]);
    expect(person("kim").suspended).toBe(true);
    await expectVerified(gateway);
  });

  test.each([
    ["Okta", { op: "remove", path: 'members[value eq "kim"]' }],
    ["Okta, pushing the whole list", { op: "replace", path: "members", value: [] }],
    ["Entra ID", { op: "Remove", path: "members", value: [{ $ref: null, value: "kim" }] }],
  ])("takes somebody out of a group as %s does, and their vote with them", async (_who, operation) => {
    const { patch, person, agent, publish, cast, gateway } = await openDirectory();
    await publish(`@id("all") permit (principal, action, resource);
      @id("two") @hold("treasury:2") forbid (principal, action, resource);`);
    const { id } = await (await agent()).pay("10.00 EUR");
    orThrow(await cast.vote("kim", id));
    expect((await patch("Groups/treasury", operation)).http).toBe(200);
    expect([person("kim").groups, person("dev").groups]).toEqual([["approvers"], ["approvers", "treasury"]]);
    orThrow(await cast.vote("dev", id));
    expect(gateway.peek().intents.get(id).status).toBe("held");
  });

  test("finds what it has sent while that waits for two admins, and can take it back", async () => {
    const { send, patch, find, person, waiting, cast } = await openDirectory();
    expect(await find("Users", 'userName eq "Lee.Sample@tenant.example"')).toEqual([]);
    const created = await send("POST", "Users", LEE);
    expect(created).toMatchObject({ http: 201, id: "lee-sample", externalId: "00u1" });
    expect(JSON.stringify(created)).not.toContain("never-kept");
    expect(await send("POST", "Users", LEE)).toMatchObject({ http: 409, scimType: "uniqueness" });
    expect(await find("Users", 'userName eq "Lee.Sample@tenant.example"')).toMatchObject([
      { id: "lee-sample" },
    ]);
    expect(await find("Users", 'emails[type eq "work"].value eq "lee@bank.example"')).toHaveLength(1);

    const members = [{ value: "lee-sample", display: "Lee" }];
    for (const group of ["approvers", "treasury"])
      await patch(`Groups/${group}`, { op: "add", path: "members", value: members });
    expect(await find("Groups", 'id eq "treasury" and members[value eq "lee-sample"]')).toHaveLength(1);
    await patch("Groups/treasury", { op: "remove", path: "members", value: members });
    expect(waiting()).toMatchObject([{ kind: "person.enrol", roles: ["approver"], groups: ["approvers"] }]);
    expect([person("lee-sample"), person("kim").groups.length]).toEqual([undefined, 2]);
    await patch("Users/lee-sample", { op: "replace", value: { active: false } });
    expect(waiting()).toEqual([]);

    const known = {
      ...LEE,
      userName: "k1@tenant.example",
      displayName: "Kim Example",
      emails: [{ value: "kim@bank.example" }],
    };
    expect([(await send("POST", "Users", known)).id, waiting()]).toEqual(["kim", []]);
    expect(await send("POST", "Groups", { displayName: "Treasury", members: [] })).toMatchObject({
      http: 201,
      members: [{ value: "kim" }],
    });
    expect((await send("POST", "Groups", { displayName: "Night Desk" })).http).toBe(409);
    orThrow(await cast.change(waiting()[0]));
    await send("POST", "Groups", { displayName: "Night Desk", members: [{ value: "kim" }] });
    expect(waiting()).toMatchObject([
      { kind: "person.update", groups: ["approvers", "treasury", "night-desk"] },
    ]);
    expect(person("kim").groups).toEqual(["approvers", "treasury"]);
  });

  test("freezes the realm by leaving one admin, and cannot leave none", async () => {
    const { send, person, cast, gateway } = await openDirectory();
    await addPerson(cast, "max", { name: "Max Example", email: "max@bank.example" }, ["admin"]);
    const tokenDigest = gateway.crypto.digest(TOKEN);
    for (const id of ["ada", "ben"])
      orThrow(await gateway.submit({ command: { kind: "directory.revoke", tokenDigest, person: id } }));
    expect(gateway.peek().freezes.has("realm")).toBe(true);
    expect((await send("PUT", "Users/max", { userName: "max", active: false })).http).toBe(409);
    expect([person("max").suspended, (await send("GET", "Users/max")).active]).toEqual([false, true]);
    await expectVerified(gateway);
  });

  test("needs its token, describes itself, and names what is wrong with a request", async () => {
    const { send, patch, cast, gateway } = await openDirectory();
    expect((await send("GET", "ServiceProviderConfig")).patch.supported).toBe(true);
    expect((await send("GET", "ResourceTypes")).totalResults).toBe(2);
    expect((await send("GET", "Schemas")).totalResults).toBeGreaterThanOrEqual(2);
    expect(await send("GET", "Groups?startIndex=2&count=1")).toMatchObject({
      totalResults: 2,
      Resources: [{ id: "treasury" }],
    });
    const refused = [
      await send("GET", "Users", undefined, "another-token"),
      await send("GET", "Users?filter=userName+resembles+x"),
      await send("POST", "Users", { displayName: "No Name" }),
      await patch("Users/kim", { op: "replace", path: "active", value: "perhaps" }),
      await patch("Groups/treasury", { op: "add", path: "members", value: [{ value: "nobody" }] }),
    ];
    expect(refused.map(({ http }) => http)).toEqual([401, 400, 400, 400, 400]);

    orThrow(await cast.change({ kind: "directory.remove" }));
    expect((await send("DELETE", "Users/kim")).http).toBe(401);
    const command = { kind: "directory.revoke", tokenDigest: gateway.crypto.digest(TOKEN), person: "kim" };
    expect((await gateway.submit({ command })).code).toBe("bad_directory_token");
  });
});

describeDatabases("a directory that sends many requests at once", (dialect) => {
  test("gives namesakes an id each, and loses no removal", async () => {
    const { send, patch, person } = await openDirectory({ dialect });
    const created = await Promise.all(
      ["a", "b", "c"].map((tenant) => send("POST", "Users", { userName: `kim@${tenant}.example` })),
    );
    expect(created.map(({ id }) => id).sort()).toEqual(["kim-2", "kim-3", "kim-4"]);
    const leave = { op: "remove", path: 'members[value eq "kim"]' };
    await Promise.all(["approvers", "treasury"].map((group) => patch(`Groups/${group}`, leave)));
    expect(person("kim").groups).toEqual([]);
  });
});
