import { execFile } from "node:child_process";
import { existsSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { definitionOf } from "../../adapters/connectors/upstream-mcp";
import { openDev } from "../../demo/dev/open-dev";
import { openDependencies } from "../../engine/data-folder";
import { readConfig } from "../../features/config/read-config";
import { orThrow } from "../../kernel/refusal";
import { Agent } from "../../sdk/agent";
import { PROCURA } from "../../sdk/testing/programs";
import { serveLocally } from "../../sdk/testing/served";
import { temporaryFolder } from "../../testing/databases";
import { createApi } from "../api/api";
import { clientOf, directClientOf, officialServer } from "./testing/connect";

/** Drafts a file with the command, serves it as `procura dev` does, and connects both through it and directly. */
async function inFrontOf(words, settings = []) {
  vi.stubEnv("PROCURA_COMMAND_UPSTREAM", JSON.stringify([...settings, ...words]));
  const folder = temporaryFolder();
  const args = [PROCURA, "mcp-tools", "--command", "UPSTREAM", "--draft", "up"];
  const [{ stdout: draft }, direct] = await Promise.all([
    promisify(execFile)(process.execPath, args),
    directClientOf(words),
  ]);
  writeFileSync(join(folder, "realm.yaml"), draft);
  const dependencies = await openDependencies(folder, "");
  const { gateway, desk, announce } = await openDev(
    dependencies,
    folder,
    readConfig(join(folder, "realm.yaml")),
  );
  onTestFinished(() => gateway.close().then(() => dependencies.store.close()));
  announce(await serveLocally(createApi([gateway], dependencies.log, Infinity).handle));
  const client = await clientOf(await Agent.fromFile(join(folder, "agents/up.json")));

  const [theirs, ours] = [(await direct.listTools()).tools, (await client.listTools()).tools];
  expect(ours.map(({ name }) => name)).toEqual(expect.arrayContaining(theirs.map(({ name }) => name)));
  for (const tool of theirs.filter(({ annotations }) => annotations?.readOnlyHint))
    expect(ours.find(({ name }) => name === tool.name)).toEqual(definitionOf(tool));
  return {
    draft,
    client,
    logged: async () =>
      JSON.stringify(await gateway.store.db.entry.findMany({ omit: { index: true } }), (_key, value) =>
        typeof value === "bigint" ? 0 : value,
      ),
    async expectSame(name, input) {
      const [through, alone] = await Promise.all(
        [client, direct].map((one) => one.callTool({ name, arguments: input })),
      );
      expect(through).toEqual(alone);
      return through;
    },
    async approved(name, input, meanwhile = () => {}) {
      const { id, status } = (await client.callTool({ name, arguments: input })).structuredContent;
      expect(status).toBe("held");
      meanwhile();
      orThrow(await desk.cast.vote("cleo", id));
      return (await client.callTool({ name: "procura_wait", arguments: { id } })).structuredContent;
    },
  };
}

test("the filesystem server's reads pass as they are, and its writes wait for a person", async () => {
  const files = realpathSync(temporaryFolder());
  const [notes, made] = [join(files, "private-notes.txt"), join(files, "made.txt")];
  writeFileSync(notes, "Grüße\nsecond line\n");
  const { draft, expectSame, approved, logged } = await inFrontOf(officialServer("filesystem", files));
  expect(draft.split("\n").length).toBeLessThan(35);

  expect((await expectSame("read_text_file", { path: notes })).content[0].text).toContain("Grüße");
  await expectSame("read_multiple_files", { paths: [notes] });
  expect((await expectSame("read_text_file", { path: join(files, "absent") })).isError).toBe(true);
  expect((await expectSame("read_text_file", { path: 7 })).isError).toBe(true);
  const log = await logged();
  expect(log.match(/tool\.called/g)).toHaveLength(4);
  for (const text of ["private-notes", "second line", "server-filesystem"]) expect(log).not.toContain(text);

  const written = await approved("write_file", { path: made, content: "one\n" }, () =>
    expect(existsSync(made)).toBe(false),
  );
  expect([written.status, readFileSync(made, "utf8")]).toEqual(["executed", "one\n"]);
  await approved("edit_file", { path: made, edits: [{ oldText: "one", newText: "" }] });
  expect(readFileSync(made, "utf8")).toBe("\n");
});

test("the everything server's answers of every kind pass, and it gets only the secrets that are named for it", async () => {
  vi.stubEnv("PROCURA_SECRET_UP", "its-own-secret");
  vi.stubEnv("PROCURA_SECRET_BANK", "another-secret");
  const { client, expectSame, approved } = await inFrontOf(officialServer("everything", "stdio"), [
    "API_KEY=${secrets.UP}",
  ]);
  await expectSame("echo", { message: "" });
  await expectSame("get-sum", { a: 0.1, b: 0 });
  await expectSame("get-tiny-image", {});
  await expectSame("get-resource-links", { count: 2 });
  await expectSame("get-annotated-message", { messageType: "error" });
  expect(
    (await expectSame("get-structured-content", { location: "Chicago" })).structuredContent,
  ).toBeDefined();
  const environment = (await client.callTool({ name: "get-env", arguments: {} })).content[0].text;
  expect(JSON.parse(environment).API_KEY).toBe("[secret]");
  expect(environment).not.toMatch(/PROCURA|-secret/);

  // Only a process that lives from one call to the next remembers that it has started.
  expect((await approved("toggle-subscriber-updates", {})).result).toMatch(/^Started/);
  expect((await approved("toggle-subscriber-updates", { _attempt: 2 })).result).toMatch(/^Stopped/);
});
