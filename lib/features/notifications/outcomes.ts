import { channelsOf, type Channel } from "../../adapters/notify/channel";
import type { Notice } from "../../adapters/notify/notice";
import { gathering } from "../../engine/gather-rows";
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
const addOutcome = gathering<Outcome>(async (db, outcomes) => {
  const rows = await db.intent.findMany({
    where: { id: { in: outcomes.map(({ id }) => id) } },
    select: { id: true, agent: true, reasons: true },
  });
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
  await db.outbox.createMany({ data });
});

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
