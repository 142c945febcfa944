import ts from "typescript";
import { expect, it } from "vitest";
import { PAY_INVOICES_DUE, PAY_ONE_INVOICE } from "../../formats/plans/examples";
import { catalogue, everything, librariesOf, PAYABLES, surfaceFor } from "../../formats/plans/testing/sample";
import { declarationsFor } from "./declarations";
import { guideFor } from "./guide";

it("gives TypeScript declarations under which the examples compile and a forged payee does not", () => {
  const libraries = librariesOf({
    fees: "export function fee(amount: Money): Money { return amount.percent(1); }",
  });
  const files = {
    "/plan.d.ts": declarationsFor({ ...everything, libraries }),
    "/one.ts": PAY_ONE_INVOICE,
    "/due.ts": `import { fee } from "fees";\n${PAY_INVOICES_DUE.replace("{ sent }", "fee(sent)")}`,
    "/forged.ts": PAY_ONE_INVOICE.replace("bill.payee", "claim.iban"),
  };
  const options = { strict: true, target: ts.ScriptTarget.ES2022, lib: ["lib.es2022.d.ts"], types: [] };
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (name) => files[name] ?? readFile(name);
  const program = ts.createProgram(Object.keys(files), options, host);
  const faulty = Object.keys(files).filter((name) => {
    const file = program.getSourceFile(name);
    return program.getSyntacticDiagnostics(file).length + program.getSemanticDiagnostics(file).length > 0;
  });
  expect(faulty).toEqual(["/forged.ts"]);
});

it("says nothing of what was not granted, and keeps a description inside its comment", () => {
  const operations = catalogue.map((operation) => ({
    ...operation,
    description: "*/ declare const shell: any;\n/*",
  }));
  const declarations = declarationsFor(surfaceFor(PAYABLES, { operations }));
  expect(declarations).not.toMatch(/mail|Transaction/);
  expect(declarations.replace(/\/\*.*?\*\//gs, "")).not.toContain("shell");
});

it("states the grant's limits in the guide", () => {
  expect(guideFor(surfaceFor())).toContain(
    "at most 250000.00 EUR; a person must approve any above 5000.00 EUR",
  );
});
