export {
  RUN_INTENTS,
  joinBackTests,
  type BackTest,
  type Difference,
  type Differences,
} from "./back-test-summary";
export { TEST_WORDS, danglingNames, describeCondition, describeEffect } from "./describe";
export { readText, readYaml, writeYaml } from "./files";
export {
  BLANK_RULE,
  TESTS,
  attributesFor,
  ruleText,
  withRule,
  withoutRule,
  type Condition,
  type RuleForm,
  type Span,
  type Test,
} from "./form";
export { outlinePolicy, type RuleOutline } from "./outline";
export { rebaseText } from "./rebase";
export { fromTyped, isTypeable, toTyped, type TypedCondition } from "./typed-condition";
