import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expectAccessible } from "./testing/accessible";
import { expect, test } from "./testing/fixtures";
import { procura } from "./testing/server";

const EVERYTHING = join(import.meta.dirname, "../lib/features/config/testing/everything.yaml");

const button = (page, name) => page.getByRole("button", { name, exact: true });

test("the sample bank is its own file, and a pipeline's draft shows every part", async ({
  demo,
  signIn,
  countersign,
}) => {
  const [file, key] = [join(demo.data, "procura.yaml"), join(demo.data, "pipeline.jwk")];
  const config = await procura(["config", "--data", demo.data]);
  writeFileSync(
    file,
    JSON.stringify({ ...config, drafters: { ci: { key: await procura(["keygen", "--out", key]) } } }),
  );
  const { changes, draft } = await procura(["apply", file, "--data", demo.data]);
  expect(changes).toEqual([{ kind: "drafter.set", target: "drafter ci" }]);
  const ada = await signIn("ada", `/changes/${draft.id}`);
  await expectAccessible(ada);
  await button(ada, "Sign").click();
  await expect(ada.getByText("Waiting for a second signature")).toBeVisible();
  await countersign(ada);

  const remote = ["apply", file, "--url", demo.url, "--key", key];
  expect((await procura([...remote, "--check"])).changes).toEqual([]);
  const everything = readFileSync(EVERYTHING, "utf8")
    .replaceAll("2027-", `${new Date().getFullYear() + 1}-`)
    .replace(/  acme: .*\n/, "")
    .replace(/expires: \S+/, "")
    .replace("newcomer: {", `newcomer: { key: ${JSON.stringify(config.agents.payables.key)},`)
    .replace(
      "drafters:\n",
      `drafters:\n  ci: { key: ${JSON.stringify(JSON.parse(readFileSync(file)).drafters.ci.key)} }\n`,
    );
  writeFileSync(file, everything);
  await expect(procura([...remote, "--check"])).rejects.toMatchObject({
    code: 1,
    stdout: expect.stringContaining('"changes"'),
  });
  await ada.goto(`/changes/${(await procura(remote)).draft.id}`);
  await expect(ada.getByText("Drafted by the key ci")).toBeVisible();
  await expect(ada.getByRole("group", { name: "Support assistant" })).toContainText("200.00 EUR");
  await expect(ada.getByText(/^This blocks \d+ payees/)).toBeVisible();
  await expect(ada.getByRole("row", { name: /With the authority of/ })).toContainText("Night desk");
  await expect(ada.getByText(/does not exist/)).toHaveCount(0);
  await expect(ada.getByRole("progressbar")).toHaveCount(0);
  await expect(button(ada, "Run again")).toHaveCount(0);

  await ada.goto("/settings");
  await button(ada, "Remove").click();
  await button(ada, "Sign and remove").click();
  await expect(ada.getByText("Drafting keys")).toHaveCount(0);
  await expect(procura(remote)).rejects.toThrow("not one of this realm's drafting keys");
});
