import { expect, test } from "vitest";
import { sampleAccount } from "../../demo/set-up";
import { orThrow } from "../../kernel/refusal";
import { openRig } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { applyPayees, payeeOptionsSchema } from "./apply-payees";
import { applying, OPERATOR } from "./testing/applying";

const ACME = `acme,Acme Example GmbH,${sampleAccount(2).iban}`;
const GLOBEX = `globex,Globex Example B.V.,${sampleAccount(3, "NL").iban}`;
const TAXIS = `taxis,Example Taxis,${sampleAccount(4).iban}`;

async function open() {
  const rig = await openRig();
  const list = (rows, options = {}) => {
    const file = Buffer.from(["Id,Name,IBAN", ...rows].join("\n"));
    return applyPayees(rig.gateway, OPERATOR, file, payeeOptionsSchema.parse(options));
  };
  return { ...rig, ...applying(rig), list };
}

const targetsOf = ({ changes }) => changes.map(({ target }) => target);

test("a daily list drafts only its difference, once, and nothing when there is none", async () => {
  const { gateway, list, signBoth } = await open();
  const { size } = gateway.peek();
  expect(await list([ACME, GLOBEX], { complete: true })).toEqual({ changes: [], notes: [] });
  expect(targetsOf(await list([ACME, TAXIS], { check: true }))).toEqual(["payee taxis"]);
  expect(gateway.peek().size).toBe(size);
  const { draft } = await list([ACME, TAXIS]);
  expect((await list([ACME, TAXIS])).draft).toEqual({ id: draft.id, wasPending: true });
  expect(gateway.peek().payees.has("taxis")).toBe(false);
  await signBoth(draft.id);
  expect(gateway.peek().payees.get("taxis")).toMatchObject({ verification: "unverified", blocked: false });
  expect((await list([ACME, TAXIS])).changes).toEqual([]);
  await expectVerified(gateway);
});

test("a complete list blocks who has left it, and coming back unblocks nobody", async () => {
  const { gateway, list, signBoth, agent } = await open();
  const outcome = orThrow(await list([ACME], { complete: true }));
  expect(targetsOf(outcome)).toEqual(["payee globex (blocked)"]);
  await signBoth(outcome.draft.id);
  expect((await (await agent()).pay("1.00 EUR", { payee: "globex" })).status).toBe("denied");
  expect((await list([ACME], { complete: true })).changes).toEqual([]);
  expect(await list([ACME, GLOBEX])).toEqual({
    changes: [],
    notes: [expect.stringContaining("globex stays blocked")],
  });
  await expectVerified(gateway);
});

test("a list that is empty or has a bad row drafts nothing, so that it blocks nobody", async () => {
  const { gateway, list } = await open();
  expect((await list([], { complete: true })).code).toBe("invalid_file");
  expect((await list([ACME, `${GLOBEX.slice(0, -1)}9`], { complete: true })).message).toContain("Row 3");
  expect(gateway.peek().pending.size).toBe(0);
});
