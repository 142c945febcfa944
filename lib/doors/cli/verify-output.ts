import { printable } from "../../formats/file-problems";
import { CHECKS, headline, type Check, type Finding, type Report } from "../../verify/report";

const PROGRESS_EVERY_MS = 200;

export function findingLine({ index, code, message }: Finding): string {
  return printable(`${index === null ? "bundle" : `entry ${index}`}: ${code}: ${message}`);
}

export function printReport(report: Report, json = false): void {
  if (json) return console.log(JSON.stringify(report));
  const checks = Object.entries(report.checks).map(
    ([check, status]) => `  ${status.replace("_", " ").padEnd(12)} ${CHECKS[check as Check]}`,
  );
  const sections = [
    [headline(report)],
    report.findings.map(findingLine),
    checks,
    report.notes.map(printable),
  ];
  console.log(
    sections
      .filter((lines) => lines.length > 0)
      .map((lines) => lines.join("\n"))
      .join("\n\n"),
  );
}

/** One line on standard error that rewrites itself, when a person is watching. */
export function showProgress() {
  let shownAt = performance.now();
  const write = (text: string) => void (process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`));
  return {
    update(entries: number, total: number) {
      if (performance.now() < shownAt + PROGRESS_EVERY_MS) return;
      shownAt = performance.now();
      write(`${entries.toLocaleString("en")} of ${total.toLocaleString("en")} entries`);
    },
    clear: () => write(""),
  };
}
