import { workbookOf } from "../lib/formats/tables/testing/workbooks";
import { expectAccessible } from "./testing/accessible";
import { expect, test } from "./testing/fixtures";

test("a workbook of bills is previewed, imported and listed", async ({ signIn }) => {
  const ada = await signIn("ada", "/bills");
  await ada.getByRole("link", { name: "Import", exact: true }).click();
  const Bills = [
    ["Vendor", "Num", "Due date", "Amount (EUR)", "Open balance"],
    ["paperclip-supplies", "PAP-9001", "03/04/2027", 1600, 400],
    ["Unheard-of Ltd", "U-1", "03/04/2027", 90, 90],
  ];
  const file = {
    name: "open.xlsx",
    mimeType: "application/octet-stream",
    buffer: Buffer.from(workbookOf({ Bills })),
  };
  await ada.getByLabel("CSV or Excel file").setInputFiles(file);
  await ada.getByRole("button", { name: "Preview" }).click();
  await expect(ada.getByText("may be 2027-04-03 or 2027-03-04")).toBeVisible();
  await ada.getByLabel("Dates").selectOption("month-first");
  await ada.getByLabel("Paid from").selectOption("operating");
  await ada.getByRole("button", { name: "Preview" }).click();
  await expect(ada.getByText('no registered payee has the name or id "Unheard-of Ltd"')).toBeVisible();
  await expect(ada.getByText("Owed: 400.00 EUR")).toBeVisible();
  await expectAccessible(ada);
  await ada.getByRole("button", { name: "Replace the ledger" }).click();

  await expect(ada.getByRole("row", { name: /open\.xlsx/ })).toContainText("Ada");
  await expect(ada.getByRole("row", { name: /PAP-9001/ })).toContainText(/2027-03-04.*400\.00 EUR/);
  await expectAccessible(ada);
  await ada.getByRole("link", { name: "PAP-9001" }).click();
  await expect(ada.getByRole("heading", { name: "Bill", exact: true })).toBeVisible();
});
