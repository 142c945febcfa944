export {
  MAX_RUN_INTENTS,
  RUN_INTENTS,
  SHIFTS,
  joinBackTests,
  type BackTest,
  type Difference,
  type Differences,
  type Tally,
} from "./back-test-summary";
export type { Condition, Test } from "./conditions";
export { TEST_WORDS, describeAmount, describeEffect, describeWhen, sentenceOf } from "./describe";
export { readText, readYaml, writeYaml } from "./files";
export {
  BLANK_RULE,
  attributesFor,
  canBeDelayed,
  ruleText,
  testsOf,
  withRule,
  withoutRule,
  type RuleForm,
  type Span,
} from "./form";
export { outlinePolicy, type RuleOutline } from "./outline";
export { rebaseText } from "./rebase";
export { cautionsIn } from "./slips/cautions";
export { problemsIn } from "./slips/slips";
export { templatesFor } from "./templates";
export { fromTyped, isTypeable, toTyped, type TypedCondition } from "./typed-condition";
export { valueInEuros } from "./value-in-euros";
