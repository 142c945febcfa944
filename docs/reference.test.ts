import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { program } from "commander";
import { format, resolveConfig } from "prettier";
import { expect, test, vi } from "vitest";
import { LABELS } from "@/app/(console)/settings/facts";
import { settingsSchema } from "@/lib/kernel/settings/settings";

const ROOT = join(import.meta.dirname, "..");
const read = (path) => readFileSync(join(ROOT, path), "utf8");
const filesIn = (folder, pattern, recursive = true) =>
  readdirSync(join(ROOT, folder), { recursive })
    .filter((path) => pattern.test(path) && !/\.test\.|testing\//.test(path))
    .map((path) => join(folder, path));
const pages = [...filesIn(".", /\.md$/, false), ...filesIn("docs", /\.md$/)];
const anchorsIn = (page) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
const namesIn = (text, pattern) => [...new Set(text.match(pattern))].sort();

vi.spyOn(program, "parseAsync").mockResolvedValue(program);
await import("@/lib/doors/cli/main");

const help = program.createHelp();
const leavesOf = (command) => (command.commands.length > 0 ? command.commands.flatMap(leavesOf) : [command]);
const pathOf = (command) => (command.parent ? `${pathOf(command.parent)} ${command.name()}` : command.name());
const sentence = (text) => (text[0].toUpperCase() + text.slice(1)).replaceAll("|", "\\|");

function section(command) {
  const usage = [
    pathOf(command),
    ...command.registeredArguments.map((each) => (each.required ? `<${each.name()}>` : `[${each.name()}]`)),
  ];
  const rows = [
    ...command.registeredArguments
      .filter(({ description }) => description)
      .map((argument) => [`<${argument.name()}>`, help.argumentDescription(argument)]),
    ...command.options
      .filter(({ long }) => long !== "--json")
      .map((option) => [
        option.flags,
        help.optionDescription(option) + (option.mandatory ? " (required)" : ""),
      ]),
  ].map(([name, meaning]) => `| \`${name}\` | ${sentence(meaning)} |`);
  const table = rows.length > 0 ? ["| Takes | Meaning |", "| --- | --- |", ...rows].join("\n") : "";
  return `## \`${usage.join(" ")}\`\n\n${sentence(command.description())}.\n\n${table}`;
}

// After changing a command, write the page again with `npx vitest run docs/reference --update`.
test("commands.md says what each command's help says", async () => {
  const commands = leavesOf(program);
  const plain = commands.filter(({ options }) => !options.some(({ long }) => long === "--json"));
  const except =
    plain.length > 0 ? `, except ${plain.map((each) => `\`${pathOf(each)}\``).join(" and ")},` : "";
  const text = `# Commands

Each command${except} takes \`--json\`, and then prints one JSON value on standard output and nothing else there. One that fails says why on standard error and exits 1. One that serves prints \`ready URL\` once it does. [Settings](settings.md) lists the environment variables.

${commands.map(section).join("\n\n")}`;
  const path = join(ROOT, "docs/reference/commands.md");
  await expect(await format(text, { ...(await resolveConfig(path)), filepath: path })).toMatchFileSnapshot(
    path,
  );
});

test("every command line in the docs names a real command and its real options", () => {
  for (const page of pages) {
    const text = read(page).replaceAll("\\\n", " ");
    for (const [line, rest] of text.matchAll(/(?:^|`|npx |dist\/)procura(?:\.js)? ([a-z][^`\n|#]*)/gm)) {
      const words = rest.trim().split(/\s+/);
      let command = program;
      for (const word of words) command = command.commands.find((each) => each.name() === word) ?? command;
      const known = ["--help", ...command.options.map(({ long }) => long)];
      const unknown = words.filter((word) => word.startsWith("--") && !known.includes(word.split("=")[0]));
      expect.soft([command === program, unknown], `${page}: ${line}`).toEqual([false, []]);
    }
  }
});

test("every link between pages leads somewhere", () => {
  for (const page of pages) {
    for (const [link, path, anchor] of read(page).matchAll(/\]\((?!\w+:)([^)#\s]*)#?([^)]*)\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      const isThere = existsSync(join(ROOT, target)) && (!anchor || anchorsIn(target).includes(anchor));
      expect.soft(isThere, `${page}: ${link}`).toBe(true);
    }
  }
});

test("the manual's index lists every page", () => {
  const index = read("docs/README.md");
  const unlisted = filesIn("docs", /\.md$/).filter((page) => !index.includes(`](${relative("docs", page)})`));
  expect(unlisted).toEqual(["docs/README.md"]);
});

test("settings.md lists every variable and realm setting, and operations.md every metric", () => {
  const source = filesIn("lib", /\.ts$/).map(read).join("\n");
  const variable = /PROCURA_(?:SECRET_|COMMAND_|VAR_|[A-Z_]+)|DATABASE_URL/g;
  expect(namesIn(read("docs/reference/settings.md"), variable)).toEqual(namesIn(source, variable));
  for (const name of Object.keys(settingsSchema.shape))
    expect(read("docs/reference/settings.md")).toContain(`| ${LABELS[name]} `);
  const metric = /procura_\w+/g;
  expect(namesIn(read("docs/operating/operations.md"), metric)).toEqual(
    namesIn(read("lib/doors/server/metrics.ts"), metric),
  );
});
