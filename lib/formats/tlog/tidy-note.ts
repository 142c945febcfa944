/** Editors and shells change line ends and trim the last. This restores the form that was signed. */
export function tidyNote(text: string): string {
  const lines = text.trim().split(/\r\n?|\n/);
  return `${lines.map((line) => line.trim()).join("\n")}\n`;
}
