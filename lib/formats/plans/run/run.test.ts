import { describe, expect, it } from "vitest";
import { readInputs } from "../../../kernel/plans/language/inputs";
import { PAY_INVOICES_DUE, PAY_ONE_INVOICE } from "../examples";
import { admitted, everything, invoice, runAgainst } from "../testing/sample";
import { resumeRun } from "./run";

const ledger = (amounts) => (step) => ({
  value: step.kind === "read" ? amounts.map((amount, index) => invoice(index, `${amount} EUR`)) : null,
});
const paid = ({ steps }) => steps.filter(({ kind }) => kind === "emit").map(({ args }) => args.amount);
const evaluate = (expression) =>
  runAgainst(admitted(`export default plan({}, async () => ${expression});`), () => ({ value: null }))
    .outcome;

describe("a run", () => {
  it("pays what fits its budget", () => {
    const run = runAgainst(admitted(PAY_INVOICES_DUE), ledger([100, 2600, ...Array(9).fill(2500)]));
    expect(paid(run)).toEqual(["100.00 EUR", ...Array(7).fill("2500.00 EUR")]);
    expect(run.outcome).toMatchObject({ status: "completed", value: { sent: "17600.00 EUR" } });
  });

  it.each([
    ["each", [1, 2500.01], 1],
    ["total", Array(9).fill(2500), 8],
  ])("is stopped at `%s` when the plan does not test amounts itself", (_guard, amounts, count) => {
    const run = runAgainst(admitted(PAY_INVOICES_DUE.replace(/ {4}if .*\n/g, "")), ledger(amounts));
    expect(paid(run)).toHaveLength(count);
    expect(run.outcome).toMatchObject({ status: "failed", code: "bound_exceeded" });
  });

  it("refuses a list longer than the limit that its loops were counted by", () => {
    const run = runAgainst(admitted(PAY_INVOICES_DUE), ledger(Array(21).fill(1)));
    expect(run).toMatchObject({ steps: { length: 1 }, outcome: { code: "bad_answer" } });
  });

  it("resumes from every prefix of its journal at the step that follows", () => {
    const plan = admitted(PAY_INVOICES_DUE);
    const { steps, journal, outcome } = runAgainst(plan, ledger([1, 2, 3]));
    for (let done = 0; done <= journal.length; done++) {
      expect(resumeRun(plan, new Map(), journal.slice(0, done)).next.value).toEqual(steps[done] ?? outcome);
    }
  });

  it("undoes its effects newest first, going on past one that fails", () => {
    const plan = admitted(
      `export default plan({ effects: { "invoices.reserve": { calls: 3 } } }, async () => {
        for (const invoice of ["a", "b", "c"]) await invoices.reserve({ invoice });
        fail("changed-mind");
      });`,
      everything,
    );
    const run = runAgainst(plan, ({ index }) => (index === 4 ? { failed: "denied" } : { value: null }));
    expect(run.steps.slice(3).map(({ operation, args }) => `${operation} ${args.invoice}`)).toEqual(
      ["c", "b", "a"].map((name) => `invoices.release ${name}`),
    );
    expect(run.outcome).toEqual({
      status: "failed",
      code: "changed-mind",
      byPlan: true,
      undone: 2,
      notUndone: 1,
    });
  });

  it("needs every input that the plan uses", () => {
    const { proof } = admitted(PAY_ONE_INVOICE);
    expect(readInputs(proof, { document: 7 }).diagnostics).toMatchObject([{ code: "E_INPUT" }]);
    expect(readInputs(proof, { document: "a", other: 1 })).toEqual(new Map([["document", "a"]]));
  });
});

describe("evaluation", () => {
  it.each([
    ['money("1000 EUR").percent("19.5").plus(money("5.29 EUR"))', "200.29 EUR"],
    ['money("0.05 EUR").percent(50)', "0.03 EUR"],
    ['money("0 EUR").minus(money("0.05 EUR")).percent(50)', "-0.03 EUR"],
    ['money("1 EUR") === money("1.00 EUR")', true],
    ['[money("10 EUR"), money("9 EUR")].sortBy((each) => each).at(0)', "9.00 EUR"],
    ['[1, 2].sum((each) => money("2 EUR").times(each), money("0 EUR"))', "6.00 EUR"],
    ['day("2028-02-28").plusDays(2)', "2028-03-01"],
    ["`${1 + 2 * 3} ${money('1 JPY')} ${-7 % 4}`", "7 1 JPY -3"],
    ['[{ a: "X" }].find((each) => each.a === "Y")?.a.toLowerCase() ?? "none"', "none"],
    ["(1 > 2 ? { a: 1 } : { b: 2 }).a", null],
  ])("%s", (expression, value) => expect(evaluate(expression)).toMatchObject({ status: "completed", value }));

  it.each([
    ["9007199254740991 + 1", "overflow"],
    ["1 % 0", "division_by_zero"],
    ['money("1 EUR").gt(money("1 USD"))', "currency_mismatch"],
    ['day("9999-12-31").plusDays(1)', "overflow"],
    [`{ let text = "ab"; for (const turn of [${Array(20).fill(0)}]) text = text + text; }`, "too_much_text"],
    [`{ const text = "${"a".repeat(15_000)}"; return [${Array(20).fill("text")}]; }`, "result_too_large"],
  ])("fails rather than give a wrong answer (%#)", (expression, code) => {
    expect(evaluate(expression)).toMatchObject({ status: "failed", code, byPlan: false });
  });
});
