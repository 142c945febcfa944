import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { isMap, isNode, isScalar, isSeq, parseDocument, stringify, type YAMLError } from "yaml";
import type { z } from "zod";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { MISSING, plainIssue } from "./plain-issue";

const MAX_FILE_BYTES = 8 * 2 ** 20;

const unreadable = (name: string, message: string) =>
  refuse("invalid", "invalid_file", `${name}: ${message}`);

/** Line ends are made the same, so that a file from another system shows no false differences. */
export function readText(name: string, bytes: Uint8Array): string | Refusal {
  if (bytes.length > MAX_FILE_BYTES) return unreadable(name, "The file is larger than 8 MB");
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true })
      .decode(bytes)
      .replace(/\r\n?/g, "\n");
  } catch {
    return unreadable(name, "The file is not UTF-8. Save it as UTF-8");
  }
}

type Path = readonly PropertyKey[];

export interface YamlFile {
  /** Null for a file with nothing in it. */
  value: unknown;
  /** Names the line of the deepest part of `path` that the file has. A last number counts lines within a `|` block. */
  faultAt(path: Path, message: string): Refusal;
}

/** Zod reports a bad name at its mapping, and a bad choice at the whole union. */
function causeOf(issue: z.core.$ZodIssue): { path: Path; message: string } {
  if (issue.code === "unrecognized_keys")
    return { path: [...issue.path, issue.keys[0]!], message: issue.message };
  if (issue.code === "invalid_key") return { path: issue.path, message: issue.issues[0]!.message };
  if (issue.code !== "invalid_union" || issue.errors.length === 0) return issue;
  const causes = issue.errors.map(([first]) => causeOf(first!));
  const deepest = causes.reduce((best, cause) => (cause.path.length > best.path.length ? cause : best));
  if (deepest.path.length > 0) return { path: [...issue.path, ...deepest.path], message: deepest.message };
  const ways = [...new Set(causes.map(({ message }) => message.replace(MISSING, "")))].join(", or ");
  const lead = causes.some(({ message }) => message.startsWith(MISSING)) ? MISSING : "";
  return {
    path: issue.path,
    message: lead + ways.replace(/(?<=, or )[A-Z]/g, (letter) => letter.toLowerCase()),
  };
}

/** Parses what a person wrote, or says where the first fault is and what to write instead. */
export function parsePlainly<T>(
  schema: z.ZodType<T>,
  value: unknown,
): { data: T } | { path: Path; message: string } {
  const { data, error } = schema.safeParse(value, { error: plainIssue });
  if (!error) return { data };
  // A misspelt name also shows as a missing one, and the misspelling is the cause.
  return causeOf(error.issues.find(({ code }) => code === "unrecognized_keys") ?? error.issues[0]!);
}

/** What comes with pasting. It cannot be seen or looks harmless, and the parser names only its consequences. */
const PASTED: [RegExp, string][] = [
  [/^```/, "a Markdown fence is not YAML. Remove it"],
  [/^ *\t\s*[^\s#]/, "it is indented with a tab. Use spaces"],
  [/^ *(- +)?([\w.-]+:|-)?\u00A0/, "it has a no-break space where YAML needs an ordinary one"],
  [/[[{,] *([\w.-]+: +)?[^"'#{}]*\$\{/, "inside { } or [ ], put a value with ${…} in quotes"],
];

function syntaxFault(text: string, { code, message, linePos }: YAMLError): string {
  const line = linePos?.[0].line ?? 1;
  const lines = text.split("\n");
  for (const at of [line, line - 1]) {
    const cause = PASTED.find(([pattern]) => pattern.test(lines[at - 1] ?? ""));
    if (cause) return `line ${at}: ${cause[1]}`;
  }
  if (code === "DUPLICATE_KEY") return `line ${line}: this name is given twice. Keep one`;
  if (code === "MULTIPLE_DOCS") return `line ${line}: a second document begins here. Remove the ---`;
  const said = message.split("\n")[0]!.replace(/ at line \d+, column \d+:?$/, "");
  return `line ${line}: this is not YAML (${said}). Check the indentation, and quote any text with a colon`;
}

/** Reads YAML, of which JSON is a part, so that any later fault can name its line. */
export function openYaml(name: string, bytes: Uint8Array): YamlFile | Refusal {
  const text = readText(name, bytes);
  if (isRefusal(text)) return text;
  const document = parseDocument(text, { merge: true });
  const [error] = document.errors;
  if (error) return unreadable(name, syntaxFault(text, error));
  let value: unknown;
  try {
    value = document.toJS();
  } catch (cause) {
    return unreadable(name, (cause as Error).message);
  }

  const faultAt: YamlFile["faultAt"] = (path, message) => {
    let [node, offset]: [unknown, number] = [document.contents, 0];
    let within = 0;
    for (const step of path) {
      if (isScalar(node) && node.type === "BLOCK_LITERAL") within = Number(step) || 0;
      const pair = isMap(node) ? node.items.find(({ key }) => String(key) === String(step)) : undefined;
      node = isSeq(node) ? node.items[Number(step)] : pair?.value;
      const start = pair?.key ?? node;
      if (isNode(start)) offset = start.range![0];
    }
    const field = path.filter((step) => !/^\d+$/.test(String(step))).join(".");
    const place = text.slice(0, offset).split("\n").length + within;
    return unreadable(name, `line ${place}: ${field && `${field}: `}${message}`);
  };

  return { value, faultAt };
}

/** Reads a YAML list, and names the line of its first fault. */
export function readYaml<T>(name: string, bytes: Uint8Array, schema: z.ZodType<T>): T | Refusal {
  const file = openYaml(name, bytes);
  if (isRefusal(file)) return file;
  const parsed = parsePlainly(schema, file.value ?? []);
  return "data" in parsed ? parsed.data : file.faultAt(parsed.path, parsed.message);
}

export function writeYaml(value: unknown): string {
  return stringify(value, { aliasDuplicateObjects: false, lineWidth: 0 });
}
