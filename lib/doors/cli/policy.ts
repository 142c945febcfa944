import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { nodePolicyEngine } from "../../adapters/cedar/node";
import { readText, readYaml, writeYaml } from "../../features/policy/files";
import { problemsIn } from "../../features/policy/slips/slips";
import { standardOperations } from "../../formats/standard-operations";
import { declaredSchema } from "../../kernel/attributes/declared";
import { operationSchema } from "../../kernel/catalogue/operation";
import { currentOperations } from "../../kernel/lookup";
import { rateTableSchema } from "../../kernel/money/rates";
import { casesSchema, runCases } from "../../kernel/policy/cases";
import { NO_DECLARATIONS } from "../../kernel/policy/extras";
import { cedarSchema } from "../../kernel/policy/schema";
import { orThrow, type Refusal } from "../../kernel/refusal";

const FILES = {
  rules: "policy.cedar",
  cases: "cases.yaml",
  operations: "operations.yaml",
  declarations: "declarations.yaml",
  schema: "schema.cedarschema",
};

const declarationsSchema = z.strictObject({ attributes: declaredSchema, rates: rateTableSchema.optional() });

function load<T>(path: string, read: (name: string, bytes: Uint8Array) => T | Refusal): T {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new Error(`There is no file ${path}`);
  return orThrow(read(path, readFileSync(path)));
}

const loadYaml = <T>(path: string, schema: z.ZodType<T>) =>
  load(path, (name, bytes) => readYaml(name, bytes, schema));

/** Exits with 1 unless the rules are valid and every case passes. A run with no cases fails, since it shows nothing. */
export function testPolicy(
  path: string,
  options: { cases?: string; operations?: string; json?: boolean },
): void {
  const rules = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, FILES.rules) : path;
  const beside = (name: string) => join(dirname(rules), name);
  const text = load(rules, readText);
  const cases = loadYaml(options.cases ?? beside(FILES.cases), casesSchema);
  const catalogue = options.operations ?? beside(FILES.operations);
  const operations =
    options.operations || existsSync(catalogue)
      ? loadYaml(catalogue, z.array(operationSchema))
      : standardOperations("bank");

  const declarations = beside(FILES.declarations);
  const realm = {
    ...NO_DECLARATIONS,
    ...(existsSync(declarations) && loadYaml(declarations, declarationsSchema)),
  };

  const engine = nodePolicyEngine();
  const problems = problemsIn(engine, text, { ...realm, operations });
  const results = problems.length > 0 ? [] : runCases(engine.compile(text), cases, operations, realm);
  const failures = results.filter(({ failure }) => failure).length;
  const passed = results.length > 0 && failures === 0;
  process.exitCode = passed ? 0 : 1;

  if (options.json) return console.log(JSON.stringify({ passed, problems, cases: results }));
  for (const { line = 1, column = 1, message } of problems)
    console.log(`${rules}:${line}:${column}: ${message}`);
  for (const { name, failure } of results) console.log(failure ? `FAIL ${name}: ${failure}` : `ok   ${name}`);
  if (problems.length > 0) console.log("The rules are not valid, so no case was run.");
  else if (results.length === 0) console.log("The rules are valid, but there are no cases to run.");
  else console.log(`${results.length - failures} of ${results.length} cases passed.`);
}

/** Writes the policy in force as the files that `testPolicy` reads. */
export async function exportPolicy(options: {
  data: string;
  realm: string;
  out: string;
  force?: boolean;
  json?: boolean;
}): Promise<void> {
  const paths = Object.values(FILES).map((name) => join(options.out, name));
  const existing = paths.find((path) => existsSync(path));
  if (existing && !options.force) throw new Error(`${existing} already exists. Add --force to replace it`);

  // Loaded here, so that testing a policy starts without the gateway.
  const { withRealm } = await import("./with-realm");
  const {
    text,
    cases = [],
    operations,
    realm,
  } = await withRealm(options, (gateway) =>
    gateway.read((state) => ({
      ...state.policy,
      operations: currentOperations(state),
      realm: {
        attributes: state.attributes,
        rates: state.rates && rateTableSchema.strip().parse(state.rates),
      },
    })),
  );

  mkdirSync(options.out, { recursive: true });
  const contents = [
    text,
    writeYaml(cases),
    writeYaml(operations),
    writeYaml(realm),
    cedarSchema(operations, { ...NO_DECLARATIONS, ...realm }),
  ];
  paths.forEach((path, position) => writeFileSync(path, contents[position]!));
  console.log(options.json ? JSON.stringify({ files: paths }) : paths.join("\n"));
}
