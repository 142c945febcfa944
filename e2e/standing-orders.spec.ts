import { expectAccessible } from "./testing/accessible";
import { expect, test } from "./testing/fixtures";
import { verdictOn } from "./testing/server";

const button = (page, name) => page.getByRole("button", { name, exact: true });

test("a freeze shows the standing orders that it leaves running, and an admin stops one from there", async ({
  signIn,
  demo,
}) => {
  const cleo = await signIn("cleo", "/standing-orders");
  const row = cleo.getByRole("row", { name: /Lorem/ });
  await expect(row).toContainText("Running");
  await expect(button(row, "Stop this standing order")).toBeVisible();
  await expectAccessible(cleo);

  const ada = await signIn("ada", "/");
  await button(ada, "Freeze everything").click();
  const running = ada.getByRole("region", { name: "Does not stop", exact: true });
  await expect(running).toContainText("2 standing orders");
  await button(
    running.getByRole("listitem").filter({ hasText: "Lorem" }),
    "Stop this standing order",
  ).click();
  const dialog = ada.getByRole("dialog", { name: "Stop this standing order?" });
  await dialog.getByLabel("Reason").fill("The contract <b>ended</b>");
  await button(dialog, "Sign and stop").click();
  await expect(running).not.toContainText("Lorem");

  await cleo.reload();
  await expect(row).toContainText("CancelledStopped by Ada Example: The contract <b>ended</b>");
  expect(await verdictOn(demo.data)).toBe("valid");
});
