import { channelsOf, type Channel } from "../../adapters/notify/channel";
import type { Notice } from "../../adapters/notify/notice";
import { insertRows } from "../../adapters/store/rows";
import type { Pipeline } from "../../adapters/store/store";
import type { Writes } from "../../adapters/store/writes";
import type { Projecting, Projector } from "../../engine/projector";
import { isFinal } from "../../kernel/intents/status";
import { rowsFor } from "./notify";

interface Outcome {
  projecting: Projecting;
  channels: Channel<"webhook">[];
  id: string;
  status: string;
  time: number;
}

// A finished intent has left the state, so its agent is read from its row, which this commit has just written.
async function writeOutcomes(sql: Pipeline, outcomes: Outcome[]) {
  const rows = await sql.query<{ id: string; agent: string; reasons: string }>(
    `SELECT "id", "agent", "reasons" FROM "Intent" WHERE "id" IN (VALUES ?)`,
    outcomes.map(({ id }) => [id]),
  );
  const byId = new Map(rows.map((row) => [row.id, row]));
  const data = outcomes.flatMap(({ projecting: { realm, state }, channels, id, status, time }) => {
    const { agent, reasons } = byId.get(id)!;
    const codes = (JSON.parse(reasons) as { code: string }[]).map(({ code }) => ({ code }));
    const notice: Notice = {
      type: `intent.${status}`,
      title: `Intent ${id}: ${status}`,
      path: `/intents/${id}`,
      data: { id, agent, status, reasons: codes },
    };
    const { root } = state.agents.get(agent)!;
    return channels
      .filter(({ agent: own = root }) => own === root)
      .flatMap((channel) => rowsFor(realm, channel, [], notice, time));
  });
  insertRows(sql, "Outbox", data);
}

/** A commit's outcomes share that read. */
const gathered = new WeakMap<Writes, Outcome[]>();

function addOutcome(writes: Writes, outcome: Outcome): void {
  if (gathered.get(writes)?.push(outcome)) return;
  const outcomes = [outcome];
  gathered.set(writes, outcomes);
  writes.later((sql) => writeOutcomes(sql, outcomes));
}

/** Tells webhooks when an intent becomes final, or its outcome unknown. */
export const notifyOfOutcomes: Projector = ({ entry, progress }, projecting) => {
  const all = channelsOf(projecting.state);
  const status = progress?.status;
  if (all.size === 0 || !status || !(isFinal(status) || status === "unknown")) return;
  const channels = [...all.values()].filter(
    (channel): channel is Channel<"webhook"> =>
      channel.type === "webhook" && channel.topics.includes("outcomes"),
  );
  if (channels.length > 0)
    addOutcome(projecting.writes, { projecting, channels, id: entry.intent!, status, time: entry.time });
};
