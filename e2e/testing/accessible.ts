import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

/** After a link is followed, Next streams the title in behind the content, so this waits for it. */
export async function expectAccessible(page) {
  // A refresh of the page takes its title away for a moment.
  await expect.poll(async () => (await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
}
