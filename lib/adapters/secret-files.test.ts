import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { temporaryFolder } from "../testing/databases";
import { namedSecret } from "./connectors/named-secret";
import { secretsOf } from "./connectors/outside";
import { loadSecretFiles, secretIn } from "./secret-files";

function fileWith(content) {
  const path = join(temporaryFolder(), "secret");
  writeFileSync(path, content);
  return path;
}

test.each(["s3cret", "s3cret\n", "\uFEFFs3cret\r\n\r\n"])("a file with %j holds the secret", (content) => {
  const environment = { DATABASE_URL: "", DATABASE_URL_FILE: fileWith(content) };
  loadSecretFiles(environment);
  expect(environment).toEqual({ DATABASE_URL: "s3cret" });
});

test("a file that cannot be used is refused with the cause, and never quoted", () => {
  const why = (path, value) => secretIn("KEY", { KEY: value, KEY_FILE: path }).message;
  expect(why("s3cret")).toBe("KEY_FILE names a file that cannot be read (ENOENT)");
  expect(why(fileWith("\n"))).toMatch("empty");
  expect(why(fileWith(Buffer.from("\uFEFFs3cret", "utf16le")))).toMatch("not UTF-8");
  expect(why(temporaryFolder())).toMatch("must name a file");
  expect(why(fileWith("one"), "another")).toMatch("both set");
  expect(() => loadSecretFiles({ DATABASE_URL_FILE: fileWith("") })).toThrow(
    "DATABASE_URL_FILE names an empty",
  );
});

test("a named secret follows its file without a restart", () => {
  const path = fileWith("first\n");
  vi.stubEnv("PROCURA_SECRET_BANK_FILE", path);
  const read = () => [namedSecret("BANK"), secretsOf({ headers: { key: "${secrets.BANK}" } }).headers.key];
  expect(read()).toEqual(["first", "first"]);
  writeFileSync(path, "second\n");
  expect(read()).toEqual(["second", "second"]);
});
