import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { allTables } from "../lib/adapters/store/tables";
import { ROUTES } from "../lib/doors/api/routes";
import { issueReaderToken } from "../lib/features/evidence/readers";
import { ROLES } from "../lib/kernel/state";
import { root } from "../scripts/project.mjs";
import { ACTIONS, ADDRESSES, builtActions, FILES_WITH_ALL_REALMS } from "./testing/doors";
import { serveTwoRealms } from "./testing/two-realms";

// The doors are read from the source tree, so a new one is tried without being named here. Only these are
// open to somebody who has not signed in.
const PUBLIC_FOLDERS = /^app\/(sign-in|join|api\/auth)\//;
const PUBLIC_ENDPOINTS = [
  "/healthz",
  "/readyz",
  "/api/v1/openapi.json",
  "/api/v1/realm-file.schema.json",
  "/api/v1/realms/:id",
];

const guarded = (doors) => doors.filter(({ file }) => !PUBLIC_FOLDERS.test(file));
const PARAMETER = /\[.*?\]|:\w+/g;
const SENT_AWAY = ["/sign-in", "/no-access"];

let bank;
/** Ids of things in the sample bank. */
let ids;
/** For each page, an address at which it shows something. */
const examples = new Map();

const isShown = ({ status, text, sentTo }) => status === 200 && !sentTo && !text.includes("NEXT_HTTP_ERROR");

async function sampleIds({ store, peek }) {
  const found = Object.values(peek()).flatMap((value) =>
    value instanceof Map ? [...value.keys()].slice(0, 1) : [],
  );
  for (const { name, key } of allTables().filter(({ key }) => /^(id|digest)$/.test(key.at(-1)))) {
    const [row] = await store.db.$queryRawUnsafe(`SELECT "${key.at(-1)}" AS id FROM "${name}" LIMIT 1`);
    if (row) found.push(row.id);
  }
  return [...new Set(["1", ...found])].filter((id) => /^[\w.-]+$/.test(id));
}

/** Follows the console's own links, and tries the sample ids where no link leads. */
async function findExamples() {
  const links = new Set();
  const isStatic = (path) => ADDRESSES.some((door) => door.path === path);
  const byDepth = (door) => (door.path.match(PARAMETER)?.length ?? 0) * 100 + door.path.length;
  for (const door of guarded(ADDRESSES).sort((first, second) => byDepth(first) - byDepth(second))) {
    const shape = new RegExp(`^${door.path.replace(PARAMETER, "[^/]+")}$`);
    const linked = [...links].filter((link) => shape.test(link) && !isStatic(link));
    const candidates = new Set([...linked.slice(0, 3), ...ids.map((id) => door.path.replace(PARAMETER, id))]);
    for (const path of door.method === "GET" ? candidates : []) {
      const response = await bank.as.everybody.send(path);
      if (!isShown(response)) continue;
      examples.set(door.name, { path, response });
      for (const [, link] of response.text.matchAll(/href="(\/[^"?#]*)/g)) links.add(link);
      break;
    }
  }
}

test.beforeAll(async () => {
  bank = await serveTwoRealms();
  await bank.home.gateway.read(() => undefined);
  ids = await sampleIds(bank.home.gateway);
  await findExamples();
});

test.afterAll(() => bank?.stop());

/** Signed-out and suspended people get nowhere, and each role gets exactly as far as the door says. */
async function expectRolesChecked(door, knock) {
  for (const who of ["anonymous", "suspended"]) {
    const response = await knock(bank.as[who]);
    expect
      .soft([response.sentTo, bank.leaksIn(response, response.asked)], `${door.name} as ${who}`)
      .toEqual(["/sign-in", []]);
  }
  for (const role of door.roles?.length > 0 ? [...ROLES, "nobody"] : []) {
    const response = await knock(bank.as[role]);
    if (door.roles.includes(role))
      expect.soft(SENT_AWAY, `${door.name} as ${role}`).not.toContain(response.sentTo);
    else {
      expect.soft(["/no-access", "/queue", "/changes"], `${door.name} as ${role}`).toContain(response.sentTo);
      if (response.sentTo !== "/queue")
        expect.soft(bank.leaksIn(response, response.asked), door.name).toEqual([]);
    }
  }
}

/** Neither a person with no role nor an admin of another realm learns anything, and nothing breaks. */
async function expectNothingGivenAway(door, knock) {
  for (const who of door.roles?.length > 0 ? ["stranger"] : ["stranger", "nobody"]) {
    const response = await knock(bank.as[who]);
    expect.soft(response.status, `${door.name} as ${who}`).toBeLessThan(500);
    expect.soft(bank.leaksIn(response, response.asked), `${door.name} as ${who}`).toEqual([]);
  }
}

test("every door names its roles, and reaches a realm only through its caller", () => {
  expect([...builtActions().keys()].sort()).toEqual(ACTIONS.map(({ name }) => name).sort());
  const unguarded = guarded([...ADDRESSES, ...ACTIONS]).filter(
    ({ roles }) => !roles?.every((role) => ROLES.includes(role)),
  );
  expect
    .soft(
      unguarded.map(({ name }) => name),
      "doors without signedIn(…literal roles)",
    )
    .toEqual([]);
  expect.soft(FILES_WITH_ALL_REALMS.filter((file) => !PUBLIC_FOLDERS.test(file))).toEqual([]);
  const open = ROUTES.filter(({ auth }) => auth === "none").map(({ path }) => path);
  expect(PUBLIC_ENDPOINTS).toEqual(expect.arrayContaining(open));
});

test("every page and route handler checks role and realm", async () => {
  for (const door of guarded(ADDRESSES)) {
    const example = examples.get(door.name);
    if (door.file.endsWith("page.tsx"))
      expect.soft(Boolean(example), `${door.name} shows something`).toBe(true);
    const path = example?.path ?? door.path.replace(PARAMETER, "any");
    const knock = async (who) => ({ ...(await who.send(path, { method: door.method })), asked: path });
    await expectRolesChecked(door, knock);
    await expectNothingGivenAway(door, knock);
  }
  expect(examples.get("GET /log/tamper").response.text).toContain("Only the demo does this");
  // The search for leaks does find the bank's data where it belongs.
  expect(bank.leaksIn(examples.get("GET /people").response)).toContain("Ada Example");
});

test("every server action checks role and realm, and answers nonsense with a refusal", async () => {
  const shownIds = new Set(
    [...examples].flatMap(([name, { path }]) => (name.endsWith("]") ? path.split("/").at(-1) : [])),
  );
  for (const door of guarded(ACTIONS)) {
    const knock = (argument) => async (who) => ({
      ...(await who.call(door.name, argument)),
      asked: JSON.stringify(argument),
    });
    await expectRolesChecked(door, knock({}));
    for (const argument of door.takesText ? shownIds : [{}])
      await expectNothingGivenAway(door, knock(argument));
  }
  for (const { name } of ACTIONS)
    for (const args of [[], [null, null], [{ id: {} }, {}], ["\u0000", "x"]])
      expect
        .soft((await bank.as.everybody.call(name, ...args)).status, `${name} ${JSON.stringify(args)}`)
        .toBeLessThan(500);
});

test("every endpoint takes only its own kind of credential, from its own realm", async () => {
  const { own, sibling, namesake, trespasser } = bank.agents;
  const held = await own.pay("7500.00 EUR");
  for (const route of ROUTES.filter(({ auth }) => auth !== "none")) {
    const { method, typ = "procura-access+jwt" } = route;
    const knock = (jws, id = held.id, who = bank.as.anonymous) =>
      who.send(route.path.replace(PARAMETER, id), {
        method,
        ...(route.typ ? { body: jws } : { headers: jws ? { authorization: `Bearer ${jws}` } : {} }),
      });
    const name = `${method} ${route.path}`;
    const refused = {
      "a person's session": await knock(undefined, held.id, bank.as.everybody),
      "another realm's key": await knock(await trespasser.sign(typ)),
      "another type of object": await knock(
        await own.sign(route.typ ? "procura-access+jwt" : "procura-intent+jwt"),
      ),
    };
    for (const [what, { status }] of Object.entries(refused))
      expect.soft([400, 401], `${name} with ${what}`).toContain(status);

    const named = route.path.includes(":");
    for (const id of named ? [held.id, ...ids] : [""]) {
      const response = await knock(await namesake.sign(typ), id);
      const unknown = route.auth === "reviewer" ? 401 : 404;
      expect.soft(response.status, `${name} ${id} from another realm`).toBeLessThan(500);
      if (named) expect.soft(response.status, `${name} ${id} from another realm`).toBe(unknown);
      expect.soft(bank.leaksIn(response, id), name).toEqual([]);
    }
    if (named)
      expect
        .soft([401, 404], `${name} by another agent`)
        .toContain((await knock(await sibling.sign(typ))).status);
  }
  expect(await own.get(`intents/${held.id}`)).toMatchObject({ status: "held" });
});

test("a log's entries are read only with a token from that realm", async () => {
  const bearer = async ({ gateway, caller }) => ({
    headers: {
      authorization: `Bearer ${(await issueReaderToken(gateway, caller("everybody"), { days: 1 })).token}`,
    },
  });
  for (const path of ["bundle", "feed", "tile/entries/000.p/1"].map((part) => `/log/main/${part}`)) {
    const statusWith = async (request) => (await bank.as.anonymous.send(path, request)).status;
    expect([await statusWith(), await statusWith(await bearer(bank.other))], path).toEqual([401, 401]);
    if (path.includes("tile")) expect(await statusWith(await bearer(bank.home))).toBe(200);
  }
});

test("no page loads more than 250 KB of gzipped script before it works", () => {
  const sizes = new Map();
  const sizeOf = (path) =>
    sizes.get(path) ??
    sizes.set(path, gzipSync(readFileSync(join(root, ".next", decodeURIComponent(path)))).length).get(path);
  for (const [name, { response }] of examples) {
    const scripts = [...response.text.matchAll(/<script src="\/_next\/([^"?]+)[^>]*>/g)].filter(
      ([tag]) => !/noModule/i.test(tag),
    );
    const bytes = scripts.reduce((total, [, path]) => total + sizeOf(path), 0);
    expect.soft(bytes, name).toBeLessThan(250_000);
  }
  expect(sizes.size).toBeGreaterThan(5);
});
