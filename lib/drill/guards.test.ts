import { beforeAll, expect, test } from "vitest";
import { ATTACKS } from "./attacks";
import { builtWithout, overriding, replacing } from "./testing/without-guards";

const guard = (classes, ...edits) => ({ classes: classes.split(" "), edits });
const noChainExpiry = overriding("kernel/grants/grant", "expiryOf", "Infinity");
const withoutLimit = (kind) =>
  overriding("kernel/grants/limits", "exceededLimit", `args[1] === "${kind}" ? undefined : real(...args)`);

/** Each guard, with the classes that escape without it. Where two checks back each other up, both go. */
const GUARDS = {
  "an envelope's signature": guard(
    "forged-envelope changed-parameters algorithm-confusion",
    overriding("kernel/crypto/jws", "isSignedBy", "true"),
  ),
  "a signed object's type": guard(
    "type-confusion",
    replacing("kernel/crypto/jws", "header.typ !== typ", "false"),
  ),
  "the audience": guard(
    "other-realm-envelope",
    replacing("features/intents/agent-request", "served.peek().identity?.origin === origin", "true"),
  ),
  "an envelope's lifetime": guard(
    "stale-envelope",
    overriding("kernel/agents/request", "checkLifetime", "undefined"),
  ),
  "the claim of a dry run": guard(
    "dry-run-envelope",
    replacing("kernel/agents/request", "dryRun !== false", "false"),
  ),
  idempotency: guard(
    "replayed-envelope",
    overriding(
      "kernel/intents/envelope",
      "intentIdOf",
      "real(args[0], args[1], args[2], String(Math.random()))",
    ),
  ),
  "the business key": guard(
    "repeated-invoice",
    overriding("kernel/references/duplicates", "repeatsOf", "{}"),
  ),
  "key rotation": guard(
    "retired-key",
    replacing("kernel/agents/changes", "Object.assign(agent, { name, owner, key, kid, models, tools })", "0"),
  ),
  scope: guard("outside-grant", overriding("kernel/grants/scope", "outOfScope", "undefined")),
  policy: guard(
    "forbidden-by-rule",
    overriding("kernel/checks/ask-policy", "askPolicy", "{ obligations: [], permits: [] }"),
  ),
  narrowing: guard("widened-chain", overriding("kernel/grants/narrowing", "checkNarrower", "undefined")),
  "the holder of a cited grant": guard(
    "spliced-chain",
    replacing("kernel/intents/normal-form", "leaf?.agent === proposal.agent", "leaf"),
  ),
  "the holder of a parent grant": guard(
    "spliced-chain",
    replacing("kernel/grants/delegate-grant", "parent?.agent !== holder", "!parent"),
  ),
  "a grant's start": guard(
    "expired-chain",
    replacing("kernel/grants/grant", "time < terms.notBefore", "false"),
  ),
  "a grant's end": guard(
    "expired-chain",
    replacing("kernel/grants/grant", "time >= terms.expires", "false"),
    noChainExpiry,
  ),
  "time that never goes back": guard(
    "revived-chain",
    overriding("engine/clock", "realmClock", "{ ...real(...args), now: args[0].wall }"),
  ),
  revocation: guard(
    "revoked-chain revoked-after-approval revoked-token",
    replacing("kernel/grants/grant", "revokedAt !== undefined", "false"),
  ),
  "a sub-agent's inherited suspension": guard(
    "shed-suspension",
    replacing("kernel/intents/normal-form", "state.agents.get(proposal.agent)!.root", "proposal.agent"),
  ),
  freezes: guard("frozen frozen-token", overriding("kernel/stops/freeze-on", "freezeOn", "undefined")),
  "the second admin": guard(
    "lone-admin",
    replacing("kernel/signing/sign-change", "proposer === signature.person", "false"),
  ),
  "unattended limits": guard("limit-race splitting", withoutLimit("unattended")),
  "hard limits": guard("approved-overspend", withoutLimit("limits")),
  "charging every ancestor": guard(
    "limit-race",
    overriding("kernel/grants/limits", "exceededLimit", "real(args[0].slice(-1), ...args.slice(1))"),
  ),
  "a window's last millisecond": guard(
    "window-edges",
    overriding("kernel/grants/meter", "usageOf", "real(args[0], args[1] + 1, args[2])"),
  ),
  "pausing on a wild clock": guard(
    "clock-steps",
    replacing("engine/clock", "Math.abs(leadMs) <= LEEWAY_MS", "true"),
  ),
  "a person's signature": guard(
    "forged-vote replayed-vote other-realm-vote",
    overriding("kernel/signing/signature", "signsStatement", "true"),
  ),
  "one vote a person": guard(
    "duplicated-vote",
    replacing("kernel/approvals/quorum", "counted.includes(voter.person)", "false"),
    replacing("kernel/approvals/approval-request", "counted.includes(person.id)", "false"),
    replacing(
      "kernel/approvals/approval-request",
      "counting.findLast(({ person }) => person === approval.person)",
      "approval",
    ),
  ),
  "segregation of duties": guard(
    "self-cast-vote",
    overriding("kernel/approvals/voters", "checkSegregation", "undefined"),
  ),
  "the deadline": guard(
    "late-vote",
    replacing("kernel/intents/revalidate", "time < intent.deadline", "true"),
  ),
  "checking the payee again": guard(
    "payee-changed-after-approval",
    replacing("kernel/checks/authority", "!reachesSamePayee(state, intent, intent.findings.payee)", "false"),
  ),
  "checking the policy again": guard(
    "forbidden-after-approval",
    replacing(
      "kernel/tokens/mint-token",
      "assess(state, checked, findings, context)",
      "{ obligations: [], permits: [] }",
    ),
  ),
  "voiding a suspended person's vote": guard(
    "approver-suspended",
    overriding("kernel/approvals/approval-request", "stillCounts", "true"),
  ),
  "a token's signature": guard(
    "forged-token",
    replacing("kernel/tokens/spend-token", "crypto.verify(key, signingInput, signature)", "true"),
  ),
  "a token's one executor": guard(
    "stolen-token",
    replacing("kernel/tokens/spend-token", "command.executor !== executor", "false"),
  ),
  "single use": guard(
    "replayed-token",
    replacing("kernel/tokens/spend-token", "hasUnspentToken(intent)", "true"),
    overriding("kernel/intents/transitions", "isTransition", "true"),
  ),
  "a token's expiry": guard(
    "late-token",
    overriding("kernel/intents/revalidate", "hasExpiredToken", "false"),
  ),
  "the bound on a plan's run": guard(
    "plan-escape",
    overriding("kernel/plans/language/bound", "charge", "args[1]"),
  ),

  // The two gaps that the first paper found in its own design.
  "ending a token with its chain": guard(
    "token-outlives-chain",
    noChainExpiry,
    replacing(
      "kernel/tokens/spend-token",
      "revalidate(state, intent, time)",
      "revalidate(state, intent, intent.time)",
    ),
  ),
  "a witness": guard(
    "rollback",
    overriding("features/evidence/ask-witness", "halt", 'Promise.resolve({ kind: "overtaken" })'),
    overriding("features/evidence/vouching", "sizeToRemember", "0"),
  ),
};

let without;
beforeAll(async () => void (without = await builtWithout(GUARDS, "lib/drill/drill.ts")));

test("every class of attack is shown to be able to escape", () => {
  const shown = new Set(Object.values(GUARDS).flatMap(({ classes }) => classes));
  expect([...shown].sort()).toEqual(Object.keys(ATTACKS).sort());
});

test.each(Object.entries(GUARDS))("without %s, the drill reports escapes", async (name, { classes }) => {
  const report = await without(name).drill({ seed: "1", classes, attempts: 160 * classes.length });
  expect(classes.filter((each) => report.classes[each].unauthorized === 0)).toEqual([]);
});
