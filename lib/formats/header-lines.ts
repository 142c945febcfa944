import { refuse, type Refusal } from "../kernel/refusal";

/** Reads headers as people type them, `Name: value`. A message never quotes a line, which may hold a secret. */
export function readHeaderLines(lines: string[]): { headers: Record<string, string> } | Refusal {
  const headers = new Map<string, [string, string]>();
  for (const [position, line] of lines.entries()) {
    if (line.trim() === "") continue;
    const [, name, value] = /^([\w-]+)\s*:\s*(.+)$/.exec(line.trim()) ?? [];
    const fault = (why: string) => refuse("invalid", "invalid_input", `Header ${position + 1} ${why}`);
    if (!name || !value) return fault("needs a name, a colon and a value");
    if (headers.has(name.toLowerCase())) return fault(`repeats ${name}`);
    headers.set(name.toLowerCase(), [name, value]);
  }
  return { headers: Object.fromEntries(headers.values()) };
}
