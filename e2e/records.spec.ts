import { expectAccessible } from "./testing/accessible";
import { expect, test } from "./testing/fixtures";

test("an approver sees a wrong amount beside its bill, and opens the bill", async ({ signIn }) => {
  const cleo = await signIn("cleo", "/queue");
  await cleo.getByText("More than the bill").first().click();
  const bill = cleo.getByRole("region", { name: "The bill in the ledger" });
  await expect(bill.getByRole("row", { name: /To be paid/ })).toContainText(
    /412\.35 EUR.*4,123\.50 EUR.*Differs/,
  );
  await expectAccessible(cleo);
  await cleo.screenshot({ path: "/tmp/records-queue.png" });

  await bill.getByRole("link", { name: "Open the record" }).click();
  await expect(cleo.getByRole("heading", { name: "PAP-7043" })).toBeVisible();
  await expect(cleo.getByRole("list", { name: "Payments against it" })).toContainText(
    /Held.*4,123\.50 EUR.*Remains.*412\.35 EUR/,
  );
  await expectAccessible(cleo);
  await cleo.screenshot({ path: "/tmp/records-page.png" });
});
