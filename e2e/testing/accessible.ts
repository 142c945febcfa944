import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

/** Next streams the title in behind the content and again at each refresh, so this waits for that rule alone. */
export async function expectAccessible(page) {
  await expect(page).toHaveTitle(/\S/);
  const { violations } = await new AxeBuilder({ page }).disableRules("document-title").analyze();
  expect(violations).toEqual([]);
}
