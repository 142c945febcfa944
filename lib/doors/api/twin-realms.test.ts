import { beforeAll, expect, test } from "vitest";
import { builtWithout, overriding, replacing } from "../../drill/testing/without-guards";
import { answersIn } from "./testing/twin-realms";

const SEEDS = Array.from({ length: Number(process.env.PROCURA_TWINS ?? 4) }, (_unused, seed) => seed);

test.each(SEEDS)(
  "an agent cannot tell two realms apart by what its grant does not cover (seed %i)",
  async (seed) => {
    const answers = await answersIn(seed, 0);
    expect(await answersIn(seed, 1)).toEqual(answers);
    const refused = Object.keys(answers).filter((question) => !answers[question].startsWith("200"));
    expect(refused).toEqual(["another's intent", "another's intent/receipt"]);
    const plans = Object.values(answers).filter((answer) => answer.includes('"admitted"'));
    expect(plans).toEqual(Array(5).fill(expect.stringContaining('"status":"completed"')));
  },
);

const guard = (question, ...edits) => ({ question, edits });

/** Each guard, with a question whose answer gives a secret away without it. */
const GUARDS = {
  "a stand-in for an IBAN": guard(
    "transactions.recent",
    replacing("features/plans/providers/transactions", "standInFor(registered)", "details.account.iban"),
  ),
  "a plan's payees": guard(
    "invoices.due",
    overriding("features/plans/providers/provider", "seesPayee", "args[1]"),
  ),
  "a plan's accounts": guard(
    "transactions.recent",
    replacing("features/plans/providers/provider", "allows(accounts, account)", "true"),
  ),
  "the payees of records": guard(
    "records?state=failed",
    overriding("features/bank/list-records", "coversPayee", "true"),
  ),
};

let without;
beforeAll(async () => void (without = await builtWithout(GUARDS, "lib/doors/api/testing/twin-realms.ts")));

test.each(Object.entries(GUARDS))("without %s, it can", async (name, { question }) => {
  const unguarded = without(name);
  let differs = false;
  for (const seed of SEEDS)
    differs ||=
      (await unguarded.answersIn(seed, 0))[question] !== (await unguarded.answersIn(seed, 1))[question];
  expect(differs).toBe(true);
});
