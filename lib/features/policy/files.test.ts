import { expect, test } from "vitest";
import { openYaml } from "./files";

test.each([
  ["```yaml\n- name: A\n  agent: bot\n```\n", "line 1: a Markdown fence"],
  ["- name: A\n\tagent: bot\n", "line 2: it is indented with a tab"],
  ["- name:\u00A0A\n  agent: bot\n", "line 1: it has a no-break space"],
  ["- name: [A\n", "line 2: this is not YAML"],
])("%j is refused with its line and cause", (text, message) => {
  expect(openYaml("cases.yaml", Buffer.from(text)).message).toContain(message);
});

test("a file that PowerShell wrote in UTF-16 is read", () => {
  expect(openYaml("a.yaml", Buffer.from("\uFEFFname: Größer\r\n", "utf16le")).value).toEqual({
    name: "Größer",
  });
});
