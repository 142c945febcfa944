import { expectAccessible } from "./testing/accessible";
import { expect, test } from "./testing/fixtures";

test("an approver sees a wrong amount beside its bill, and opens the bill", async ({ signIn }) => {
  const cleo = await signIn("cleo", "/queue");
  await cleo.getByText("More than the bill").first().click();
  const bill = cleo.getByRole("region", { name: "The bill in the ledger" });
  await expect(bill.getByRole("row", { name: /To be paid/ })).toContainText(
    /398\.40 EUR.*3,984\.00 EUR.*Differs/,
  );
  await expectAccessible(cleo);

  await bill.getByRole("link", { name: "Open the record" }).click();
  await expect(cleo.getByRole("heading", { name: "PAP-7048" })).toBeVisible();
  await expect(cleo.getByRole("list", { name: "Payments against it" })).toContainText(
    /Held.*3,984\.00 EUR.*Remains.*398\.40 EUR/,
  );
  await expectAccessible(cleo);
});
