import { describe, expect, it } from "vitest";
import { MESSAGES } from "../../../kernel/plans/language/messages";
import { PAY_ONE_INVOICE } from "../examples";
import { admitted, check, codesOf } from "../testing/sample";

const planOf = (body, before = "") =>
  `${before}\nexport default plan({ needs: ["invoices.due"] }, async () => {\nconst due = await invoices.due({ limit: 5 });\n${body}\n});`;

describe("TypeScript as a model writes it", () => {
  const { proof } = admitted(PAY_ONE_INVOICE);
  it.each([
    ["single quotes", PAY_ONE_INVOICE.replaceAll('"', "'")],
    ["CRLF and a byte-order mark", `\uFEFF${PAY_ONE_INVOICE.replaceAll("\n", "\r\n")}`],
    ["no semicolons", PAY_ONE_INVOICE.replaceAll(";", "")],
    ["a fence", `\`\`\`ts\n${PAY_ONE_INVOICE}\`\`\`\n`],
    [
      "prose around a fence",
      `Here's the plan:\r\n\r\n\`\`\`typescript\r\n${PAY_ONE_INVOICE}\`\`\`\r\nIt pays “one” bill.`,
    ],
    ["a fence that is never closed", `\`\`\`\n${PAY_ONE_INVOICE}`],
    ["a fence in a comment", `/*\n\`\`\`\nexport default 1\n\`\`\`\n*/\n${PAY_ONE_INVOICE}`],
    [
      "annotations and comments",
      PAY_ONE_INVOICE.replace("text =", "text: string /* ünï */ =")
        .replace("bill =", "bill: Invoice | null =")
        .replace("async ()", 'async (): Promise<{ status: "paid" | "needs-review" }>'),
    ],
  ])("is admitted with %s", (_name, source) => {
    expect(admitted(source).proof).toMatchObject({ exposure: proof.exposure, calls: proof.calls });
  });

  it("reports lines of the text as it was sent", () => {
    const source = `Plan:\r\n\`\`\`ts\r\n${PAY_ONE_INVOICE.replace("bill.payee", "claim.iban")}\`\`\``;
    expect(check(source).diagnostics).toMatchObject([{ code: "E_TAINT", line: 11, column: 57 }]);
  });

  it.each([
    "const [bill] = due; if (!bill) return; const { amount, id: number } = bill; return { amount, number };",
    "const bill = due.find((item) => item.id === 'a'); if (bill === undefined) fail('none'); return bill.id;",
    "const bill = due.at(0); return bill && bill.amount.gt(money('1 EUR')) ? bill.id : bill?.supplier.toLowerCase();",
    "let best: Invoice | null = null; for (const bill of due) { if (best === null || bill.amount.gt(best.amount)) best = bill; } return best?.id;",
    "let count: number = 0; for (const bill of due) { count++; count += 2; } if (due.length) return count;",
    "return due.filter((bill: Invoice, index): boolean => { const late = bill.dueOn < day('2027-01-01'); return late && index < 3; });",
  ])("is admitted: %s", (body) => expect(codesOf(planOf(body))).toEqual([]));

  it("admits types and interfaces", () => {
    const types = "type Status = 'a' | 'b'; interface Result { status: Status; note?: string }";
    expect(codesOf(planOf("const result: Result = { status: 'a' }; return result;", types))).toEqual([]);
  });
});

describe("what is outside the subset is told what to change", () => {
  it.each([
    ["due[0];", "computed"],
    ["due['constructor']();", "computed"],
    ["due.constructor;", "fieldName"],
    ["({ __proto__: due });", "fieldName"],
    ["({ get a() { return 1; } });", "property"],
    ["({ a: 1, a: 2 });", "duplicate"],
    ["[...due];", "spread"],
    ["due as any;", "cast"],
    ["due.at(0)!;", "cast"],
    ["this;", "construct"],
    ["new Date();", "construct"],
    ["try {} catch {}", "tryCatch"],
    ["throw 1;", "throwing"],
    ["for (let n = 0; n < 1; n++) {}", "loop"],
    ["for (const key in due) {}", "loop"],
    ["/a/;", "regex"],
    ["1.5;", "number"],
    ["1e3;", "number"],
    ["4 / 2;", "operator"],
    ["typeof due;", "operator"],
    ["due == null;", "looseEquality"],
    ["var old = 1;", "variable"],
    ["let empty;", "variable"],
    ["const run = () => 1;", "functionValue"],
    ["const { a = 1 } = due;", "pattern"],
    ["const \\u0061 = 1;", "identifier"],
    ["const pаyee = 1;", "identifier"],
    ["// \u202E", "hiddenCharacter"],
    ["('\\u202E');", "hiddenCharacter"],
    ["('\\uD800');", "hiddenCharacter"],
    ["due.length = 0;", "assignment"],
    ["due = [];", "assignment"],
    ["due.reduce(1);", "method"],
    ["await import('fs');", "importForm"],
    ["tag`text`;", "expression"],
    ["invoices.due({ limit: 1 });", "awaiting"],
    ["due.map(async () => await invoices.due({ limit: 1 }));", "impureCallback"],
    ["let n = 0; due.map(() => { n = 1; });", "impureCallback"],
    ["money(input.amount);", "moneyLiteral"],
    ["day('2027-02-30');", "dayLiteral"],
    ["const paid: string[] = []; paid.push('a');", "listChange"],
    ["return input;", "inputUse"],
  ])("%s", (body, fault) => {
    expect(check(planOf(body)).diagnostics[0]).toMatchObject({ line: 4, message: MESSAGES.E_SYNTAX[fault] });
  });

  it.each([
    ["import fs from 'node:fs';", "importForm"],
    ["import { pay } from './pay';", "importForm"],
    ["import { plan } from 'procura';", "importedGlobal"],
    ["declare const emit: any;", "declare"],
    ["declare function shell(): void;", "declare"],
    ["const CAP = 1;", "topLevel"],
    ["function again() { again(); }", "recursion"],
    ["function invoices() {}", "shadowing"],
  ])("%s", (before, fault) => {
    expect(check(planOf("", before)).diagnostics[0]).toMatchObject({
      line: 1,
      message: MESSAGES.E_SYNTAX[fault],
    });
  });

  it.each([
    "eval('1');",
    "Math.random();",
    "Date.now();",
    "process.env;",
    "globalThis;",
    "console.log(1, 2);",
  ])("has no global %s", (body) => expect(codesOf(planOf(body))).toEqual(["E_UNGRANTED"]));

  it.each([
    "",
    "export default 1;",
    PAY_ONE_INVOICE.replace("needs:", "realm: 'other', needs:"),
    PAY_ONE_INVOICE.replace("calls: 1", "calls: 0 + 1"),
  ])("needs one plan with a literal header (%#)", (source) => expect(codesOf(source)).toEqual(["E_SYNTAX"]));
});

describe("source that would hold the parser", () => {
  it.each([
    ["<T>(a=".repeat(40), "deadline"],
    ["async<T>(a=".repeat(40), "deadline"],
    ["f<".repeat(100), "deadline"],
    [`${"(/*)*/".repeat(65)}1${")".repeat(65)}`, "depth"],
    ["[".repeat(30_000), "depth"],
  ])("is refused with no help from a clock (%#)", (body, fault) => {
    expect(check(planOf(body)).diagnostics).toMatchObject([{ fault }]);
  });
});
