import { describe, expect, test, vi } from "vitest";
import { softwareSigner } from "../../adapters/keys/software-key";
import { blockOnSending } from "../../engine/block-on-sending";
import { DAY_MS } from "../calendar/day";
import { bareRealm, digestOf, gist, NOW, payeeTerms } from "../testing/bare-realm";
import { GATEWAY_EXECUTOR, tokenSigningInput } from "../tokens/token";
import { tokenClaimsOf } from "./ruling";
import { FINAL_STATUSES, OPEN_STATUSES } from "./status";
import { isTransition, TRANSITIONS } from "./transitions";

describe("the table of transitions", () => {
  const into = (status) => TRANSITIONS.filter(({ to }) => to.includes(status));

  test("reaches every status, and lets every open one end", () => {
    for (const status of [...OPEN_STATUSES, ...FINAL_STATUSES]) expect(into(status), status).not.toEqual([]);
    for (const status of OPEN_STATUSES)
      expect(
        TRANSITIONS.some(
          ({ from, to }) => from.includes(status) && to.some((next) => FINAL_STATUSES.includes(next)),
        ),
        status,
      ).toBe(true);
  });

  test("hands an intent over only by spending its token, and takes it back only when it was not performed", () => {
    expect(into("executing").map(({ by, from }) => `${by} ${from}`)).toEqual([
      "token.spend authorized",
      "intent.accept executing,unknown",
    ]);
    const afterSpending = TRANSITIONS.filter(
      ({ from }) => from.includes("executing") || from.includes("unknown"),
    );
    const outcomes = ["executing", "executed", "failed", "unknown"];
    expect(afterSpending.filter(({ to }) => to.some((status) => !outcomes.includes(status)))).toEqual([
      { by: "intent.defer", from: ["executing"], to: ["authorized"], since: 2 },
    ]);
  });

  test("has a row only since its version", () => {
    expect([1, 2].map((rules) => isTransition(rules, "token.mint", "authorized", "held"))).toEqual([
      false,
      true,
    ]);
  });
});

/** Runs a script over one intent, and gives what came of each command in it. */
function play(rules, params, script) {
  const realm = bareRealm(rules);
  const { state, context, run, token } = realm;
  const proposal = realm.payment(params);
  const intent = proposal.id;
  run(proposal);
  const commands = {
    mint: () => ({ kind: "token.mint", intent }),
    close: () => ({ kind: "intent.close", intent, by: "realm" }),
    withdraw: () => ({ kind: "intent.close", intent, by: "agent" }),
    lose: () => ({ kind: "intent.settle", intent, status: "unknown" }),
    fail: () => ({ kind: "intent.settle", intent, status: "failed" }),
    spend() {
      const open = state.intents.get(intent);
      const input = open?.token
        ? tokenSigningInput(context.crypto, open.token.kid, tokenClaimsOf(state, open))
        : "";
      const signature = context.crypto.toBase64(token.sign(input), "base64url");
      return { kind: "token.spend", intent, executor: GATEWAY_EXECUTOR, signature };
    },
  };
  return script.flatMap((step) => {
    if (step === "resend?")
      return blockOnSending(state, state.intents.get(intent), context.time)?.code ?? "resend";
    if (typeof step === "string") return gist(run(commands[step]()));
    if (typeof step === "number") context.time += step;
    else step(realm);
    return [];
  });
}

const change = (made) => (realm) => realm.change(made);
const suspend = change({ kind: "agent.suspend", id: "bot" });
const reinstate = change({ kind: "agent.reinstate", id: "bot" });
const freeze = change({ kind: "freeze.set", scope: { of: "realm" } });
const lift = change({ kind: "freeze.lift", scope: { of: "realm" } });
const setPayee = (more) => change({ kind: "payees.set", payees: [payeeTerms("acme", more)] });
const rotate = (realm) =>
  realm.change({ kind: "agent.update", ...realm.agent, key: softwareSigner().publicKey });
const lower = (kind) => (realm) =>
  realm.renew({ [kind]: [{ currency: "EUR", windows: [{ total: "9.99 EUR" }] }] });
const DATED = { executeOn: "2027-03-02" };
const HOUR = 3_600_000;

describe.each([
  [
    "is spent once",
    {},
    ["spend", "spend", "withdraw"],
    ["executing", "token_not_spendable", "not_cancellable"],
  ],
  [
    "can be withdrawn until then",
    {},
    ["withdraw", "spend"],
    ["cancelled cancelled_by_agent", "token_not_spendable"],
  ],
  ["gets no second token while the first is good", {}, ["mint"], ["not_ready"]],
  [
    "outlives its token",
    {},
    [61_000, "spend", "close", "mint", "spend"],
    ["token_expired", "still_open", "authorized", "executing"],
    ["token_expired", "expired token_expired", "not_ready", "token_not_spendable"],
  ],
  [
    "does not outlive the time for approval",
    {},
    [2 * DAY_MS, "mint", DAY_MS, "mint", "close"],
    ["authorized", "not_ready", "expired deadline_passed"],
    ["not_ready", "not_ready", "expired token_expired"],
  ],
  [
    "waits out a freeze",
    {},
    [freeze, "spend", "mint", lift, "spend"],
    ["realm_frozen", "not_ready", "executing"],
  ],
  [
    "is held if its unattended limit is lowered",
    {},
    [lower("unattended"), "spend", "mint"],
    ["policy_changed", "held unattended_limit"],
    ["executing", "not_ready"],
  ],
  [
    "is denied if its hard limit is lowered",
    {},
    [lower("limits"), "spend", "mint"],
    ["policy_changed", "denied limit_exceeded"],
    ["executing", "not_ready"],
  ],
  [
    "does not count against its limit twice",
    { amount: "9.99 EUR" },
    [lower("unattended"), "spend"],
    ["executing"],
  ],
  [
    "is not sent again after a suspension",
    {},
    ["spend", "lose", "resend?", suspend, reinstate, "resend?"],
    ["executing", "unknown", "resend", "agent_suspended"],
    ["executing", "unknown", "resend", "resend"],
  ],
  [
    "is not sent again during a freeze",
    {},
    ["spend", freeze, "resend?", lift, "resend?"],
    ["executing", "realm_frozen", "resend"],
  ],
  ["goes on its day", DATED, ["mint", 15 * HOUR, "mint"], ["not_ready", "authorized scheduled"]],
  [
    "stays ended by a suspension with no closing entry",
    DATED,
    [suspend, reinstate, DAY_MS, "mint", "close"],
    ["not_ready", "cancelled agent_suspended"],
    ["authorized scheduled", "still_open"],
  ],
  [
    "stays ended by a block",
    DATED,
    [setPayee({ blocked: true }), setPayee(), DAY_MS, "mint"],
    ["not_ready"],
    ["authorized scheduled"],
  ],
  [
    "stays ended by a change of details",
    DATED,
    [setPayee({ details: digestOf("other") }), setPayee(), DAY_MS, "mint"],
    ["not_ready"],
    ["authorized scheduled"],
  ],
  [
    "stays ended by an expiry",
    DATED,
    [(r) => r.renew({}, { expires: NOW + HOUR }), DAY_MS, (r) => r.renew(), "mint"],
    ["not_ready"],
    ["authorized scheduled"],
  ],
  [
    "ends with its agent's key",
    DATED,
    [rotate, DAY_MS, "mint", "close"],
    ["not_ready", "cancelled key_replaced"],
    ["authorized scheduled", "still_open"],
  ],
  [
    "keeps to a cut-off that is brought forward",
    DATED,
    [(r) => r.setCalendar({ timeZone: "UTC", cutOff: "08:00" }), DAY_MS, "close"],
    ["expired cut_off_passed"],
  ],
  [
    "ends if its bank's time zone changes",
    DATED,
    [(r) => r.setCalendar({ timeZone: "Asia/Tokyo" }), "close"],
    ["cancelled time_zone_changed"],
    ["still_open"],
  ],
])("an intent %s", (_name, params, script, results, underFirstRules = results) => {
  test("under the latest rules", () => expect(play(2, params, script)).toEqual(results));
  test("as version 1 had it", () => expect(play(1, params, script)).toEqual(underFirstRules));
});

test("the instants of a day are read from the log, and cannot be those of another day", () => {
  const realm = bareRealm();
  realm.setCalendar({ timeZone: "Europe/Berlin" });
  const [honest, moved, missing] = [0, 1, 2].map(() => realm.payment(DATED));
  const { window } = moved.facts;
  moved.facts.window = { ...window, opensAt: window.opensAt - DAY_MS, closesAt: window.closesAt - DAY_MS };
  missing.facts.window = undefined;
  const asked = vi.spyOn(Intl.DateTimeFormat.prototype, "formatToParts");
  expect(realm.run(honest).obligations).toMatchObject([{ at: Date.parse("2027-03-01T23:00:00Z") }]);
  expect([moved, missing].map(realm.run).map(gist)).toEqual(["invalid_command", "invalid_command"]);
  expect(asked).not.toHaveBeenCalled();
});

test("a realm moves to later rules once, and what was open is checked under them", () => {
  const realm = bareRealm(1);
  const dated = realm.payment(DATED);
  realm.run(dated);
  rotate(realm);
  const upgrade = (version) => realm.run({ kind: "rules.upgrade", version });
  expect([upgrade(3).code, upgrade(2), upgrade(2).code, upgrade(1).code]).toEqual([
    "invalid_command",
    { from: 1 },
    "rules_current",
    "unknown_command",
  ]);
  expect(gist(realm.run({ kind: "intent.close", intent: dated.id, by: "realm" }))).toBe(
    "cancelled key_replaced",
  );
});
