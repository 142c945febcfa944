import { expect, test as base } from "@playwright/test";
import { agentIn } from "./agent";
import { countersignOn, signInAs, waitForHydrationOnNavigation } from "./people";
import { startDemo } from "./server";

export { expect };

export const test = base.extend({
  database: ["sqlite", { option: true }],

  /** Each spec file gets a bank of its own, so that no file depends on what another did. */
  demoOfFile: [
    async ({}, provide) => {
      let current;
      await provide(async (file, database) => {
        if (current?.file === file) return current.demo;
        await current?.demo.stop();
        current = { file, demo: await startDemo(database) };
        return current.demo;
      });
      await current?.demo.stop();
    },
    { scope: "worker" },
  ],

  demo: async ({ demoOfFile, database }, provide, testInfo) => {
    const demo = await demoOfFile(testInfo.file, database);
    await provide(demo);
    if (testInfo.status !== testInfo.expectedStatus) await testInfo.attach("server", { body: demo.output() });
  },

  baseURL: ({ demo }, provide) => provide(demo.url),

  /** Opens a page in a browser profile of its own. The test fails if any breaks the content security policy. */
  newPage: async ({ browser }, provide) => {
    const contexts = [];
    const violations = [];
    await provide(async (options = {}) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      context.on("console", (message) => {
        if (/Content Security Policy/i.test(message.text())) violations.push(message.text());
      });
      return waitForHydrationOnNavigation(await context.newPage());
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(violations).toEqual([]);
  },

  page: async ({ newPage }, provide) => provide(await newPage()),

  /** `await signIn("cleo", "/queue")` gives a new page, signed in as one of the demo's people. */
  signIn: ({ newPage }, provide) =>
    provide(async (person, path, options) => signInAs(await newPage(options), person, path)),

  /** `await countersign(adasPage)` has the admin ben sign what was just proposed on that page. */
  countersign: async ({ signIn }, provide) => {
    let ben;
    await provide(async (proposer) => countersignOn((ben ??= await signIn("ben", "/changes")), proposer));
  },

  /** `await agent("payables").pay("7500.00 EUR")` proposes over HTTP. */
  agent: ({ demo }, provide) => provide((name) => agentIn(demo.data, name)),
});
