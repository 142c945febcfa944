import { softwareSigner } from "../../adapters/keys/software-key";
import type { Change } from "../../kernel/all-changes";
import type { CommandKind, Entry } from "../../kernel/all-commands";
import { DAY_MS } from "../../kernel/calendar/day";
import { canonical } from "../../kernel/crypto/canonical";
import type { Primitives } from "../../kernel/crypto/primitives";
import { readCopy, reseal, writeCopy, type CopiedLine, type Forger } from "./copy";

interface Tampering {
  title: string;
  /** What the forger can sign with afterwards. */
  holds: "no key" | "another key" | "the log key" | "the log key and a cosignature";
  edit(lines: CopiedLine[], crypto: Primitives): unknown;
}

/** The first line of a kind that passes the test. */
function first<K extends CommandKind>(
  lines: CopiedLine[],
  kind: K,
  passes: (entry: Entry<K>) => unknown = () => true,
) {
  const line = lines.find(({ entry }) => entry.command.kind === kind && passes(entry as Entry<K>));
  if (!line) throw new Error(`The log has no such ${kind} entry to tamper with`);
  return line as Omit<CopiedLine, "entry"> & { entry: Entry<K> };
}

const paid = (lines: CopiedLine[]) =>
  first(
    lines,
    "intent.propose",
    ({ command, outcome }) =>
      outcome.status === "authorized" && command.source.kind === "envelope" && command.action.params.amount,
  );
const overLimit = (lines: CopiedLine[]) =>
  first(
    lines,
    "intent.propose",
    ({ outcome }) => outcome.status === "denied" && outcome.grounds[0]!.code === "limit_exceeded",
  );
const repeat = (lines: CopiedLine[], line: CopiedLine) =>
  lines.splice(line.entry.index + 1, 0, structuredClone(line));

function approval(lines: CopiedLine[]) {
  const { intent } = first(lines, "token.mint", ({ intent }) =>
    lines.some(({ entry }) => entry.intent === intent && entry.type === "intent.voted"),
  ).entry;
  return first(lines, "intent.vote", (entry) => entry.intent === intent);
}

function raiseAmount(lines: CopiedLine[]) {
  const { params } = paid(lines).entry.command.action;
  params.amount = `1${params.amount}`;
}

function widenGrant(lines: CopiedLine[], crypto: Primitives) {
  const { change } = first(lines, "change.sign", ({ type }) => type === "grant.issued").entry.command;
  for (const line of lines) {
    const text = line.objects?.[change];
    if (!text) continue;
    const grant = JSON.parse(text) as Change<"grant.issue">;
    grant.terms.permissions[0]!.unattended = grant.terms.permissions[0]!.limits;
    const widened = canonical(grant);
    line.objects = { [crypto.digest(widened)]: widened };
    Object.assign(line.entry.command, { change: crypto.digest(widened) });
  }
}

const SEALED = "the log key and a cosignature";

export const TAMPERINGS: Record<string, Tampering> = {
  edit: { title: "Change an amount", holds: "no key", edit: raiseAmount },
  remove: {
    title: "Remove an entry",
    holds: "no key",
    edit: (lines) => lines.splice(paid(lines).entry.index, 1),
  },
  reorder: {
    title: "Swap two entries",
    holds: "no key",
    edit(lines) {
      const { index } = paid(lines).entry;
      lines.splice(index, 2, lines[index + 1]!, lines[index]!);
    },
  },
  truncate: { title: "Cut off the end", holds: "no key", edit: (lines) => lines.splice(-3) },
  reword: {
    title: "Reword what the agent sent",
    holds: "no key",
    edit(lines) {
      const { attachments, entry } = paid(lines);
      attachments![entry.command.action.digest] += " ";
    },
  },
  withhold: {
    title: "Withhold an envelope",
    holds: "no key",
    edit: (lines) => delete paid(lines).attachments,
  },
  "own-key": { title: "Sign the log with another key", holds: "another key", edit: () => undefined },
  rollback: { title: "Roll the log back", holds: "the log key", edit: (lines) => lines.splice(-3) },
  fork: {
    title: "Tell a history without a denied attempt",
    holds: "the log key",
    edit: (lines) =>
      lines.splice(overLimit(lines).entry.index) && lines.push({ entry: exportAfter(lines.at(-1)!.entry) }),
  },
  overspend: {
    title: "Authorize a payment over its limit",
    holds: SEALED,
    edit(lines) {
      const { entry } = overLimit(lines);
      entry.outcome = { ...paid(lines).entry.outcome, findings: entry.outcome.findings };
    },
  },
  "missing-vote": {
    title: "Pay without a vote",
    holds: SEALED,
    edit: (lines) => lines.splice(approval(lines).entry.index, 1),
  },
  "invented-approver": {
    title: "Invent an approver",
    holds: SEALED,
    edit: (lines) => (approval(lines).entry.command.signature.person = "mallory"),
  },
  "double-spend": {
    title: "Spend a token twice",
    holds: SEALED,
    edit: (lines) => repeat(lines, first(lines, "token.spend")),
  },
  "widened-grant": { title: "Widen a grant after it was signed", holds: SEALED, edit: widenGrant },
  "false-fact": {
    title: "Pass a new payee off as a known one",
    holds: SEALED,
    edit: (lines) => (paid(lines).entry.outcome.findings!.payments! += 12),
  },
  "false-request": { title: "Pay more than the agent asked for", holds: SEALED, edit: raiseAmount },
  "replayed-signature": {
    title: "Use an admin's signature again",
    holds: SEALED,
    edit: (lines) => repeat(lines, first(lines, "change.sign")),
  },
  "shifted-clock": {
    title: "Move the clock on by a day",
    holds: SEALED,
    edit: (lines) => lines.push({ entry: exportAfter(lines.at(-1)!.entry, DAY_MS) }),
  },
  unchanged: { title: "Change nothing, and sign again", holds: SEALED, edit: () => undefined },
};

/** An entry that the rules accept at any time, and that needs nobody's signature. */
export function exportAfter({ index, prev, v, time }: Entry, laterMs = 0): Entry<"log.export"> {
  return {
    index,
    prev,
    v,
    time: time + laterMs,
    type: "log.exported",
    command: { kind: "log.export", form: "csv" },
    outcome: {},
  };
}

export function tamperWith(bundle: string, { holds, edit }: Tampering, forger: Forger): string {
  const copy = readCopy(bundle);
  edit(copy.lines, forger.crypto);
  const logKeys = holds === "another key" ? [softwareSigner()] : forger.logKeys;
  if (holds !== "no key")
    reseal(copy, { ...forger, logKeys, witness: holds === SEALED ? forger.witness : undefined });
  return writeCopy(copy);
}
