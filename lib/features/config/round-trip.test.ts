import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { PART_KINDS } from "../../kernel/signing/parts";
import { openRig } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { listPolicyVersions, readPolicyVersion } from "../policy/read-policy";
import { sections } from "./all-sections";
import { applying } from "./testing/applying";

const EVERYTHING = readFileSync(join(import.meta.dirname, "testing/everything.yaml"), "utf8");
const start = Date.parse("2027-02-01T09:00:00Z");

/** The file with things changed and things taken out, so that every kind of part has occurred. */
function edited() {
  const file = parse(EVERYTHING);
  for (const section of ["channels", "deputies", "drafters", "expectedDebits", "budgets", "directory"])
    file[section] = null;
  file.agents.newcomer.observe = false;
  file.agents.support.name = "Support";
  file.grants.support["orders.refund"].limits[0].each = "600.00 EUR";
  delete file.grants["support-payments"];
  return stringify(file);
}

describe("a realm file that says everything", () => {
  test("has every section", () => {
    expect(Object.keys(parse(EVERYTHING)).sort()).toEqual([...sections.map(([name]) => name), "vars"].sort());
  });

  test("makes every kind of part, and what is written back is no different", async () => {
    const rig = await openRig({ start });
    const realm = applying(rig);
    const kinds = new Set();
    for (const text of [EVERYTHING, edited()]) {
      for (const { kind } of await realm.apply(text)) kinds.add(kind);
      expect(await realm.check(text)).toEqual([]);
      expect(await realm.check(await realm.written())).toEqual([]);
    }
    expect([...kinds].sort()).toEqual(PART_KINDS.toSorted());

    const { gateway, cast } = rig;
    const [{ entry }] = await listPolicyVersions(gateway, cast.caller("ada"));
    expect((await readPolicyVersion(gateway, cast.caller("ada"), entry)).weights.new_payee).toBe(25);
    expect(await gateway.store.db.payeeVersion.count({ where: { payee: "initech" } })).toBe(1);
    await expectVerified(gateway);
  });

  test("gives another realm the same configuration, once written back", async () => {
    const [staging, production] = [applying(await openRig({ start })), applying(await openRig({ start }))];
    await staging.apply(EVERYTHING);
    const written = await staging.written();
    expect(parse(written).payees.initech.name).toBe("Initech $${vars.NOT_ONE} GmbH");
    await production.apply(written);
    expect(parse(await production.written())).toEqual(parse(written));
  });
});
