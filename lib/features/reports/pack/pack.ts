import type { Head } from "../../../adapters/store/entries";
import type { Gateway } from "../../../engine/gateway";
import type { Entry } from "../../../kernel/all-commands";
import { attachedText } from "../../../kernel/crypto/attachment";
import { displayMoney } from "../../../kernel/money/display";
import { formatMoney } from "../../../kernel/money/money";
import { entriesOfIntent } from "../../evidence/bundle";
import { receiptOf } from "../../evidence/receipts";
import { personNames } from "../../people/names";
import { gatherPack, SAMPLE_SIZE, type Gathered } from "./gather";
import { markup, table, type Markup } from "./markup";

const STYLE = {
  markup: `body{font:10pt/1.45 system-ui,sans-serif;color:#1a1b1f;max-width:60rem;margin:2rem auto;padding:0 1rem}
h2{margin-top:2rem;border-bottom:1px solid;break-after:avoid}h3{font-size:10pt;margin:1.5rem 0 .25rem;break-after:avoid}
table{border-collapse:collapse;width:100%;font-variant-numeric:tabular-nums}tr{break-inside:avoid}
th,td{text-align:left;vertical-align:top;padding:.2rem .75rem .2rem 0;border-bottom:1px solid #ddd}time{white-space:nowrap}
pre,code{font:8pt/1.4 ui-monospace,monospace;white-space:pre-wrap;overflow-wrap:anywhere}@page{margin:18mm}`,
};

const when = (time: number) =>
  markup`<time>${new Date(time).toISOString().slice(0, 19).replace("T", " ")}</time>`;
const code = (text: string) => markup`<code>${text}</code>`;

async function sampled(
  gateway: Gateway,
  head: Head,
  id: string,
  nameOf: (person: string) => string,
): Promise<Markup> {
  const stored = (await entriesOfIntent(gateway, id)).filter(({ index }) => index < head.size);
  const rows = [];
  for (const { index, leaf } of stored) {
    const { time, type, command, outcome } = JSON.parse(leaf) as Entry;
    const { agent, signature } = command as { agent?: string; signature?: { person?: string } };
    const receipt = await receiptOf(gateway, head, { index, leaf });
    const link = markup`<a download="entry-${index}.tlog-proof" href="data:text/plain;base64,${gateway.crypto.toBase64(receipt, "base64")}">${index}</a>`;
    rows.push([
      link,
      when(time),
      type,
      signature?.person ? nameOf(signature.person) : (agent ?? ""),
      (outcome as { status?: string }).status ?? "",
    ]);
  }
  const { action, grant } = (JSON.parse(stored[0]!.leaf) as Entry<"intent.propose">).command;
  const plain = stored[0]!.attachments?.[action.digest];
  return markup`<h3>Intent ${id}</h3>
<p>${code(plain ? attachedText(plain) : `${action.operation} (details erased)`)}<br>Under grant ${code(grant)}</p>
${table(["Entry", "Time", "Event", "Signed by", "Status after"], rows)}`;
}

function totalsTable({ totals }: Gathered): Markup {
  const rows = totals.map(({ status, currency, count, minor }) => [
    status,
    count.toLocaleString("en"),
    currency ? displayMoney(formatMoney({ minor, currency })) : "No amount",
  ]);
  return table(["Outcome", "Intents", "Total"], rows);
}

/** A printable account of one period, as one HTML file with no script. */
export async function* packText(
  gateway: Gateway,
  head: Head,
  period: { from: number; to: number },
  chosenSeed: string | undefined,
): AsyncGenerator<string> {
  const seed = chosenSeed ?? head.checkpoint.split("\n")[2]!;
  const pack = await gatherPack(gateway, head, period, seed);
  const nameOf = await personNames(gateway);
  const sample = [];
  for (const id of pack.sample) sample.push(await sampled(gateway, head, id, nameOf));
  const span = markup`From ${period.from > 0 ? when(period.from) : "the founding"} until ${when(Math.min(period.to, gateway.now()))}`;
  const holderOf = ({ holder, held }: Gathered["tenures"][number]) =>
    held.startsWith("Grant") ? `Agent ${holder}` : `${nameOf(holder)} (${holder})`;

  yield markup`<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Period pack: ${pack.realm}</title><style>${STYLE}</style>
<h1>Period pack: ${pack.realm}</h1>
<p>${span}. All times are UTC. The operator's gateway computed this pack from the log; to rely on it, verify a bundle that extends the checkpoint below.</p>
<h2>Checkpoints</h2>
${table(
  ["", "Entries", "Root hash"],
  pack.bounds.map(({ size, root }, position) => [position === 0 ? "Opening" : "Closing", size, code(root)]),
)}
<p>Both trees are prefixes of this signed checkpoint. Save it and pass it to <code>procura verify --latest</code>.</p>
<pre>${head.checkpoint}</pre>
<h2>Totals</h2>
<p>Intents proposed in the period, by their status at the signed checkpoint.</p>
${totalsTable(pack)}
<h2>Changes of authority</h2>
${table(
  ["Entry", "Time", "Change", "Of", "Signed by"],
  pack.changes.map(({ index, time, type, subject, signers }) => [
    index,
    when(time),
    type,
    subject,
    signers.map(nameOf).join(", "),
  ]),
)}
<h2>Who held what</h2>
<p>Somebody held a role, group or grant on a date if the date lies within its row.</p>
${table(
  ["Holder", "Held", "From", "Until"],
  pack.tenures.map((tenure) => [
    holderOf(tenure),
    tenure.held,
    when(tenure.from),
    tenure.until === undefined ? "Still held" : when(tenure.until),
  ]),
)}
<h2>Sample</h2>
<p>The ${SAMPLE_SIZE} intents for which the SHA-256 of the seed, a line feed and the id is lowest. The seed is ${code(seed)}. Each entry's number links to its receipt.</p>
${sample}</html>
`.markup;
}
