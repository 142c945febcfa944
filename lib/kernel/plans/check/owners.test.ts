import { expect, it } from "vitest";
import { admitted, catalogue, check, everything, surfaceFor } from "../../../formats/plans/testing/sample";

const telling = (
  body,
) => `async function tell(whom, rows) { await emit.mail.send({ to: whom, subject: "a", body: rows.map((row) => row.subject).join() }); }
export default plan({
  needs: ["invoices.due", "transactions.recent", "accounts.list", "payees.match"], inputs: { payee: "Payee" },
  emits: { "mail.send": { calls: 9 }, "payments.send": { calls: 9, each: "9.00 EUR" } } }, async () => {
  const due = await invoices.due({ limit: 3 });
  const bill = due.at(0) ?? fail("none");
  const balance = (await accounts.list({ limit: 1 })).at(0)?.balance ?? fail("none");
  ${body
    .replace(/HISTORY\((.*?)\)/g, "(await transactions.recent({ limit: 3, payee: $1 }))")
    .replace(
      /TRY\((.*?), (.*?)\)/g,
      '(await attempt(emit.payments.send({ from: bill.account, payee: $1, amount: $2, reference: "a" })))',
    )
    .replace(/MAIL\((.*?), (.*?)\);/g, 'await emit.mail.send({ to: $1, subject: "a", body: `${$2}` });')}
});`;

it.each([
  "await tell(bill.payee, HISTORY(bill.payee));",
  "const { payee } = bill; await tell(payee, HISTORY(bill.payee));",
  "await tell(input.payee, HISTORY(input.payee));",
  "for (const g of due.groupBy((row) => row.payee)) { let n = 0; for (const row of g.items) if (TRY(g.key, row.amount).ok) n++; MAIL(g.key, n); }",
  "for (const { payee } of await transactions.recent({ limit: 3 })) if (payee !== null) await tell(payee, HISTORY(payee));",
  "for (const { payee } of await transactions.recent({ limit: 3 })) { if (!payee) continue; let text = ''; for (const row of HISTORY(payee)) text += row.subject; MAIL(payee, text); }",
])("lets a payee be told of its own payments, as bank data that is not disclosed: %s", (body) => {
  const mail = admitted(telling(body), everything).proof.crossings.find(
    (call) => call.operation === "mail.send" && call.origins.includes("bank"),
  );
  expect(mail.discloses).toBe(false);
});

it.each([
  "await tell(due.at(1)?.payee ?? bill.payee, HISTORY(bill.payee));",
  "await tell(input.payee, HISTORY(bill.payee));",
  "await tell(bill.payee, (await transactions.recent({ limit: 3 })).filter((row) => row.payee === bill.payee));",
  "await tell(bill.payee, HISTORY(bill.payee).concat(HISTORY(input.payee)));",
  "await tell(bill.payee, HISTORY(bill.payee).filter((row) => row.amount.lt(balance)));",
  "await tell(bill.payee, await transactions.recent({ limit: balance.gt(bill.amount) ? 1 : 2, payee: bill.payee }));",
  "await tell(bill.payee, HISTORY(bill.payee)); await tell(input.payee, HISTORY(bill.payee));",
  "let payee = bill.payee; const rows = HISTORY(payee); payee = input.payee; await tell(payee, rows);",
  "let last: Transaction[] = []; for (const row of due) { await tell(row.payee, last); last = HISTORY(row.payee); }",
  "let n = 0; for (const row of due) { if (TRY(row.payee, row.amount).ok) n++; MAIL(row.payee, n); }",
  "if (balance.gt(bill.amount)) { let n = 0; let m = 0; { let k = 0; if (balance.eq(bill.amount)) n = 1; } MAIL(bill.payee, n); }",
  "let n = 0; for (const row of due) { n++; let m = 0; if (balance.lt(row.amount)) break; } MAIL(bill.payee, n);",
  "let n = 0; let low = false; for (const row of due) { if (low) continue; n++; low = balance.lt(row.amount); } MAIL(bill.payee, n);",
  "let n = 0; for (const row of await transactions.recent({ limit: 3 })) n++; MAIL(bill.payee, n);",
  "MAIL(bill.payee, TRY(bill.payee, balance).status);",
  "MAIL(input.payee, TRY(bill.payee, bill.amount).status);",
  "const other = await payees.match({ name: HISTORY(bill.payee).at(0)?.subject }); MAIL(input.payee, other === null);",
  "await emit.payments.send({ from: bill.account, payee: bill.payee, amount: bill.amount, reference: `${HISTORY(bill.payee).length}` });",
])("keeps all other private data out of text: %s", (body) => {
  expect(check(telling(body), everything).diagnostics).toMatchObject([
    { fault: "disclosure", argument: expect.any(String) },
  ]);
});

it("makes no exception for an operation that names a payee and is not a mail to it", () => {
  const elsewhere = surfaceFor(
    catalogue.map(({ name }) => name),
    { isMailServer: () => false },
  );
  const source = telling("await tell(bill.payee, HISTORY(bill.payee));");
  expect(check(source, elsewhere).diagnostics).toMatchObject([{ fault: "disclosure", argument: "body" }]);
});
