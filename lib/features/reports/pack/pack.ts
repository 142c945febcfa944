import { setImmediate } from "node:timers/promises";
import type { Head } from "../../../adapters/store/entries";
import type { Gateway } from "../../../engine/gateway";
import { SAMPLE_SIZE } from "../../../formats/entries/sample";
import type { Limit, Terms } from "../../../kernel/grants/terms";
import { displayMoney } from "../../../kernel/money/display";
import { formatMoney } from "../../../kernel/money/money";
import { limitText } from "../../grants/limit-wording";
import { personNames } from "../../people/names";
import { exceptionsTable, openExceptions } from "./exceptions";
import { gatherPack, type Gathered, type Scope } from "./gather";
import { code, lines, longTable, markup, table, when, type Markup } from "./markup";
import { SAMPLE_HEADERS, sampled } from "./sample";

const STYLE = {
  markup: `body{font:10pt/1.45 system-ui,sans-serif;color:#1a1b1f;max-width:80rem;margin:2rem auto;padding:0 1rem}
h2{margin-top:2rem;border-bottom:1px solid;break-after:avoid}h3{font-size:10pt;margin:1.5rem 0 .25rem;break-after:avoid}
table{border-collapse:collapse;width:100%;font-variant-numeric:tabular-nums}tr{break-inside:avoid}
th,td{text-align:left;vertical-align:top;padding:.2rem .75rem .2rem 0;border-bottom:1px solid #ddd}time,.amount{white-space:nowrap}
pre,code{font:8pt/1.4 ui-monospace,monospace;white-space:pre-wrap;overflow-wrap:anywhere}strong{color:#a3160b}td{overflow-wrap:break-word;max-width:22rem}@page{size:landscape;margin:14mm}`,
};

function totalsTable({ totals }: Gathered): Markup {
  const rows = totals.map(({ status, currency, count, minor }) => [
    status,
    count.toLocaleString("en"),
    currency ? displayMoney(formatMoney({ minor, currency })) : "No amount",
  ]);
  return table(["Outcome", "Intents", "Total"], rows);
}

const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function summaryOf({ totals, changes }: Gathered, exceptions: number): Markup {
  const countOf = (status?: string) =>
    totals.reduce((sum, total) => sum + ((status ?? total.status) === total.status ? total.count : 0), 0);
  const warnings = [
    exceptions > 0 ? `Reconciliation has ${counted(exceptions, "open exception")}.` : [],
    countOf("unknown") > 0 ? `The outcome of ${counted(countOf("unknown"), "intent")} is unknown.` : [],
  ].flat();
  return markup`<p>Agents proposed ${counted(countOf(), "intent")}, of which ${countOf("executed").toLocaleString("en")} went to a bank or another system and were accepted. The realm had ${counted(changes.length, "change")} of authority.</p>
<p>${warnings.length > 0 ? markup`<strong>${warnings.join(" ")}</strong>` : "No exception is open."} The totals are what was authorized. What the bank booked may differ, as the exceptions and the sample show.</p>`;
}

function limitsOf({ permissions }: Terms): Markup[] {
  const text = (limits: Limit[], none: string) =>
    limits.map(limitText).join("\n").replaceAll("\n", ", ") || none;
  return lines(
    permissions.map(
      ({ operation, limits, unattended }) =>
        markup`${code(operation)} Unattended: ${text(unattended, "Nothing")}. At most: ${text(limits, "Nothing")}.`,
    ),
  );
}

type NameOf = (person: string) => string;

const accessTable = ({ tenures }: Gathered, nameOf: NameOf) =>
  longTable(
    ["Holder", "Held", "From", "Until", "Last use", "Limits"],
    tenures,
    ({ holder, held, from, until, terms, lastUse }) => [
      terms ? `Agent ${holder}` : `${nameOf(holder)} (${holder})`,
      held,
      when(from),
      until === undefined ? "Still held" : when(until),
      lastUse === undefined ? "Never" : when(lastUse),
      terms ? limitsOf(terms) : "",
    ],
  );

const changesTable = ({ changes }: Gathered, nameOf: NameOf) =>
  longTable(
    ["Entry", "Time", "Change", "Of", "Signed by"],
    changes,
    ({ index, time, type, subject, signers }) => [
      index,
      when(time),
      type,
      subject,
      signers.map(nameOf).join(", "),
    ],
  );

/** A workpaper for one period, as one HTML file with no script. */
export async function* packText(
  gateway: Gateway,
  head: Head,
  asked: Omit<Scope, "seed" | "sample"> & { seed: string | undefined; sample: number | undefined },
): AsyncGenerator<string> {
  const { from, to, agent, seed = head.checkpoint.split("\n")[2]!, sample: size = SAMPLE_SIZE } = asked;
  const scope = { from, to, agent, seed, sample: size };
  const pack = await gatherPack(gateway, head, scope);
  const nameOf = await personNames(gateway);
  const exceptions = await openExceptions(gateway, scope);
  const sample = [];
  for (const id of pack.sample) {
    sample.push(await sampled(gateway, head, id, nameOf));
    await setImmediate();
  }
  sample.sort((left, right) => left.entry - right.entry);
  const bounds = pack.bounds.map(({ size, root }, position) => [
    position === 0 ? "Opening" : "Closing",
    size,
    code(root),
  ]);

  yield markup`<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Period pack: ${pack.realm}</title><style>${STYLE}</style>
<h1>Period pack: ${pack.realm}</h1>
<p>From ${from > 0 ? when(from) : "the founding"} until ${when(Math.min(to, gateway.now()))}${agent ? `, for the agent ${agent} and its sub-agents only` : ""}. All times are UTC. The operator's gateway computed this pack; to rely on it, verify a bundle that extends the checkpoint in the appendix.</p>
<h2>Summary</h2>
${summaryOf(pack, exceptions.count)}
${totalsTable(pack)}
<h2>Open exceptions</h2>
<p>Where the bank's word and the log differ, up to the end of the period, and nobody has yet closed the matter.${agent ? " A debit that cites no intent is no agent's, and is not listed here." : ""}</p>
${exceptionsTable(exceptions, nameOf)}
<h2>Sample</h2>
<p>The ${size} intents for which the SHA-256 of the seed, a line feed and the id is lowest. The seed is ${code(seed)}.</p>
`.markup;
  yield* longTable(SAMPLE_HEADERS, sample, ({ cells }) => cells);
  yield `<h2>Who held what</h2>
<p>Somebody held a role, group or grant on a date if the date lies within its row. A grant is used when an action goes under it or under one narrowed from it, and a person's access when they do anything that is logged.</p>
`;
  yield* accessTable(pack, nameOf);
  yield "<h2>Changes of authority</h2>";
  yield* changesTable(pack, nameOf);
  yield markup`<h2>Appendix: checkpoints</h2>
${table(["", "Entries", "Root hash"], bounds)}
<p>Both trees are prefixes of this signed checkpoint. Save it and pass it to <code>procura verify --latest</code>.</p>
<pre>${head.checkpoint}</pre>
<h2>Appendix: the sample's entries</h2>
<p>Each entry's number links to its receipt.</p>
`.markup;
  for (const { receipts } of sample) yield receipts.markup;
  yield "</html>\n";
}
