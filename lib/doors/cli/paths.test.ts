import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "../../adapters/store/package-root";
import { temporaryFolder } from "../../testing/databases";

test.each([
  ["inspect missing.xml", "missing.xml does not exist"],
  ["plan check folder --agent payables", "folder is a folder, where a file is needed"],
  ["mcp --agent folder", "folder is a folder, where a file is needed"],
  ["init --data file", "file is a file, where a folder is needed"],
  ["keygen --out file/keys/key.json", "file is a file, where a folder is needed"],
  ["keygen --out missing/key.json", "There is no folder missing"],
])("procura %s names what is wrong with the path", (line, message) => {
  const cwd = temporaryFolder();
  mkdirSync(join(cwd, "folder"));
  writeFileSync(join(cwd, "file"), "");
  const args = [join(packageRoot, "dist/procura.js"), ...line.split(" ")];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8", env: {} });
  expect([status, stderr]).toEqual([1, `procura: ${message}\n`]);
});
