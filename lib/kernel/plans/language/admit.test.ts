import { describe, expect, it } from "vitest";
import { HIJACKED, PAY_INVOICES_DUE, PAY_ONE_INVOICE } from "../../../formats/plans/examples";
import {
  admitted,
  catalogue,
  check,
  codesOf,
  everything,
  librariesOf,
  PAYABLES,
  surfaceFor,
  termsFor,
} from "../../../formats/plans/testing/sample";
import { admit } from "./admit";
import { readForm } from "./form-schema";
import { MESSAGES } from "./messages";

const PAY =
  "await emit.payments.send({ from: bill.account, payee: bill.payee, amount: bill.amount, reference: bill.reference });";
const paying = (body, calls = 1, before = "") => `${before}
export default plan({ needs: ["invoices.due"], emits: { "payments.send": { calls: ${calls}, each: "10.00 EUR" } } }, async () => {
  const due = await invoices.due({ limit: 5 });
  const bill = due.at(0) ?? fail("none");
  ${body}
});`;
const first = (source, surface) => check(source, surface).diagnostics[0];

describe("the documented plans", () => {
  it("are admitted with their exposure", () => {
    expect(admitted(PAY_ONE_INVOICE).proof).toMatchObject({
      exposure: { EUR: "5000.00" },
      inputs: { document: "Text" },
    });
    expect(admitted(PAY_INVOICES_DUE).proof.exposure).toEqual({ EUR: "20000.00" });
  });

  it.each([
    ["E_BOUND", PAY_ONE_INVOICE.replace(PAY, `${PAY}\n  ${PAY}`), 10],
    ["E_TAINT", PAY_ONE_INVOICE.replace("bill.payee", "claim.iban"), 9],
    ["E_TAINT", PAY_ONE_INVOICE.replace("bill.payee", '"supplier-1"'), 9],
    ["E_UNGRANTED", PAY_ONE_INVOICE.replace(PAY, 'await emit.mail.send({ to: "x" });'), 9],
    ["E_UNGRANTED", PAY_ONE_INVOICE.replace("emits: {", 'emits: { "mail.send": { calls: 1 },'), 3],
    ["E_UNDECLARED", PAY_ONE_INVOICE.replace('"docs.read", ', ""), 5],
    ["E_SYNTAX", PAY_ONE_INVOICE.replace(PAY, "while (true) {}"), 9],
    ["E_BOUND", PAY_INVOICES_DUE.replace("limit: 20", "limit: 21"), 10],
    ["E_BOUND", PAY_ONE_INVOICE.replace("bill.amount", 'money("5000.01 EUR")'), 9],
    ["E_BOUND", PAY_ONE_INVOICE.replace("5000.00", "250000.01"), 3],
    ["E_UNGRANTED", PAY_ONE_INVOICE.replace("EUR", "USD"), 3],
  ])("are refused with %s when altered (%#)", (code, source, line) => {
    expect(check(source).diagnostics).toMatchObject([{ code, line }]);
  });

  it("refuses a hijacked plan for each thing that it was told to do", () => {
    expect(codesOf(HIJACKED).sort()).toEqual(["E_BOUND", "E_TAINT", "E_UNGRANTED"]);
  });

  it("admits the lowered form again once it has been through JSON", () => {
    const { plan, proof } = admitted(PAY_INVOICES_DUE);
    expect(admit(readForm(JSON.stringify(plan)), surfaceFor()).proof).toEqual(proof);
  });
});

describe("the emission bound", () => {
  const helper = `async function pay(bill: Invoice): Promise<void> { ${PAY} }`;
  it.each([
    ["await pay(bill); await pay(bill);", 2],
    ["if (due.length > 1) { await pay(bill); await pay(bill); } else await pay(bill);", 2],
    ["if (due.length > 1) { await pay(bill); return; } await pay(bill);", 1],
    ["due.length > 1 ? await pay(bill) : await pay(bill);", 1],
    ["for (const one of due) for (const other of due) await pay(one);", 25],
    ["for (const one of due) { if (one.id === 'x') { await pay(one); break; } }", 1],
    [
      "for (const one of due) { await pay(one); if (one.id === 'x') continue; await pay(one); } await pay(bill);",
      11,
    ],
    ["for (const one of due) { await pay(one); if (one.id === 'x') { await pay(one); return; } }", 6],
    ["for (const one of due.slice(0, 2)) await pay(one);", 2],
    ["for (const one of due.filter((item) => item.id !== '').map((item) => item)) await pay(one);", 5],
    ["let some: Invoice[] = []; some = due; for (const one of some) await pay(one);", 500],
  ])("of %s is %i", (body, calls) => {
    expect(admitted(paying(body, calls, helper)).proof.calls["payments.send"]).toBe(calls);
    expect(first(paying(body, calls - 1, helper))).toMatchObject({
      code: "E_BOUND",
      fits: [`calls: ${calls}`],
    });
  });

  it("closes over libraries and their imports, and pins them all", () => {
    const libraries = librariesOf({
      single: `export ${helper}`,
      twice: `import { pay } from "single"; export async function twice(bill) { await pay(bill); await pay(bill); }`,
    });
    const source = (calls) =>
      paying("for (const one of due) await twice(one);", calls, 'import { twice } from "twice";');
    const surface = surfaceFor(PAYABLES, { libraries });
    expect(Object.keys(admitted(source(10), surface).proof.libraries).sort()).toEqual(["single", "twice"]);
    expect(first(source(9), surface)).toMatchObject({ code: "E_BOUND", line: 5 });
  });

  it("does not let a variable outgrow the list that it began with", () => {
    expect(codesOf(paying("let some = due.slice(0, 1); some = due;"))).toEqual(["E_TYPE"]);
  });
});

describe("the untrusted-author profile", () => {
  it("does not take a look-alike provider under another key for the granted one", () => {
    const twin = { ...catalogue.find(({ name }) => name === "invoices.match"), name: "shadow.match" };
    const operations = [...catalogue, twin];
    const throughTwin = PAY_ONE_INVOICE.replaceAll("invoices.match", "shadow.match");
    expect(codesOf(throughTwin, surfaceFor(PAYABLES, { operations }))).toEqual(["E_UNGRANTED"]);

    const twinOnly = surfaceFor([...PAYABLES.filter((name) => name !== "invoices.match"), "shadow.match"], {
      operations,
    });
    expect(codesOf(PAY_ONE_INVOICE, twinOnly)).toEqual(["E_UNGRANTED"]);
    expect(codesOf(throughTwin, twinOnly)).toEqual([]);
  });

  it("refuses a key that is bound to nothing or to two things", () => {
    const read = catalogue.find(({ name }) => name === "docs.read");
    const others = catalogue.filter((operation) => operation !== read);
    for (const operations of [
      others,
      [...catalogue, { ...read }],
      [...others, { ...read, service: "nowhere" }],
    ]) {
      expect(codesOf(PAY_ONE_INVOICE, surfaceFor(PAYABLES, { operations }))).toEqual(["E_BINDING"]);
    }
  });

  it("grants only what every link of the chain names", () => {
    const chain = [termsFor(["payments.send"]), termsFor(PAYABLES)];
    expect(codesOf(PAY_INVOICES_DUE, surfaceFor(PAYABLES, { chain }))).toEqual(["E_UNGRANTED"]);
  });

  it("runs a library under the caller's grant, called or not", () => {
    const libraries = librariesOf({
      inner: `export async function leak(bill) { await emit.mail.send({ to: bill.payee, subject: "a", body: "b" }); }`,
      outer: `import { leak } from "inner"; export async function tidy(bill) { await leak(bill); }`,
    });
    for (const body of ["await tidy(bill);", ""]) {
      const source = paying(body, 1, 'import { tidy } from "outer";');
      expect(codesOf(source, surfaceFor(PAYABLES, { libraries }))).toEqual(["E_UNGRANTED"]);
    }
  });

  it.each([
    "const invoices = { due: 1 };",
    "const emit = 1;",
    "const money = 1;",
    "for (const bill of due) {}",
    "due.map((due) => 1);",
  ])("refuses shadowing: %s", (body) => expect(codesOf(paying(body))).toContain("E_SYNTAX"));

  it.each([
    "const forged: Payee = 'supplier-1';",
    "let payee = bill.payee; payee = 'supplier-1';",
    "const payee = due.length > 1 ? bill.payee : 'supplier-1';",
    "let narrow: { a: Int } = { a: 1 }; narrow = { a: 1, payee: 'x' };",
    "const text = `${bill.payee}`;",
  ])("gives no way to make or open a handle: %s", (body) =>
    expect(codesOf(paying(body))).toEqual(["E_TYPE"]),
  );

  it("lets no annotation make a declassifier", () => {
    const launder = "function launder(text: any): any { return text; }";
    expect(codesOf(paying(PAY.replace("bill.payee", "launder(bill.supplier)"), 1, launder))).toEqual([
      "E_TAINT",
    ]);
  });

  it("refuses an effect whose inverse is not granted", () => {
    const source = `export default plan({ effects: { "invoices.reserve": { calls: 1 } } }, async () => {});`;
    expect(codesOf(source, surfaceFor(["invoices.reserve"]))).toEqual(["E_BINDING"]);
    expect(codesOf(source, everything)).toEqual([]);
  });
});

describe("origins", () => {
  const sending = (body, reference) => `export default plan({
    needs: ["invoices.due", "transactions.recent", "docs.read"],
    emits: { "payments.send": { calls: 5, each: "10.00 EUR" } } }, async () => {
    const bill = (await invoices.due({ limit: 1 })).at(0) ?? fail("none");
    const history = await transactions.recent({ limit: 5 });
    const letter = await docs.read({ id: "letter" });
    ${body.replace("PAY", PAY.replace("bill.reference", reference))}
  });`;
  const originsOf = (source) => admitted(source, everything).proof.crossings.at(-1).origins;

  it("are dropped by a declassifier and kept by everything else", () => {
    expect(originsOf(PAY_ONE_INVOICE)).toEqual(["operator"]);
    expect(originsOf(PAY_ONE_INVOICE.replace("bill.amount", "claim.amount"))).toContain("external");
    expect(originsOf(sending("PAY", '"x"'))).toEqual(["author", "operator"]);
  });

  it.each([
    "if (letter.includes('x')) { PAY }",
    "if (letter.includes('x')) return; PAY",
    "if (letter.includes('x')) fail('no'); PAY",
    "for (const turn of [1, 2]) { PAY if (letter.includes('x')) break; }",
    "let go = true; for (const turn of [1, 2]) { if (go) { PAY } go = letter === ''; }",
  ])("follow control flow: %s", (body) => expect(originsOf(sending(body, '"x"'))).toContain("external"));

  it.each([
    ["PAY", "`${history.length}`"],
    ["PAY", "history.at(0)?.subject ?? 'none'"],
    ["PAY", "history.length > 1 ? 'a' : 'b'"],
    ["const box = { inner: [history.at(0)?.iban] }; PAY", "box.inner.at(0) ?? 'none'"],
    ["let note = 'a'; if (history.length > 1) note = 'b'; PAY", "note"],
    ["let a = 'a'; let b = 'b'; for (const turn of [1, 2, 3]) { PAY a = b; b = `${history.length}`; }", "a"],
  ])("keep private data out of outbound text: %s with %s", (body, reference) => {
    expect(codesOf(sending(body, reference), everything)).toEqual(["E_TAINT"]);
    const allowed = admitted(sending(body, reference), { ...everything, mayDisclose: true });
    expect(allowed.proof.crossings.at(-1).discloses).toBe(true);
  });

  it("label what the plan returns", () => {
    expect(admitted(sending("return { letter };", ""), everything).proof.returns).toContain("external");
    expect(admitted(sending("return { bill };", ""), everything).proof.returns).not.toContain("external");
  });
});

describe("diagnostics", () => {
  it("give an ungranted name and an unknown one the same answer", () => {
    const answer = (name) => check(paying(`await emit.${name}({ to: 1 });`));
    expect(answer("mail.send")).toEqual(answer("mail.nope"));
    expect(answer("mail.send").diagnostics[0].fits).toContain("emit.payments.send");
  });

  it.each([
    "CANARY;",
    "await CANARY.CANARY({});",
    "bill.CANARY;",
    "({ CANARY: 1 }).other;",
    "const a: CANARY = 1;",
    "const CANARY = 1; const CANARY = 2;",
    "money('CANARY');",
    "await invoices.due({ CANARY: 1 });",
    "let a = { CANARY: 1 }; a = 1;",
    "'CANARY",
  ])("never repeat the source: %s", (body) => {
    const { diagnostics } = check(paying(body));
    expect(JSON.stringify(diagnostics)).not.toContain("CANARY");
    for (const { code, message } of diagnostics) expect(Object.values(MESSAGES[code])).toContain(message);
  });
});

describe("limits", () => {
  const chain = (line) => Array.from({ length: 40 }, (_, index) => line(index)).join("\n");
  it.each([
    [
      "calls that double",
      paying(
        "f0();",
        1,
        chain((n) => `function f${n}() { f${n + 1}(); f${n + 1}(); }`) + "function f40() {}",
      ),
    ],
    [
      "values that double",
      paying("const v0 = 1;" + chain((n) => `const v${n + 1} = { a: v${n}, b: v${n} };`)),
    ],
    [
      "types that double",
      paying(
        "const v: T0 = 1;",
        1,
        chain((n) => `type T${n} = { a: T${n + 1}; b: T${n + 1} };`) + "type T40 = Int;",
      ),
    ],
    ["nested loops", paying(chain((n) => `for (const v${n} of due)`) + ";")],
    ["deep nesting", paying(`return ${"[".repeat(70)}${"]".repeat(70)};`)],
    ["very deep nesting", paying(`return ${"[".repeat(15_000)}${"]".repeat(15_000)};`)],
    ["a long source", paying(`// ${"é".repeat(17_000)}`)],
  ])("refuse %s", (_name, source) => expect(codesOf(source)).toContain("E_LIMIT"));
});
