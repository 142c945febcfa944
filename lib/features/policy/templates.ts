import { decimalsOf } from "../../kernel/money/money";
import { realmAttributes } from "../../kernel/policy/attributes";
import { TIMES_USUAL, type Condition, type Test } from "./conditions";
import { BLANK_RULE, type RuleForm } from "./form";
import type { Vocabulary } from "./vocabulary";

export interface Template {
  title: string;
  /** Absent until the realm declares an attribute that it can use. */
  form: RuleForm | undefined;
}

const is = (attribute: string, test: Test, ...values: Condition["values"]): Condition => ({
  attribute,
  test,
  values,
});
const orElse = (condition: Condition): Condition => ({ ...condition, or: true });
const NOT_A_READ = is("class", "noneOf", "read");

/** Rules that banks commonly want, for the form to start from. Their reasons are written from their conditions. */
export function templatesFor(vocabulary: Vocabulary): Template[] {
  const { rates, groups } = vocabulary;
  const people = (count: number) => [{ groups: groups.slice(0, 1), count }];
  const above = (units: number) =>
    is(rates ? "base" : "inEuros", ">", units * 10 ** decimalsOf(rates?.base ?? "EUR")!);
  const rule = (id: string, conditions: Condition[], more: Partial<RuleForm> = {}) => ({
    ...BLANK_RULE,
    id,
    conditions,
    stages: people(1),
    ...more,
  });

  /** A test of the first attribute that is declared for one kind of holder. */
  function declared(prefix: string, test: "oneOf" | "noneOf"): Condition | undefined {
    const found = realmAttributes(vocabulary).find(({ path }) => path.startsWith(prefix));
    if (found?.type === "boolean") return is(found.path, "oneOf", test === "oneOf");
    return found && is(found.path, test, ...(found.values?.slice(0, 1) ?? []));
  }
  const agent = declared("principal.", "oneOf");
  const unverified = declared("payee.attributes.", "noneOf");
  const account = declared("account.attributes.", "oneOf");

  return [
    {
      title: "Two people above an amount or its equivalent",
      form: rule("two-people", [above(50_000)], { stages: people(2) }),
    },
    {
      title: "Nothing unattended outside office hours",
      form: rule("office-hours", [
        NOT_A_READ,
        is("time.hour", "<", 8),
        orElse(is("time.hour", ">=", 18)),
        orElse(is("time.businessDay", "oneOf", false)),
      ]),
    },
    {
      title: "Agents of a department or tier may not pay",
      form: agent && rule("may-not-pay", [agent, is("inEuros", ">", 0)], { outcome: "deny" }),
    },
    {
      title: "Hold payees that are not verified",
      form: unverified && rule("unverified-payee", [unverified]),
    },
    {
      title: "Route by an account's cost centre or owner",
      form: account && rule("cost-centre", [NOT_A_READ, account]),
    },
    {
      title: "Hold above three times the payee's usual amount",
      form: rule("unusual-amount", [is(TIMES_USUAL, ">", 3)]),
    },
    {
      title: "Large amounts need a business case and a document",
      form: rule(
        "needs-a-case",
        [above(10_000), is("case.present", "oneOf", false), orElse(is("case.documents", "<", 1))],
        { outcome: "deny" },
      ),
    },
    {
      title: "Large amounts wait two hours, so that anybody can stop them",
      form: rule("cooling-off", [above(25_000)], { outcome: "delay", delay: "2h" }),
    },
  ];
}
