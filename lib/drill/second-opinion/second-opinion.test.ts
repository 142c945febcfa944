import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { loadNodeCedar } from "../../adapters/cedar/node";
import { nodePrimitives as crypto } from "../../adapters/keys/node-primitives";
import { readCopy } from "../../demo/tampering/copy";
import { unpack } from "../../demo/testing/frozen/thaw";
import { orThrow } from "../../kernel/refusal";
import { limit, openRig } from "../../testing/rig";
import { bundleOf } from "../../testing/verified";
import { playPayments } from "../../verify/testing/small-log";
import { parseTrust, trustOf } from "../../verify/trust";
import { verifyBundle } from "../../verify/verify";
import { modelOpinion } from "./model-opinion";
import { secondOpinion } from "./second-opinion";

const reportOn = async (bundle, trust) =>
  (await verifyBundle({ crypto, trust, ...secondOpinion(crypto, loadNodeCedar) }, [Buffer.from(bundle)]))
    .report;

test.each([
  [1, /did not judge \d+ spends of intents that were proposed under rules version 1/],
  [2, /judged [1-9]\d+ spends/],
])(
  "it raises no alarm on every kind of entry of version %i, and says what it judged",
  async (version, note) => {
    const fixture = join(import.meta.dirname, "../../verify/fixtures", `rules-${version}`);
    const trust = orThrow(parseTrust(crypto, readFileSync(join(fixture, "trust.json"))));
    const { findings, notes } = await reportOn(unpack(fixture, "bundle.jsonl"), trust);
    expect(findings).toEqual([]);
    expect(notes.join()).toMatch(note);
  },
);

test("Cedar, asked afresh, shows up a gateway whose cache gave a wrong answer", async () => {
  const { gateway, agent } = await openRig();
  const bot = await agent();
  const compiled = gateway.policy.inForce(gateway.peek().policy);
  const wrong = vi
    .spyOn(compiled, "evaluate")
    .mockReturnValue({ effect: "deny", code: "no_permit", rules: [] });
  expect(await bot.pay("10.00 EUR")).toMatchObject({ status: "denied" });
  const [bundle, trust] = [await bundleOf(gateway), trustOf(crypto, gateway.peek())];
  const shared = await verifyBundle({ crypto, trust, policy: gateway.policy }, [Buffer.from(bundle)]);
  const second = await reportOn(bundle, trust);
  wrong.mockRestore();
  expect([shared.report.verdict, second.findings[0].code]).toEqual(["valid", "wrong_decision"]);
});

test("the model objects to each spend that a faulty kernel would have let through", async () => {
  const rig = await openRig();
  const { gateway, cast } = rig;
  const bot = await rig.agent("bot", rig.terms({ unattended: limit(100, { seconds: 3600, total: 150 }) }));
  for (const kind of ["freeze.set", "freeze.lift"])
    orThrow(await cast.change({ kind, scope: { of: "realm" } }));
  const { paid, approved } = await playPayments({ ...rig, bot });
  const second = await bot.pay("70.00 EUR", { payee: "globex" });
  expect(second.status).toBe("executed");
  const bundle = await bundleOf(gateway);
  function objections(edit) {
    const opinion = modelOpinion();
    return edit(readCopy(bundle).lines)
      .flatMap((line) => opinion.hear({ crypto, state: gateway.peek(), ...line }))
      .join();
  }
  const without = (type) => (lines) => lines.filter(({ entry }) => entry.type !== type);
  const changed = (type, id, change) => (lines) => {
    change(lines.find(({ entry }) => entry.type === type && entry.intent === id).entry.command);
    return lines;
  };
  const twice = (lines) => lines.flatMap((line) => (line.entry.type === "token.spent" ? [line, line] : line));

  expect(objections((lines) => lines)).toBe("");
  expect(objections(without("freeze.lifted"))).toContain(`${paid.id} was handed over during a freeze`);
  expect(objections(without("change.proposed"))).toContain("alone made a change");
  expect(objections(twice)).toContain("a second time");
  const unattended = "went beyond what the grant";
  expect(objections(without("intent.voted"))).toContain(`${approved.id} ${unattended}`);
  const byIssuer = changed("intent.voted", approved.id, ({ signature }) => (signature.person = "ada"));
  expect(objections(byIssuer)).toContain(`${approved.id} ${unattended}`);
  const paying = (amount) =>
    changed("intent.decided", second.id, ({ action }) => (action.params.amount = amount));
  expect(objections(paying("70.01 EUR"))).toContain(`${second.id} ${unattended}`);
  expect(objections(paying("99999.00 EUR"))).toContain("exceeded a limit");
});
