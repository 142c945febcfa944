import { channelsOf } from "../../adapters/notify/channel";
import type { Notice } from "../../adapters/notify/notice";
import type { Gateway } from "../../engine/gateway";
import { repeat, type Service } from "../../engine/repeat";
import { addDays, weekdayOf, type Day } from "../../kernel/calendar/day";
import { dayAt } from "../../kernel/versions/host-time-zones";
import { adminsOf, rowsFor } from "../notifications/notify";
import { comparePeriods } from "./periods";
import { figureLines, figureText } from "./wording";

const EVERY_MS = 60_000;
const MOST_UNUSUAL = 10;

/** Agents go by their ids, like everything else in a notice. */
async function digestOf(gateway: Gateway, sunday: Day): Promise<Notice> {
  const { filter, figures, before, agents, unusual } = await comparePeriods(gateway, {}, sunday, 7);
  return {
    type: "digest.weekly",
    title: `What agents did from ${filter.from} to ${filter.to}`,
    lines: [
      ...figureLines(figures, before),
      ...agents.flatMap(({ key, paid }) => (paid.count > 0 ? `${key} paid ${figureText(paid)}` : [])),
      ...unusual.slice(0, MOST_UNUSUAL).map(({ agent, text }) => `Unusual: ${agent} ${text}`),
    ],
    path: `/intents?${new URLSearchParams({ ...filter, by: "agent" })}`,
    data: { ...filter, figures, before },
  };
}

/**
 * Gives each channel that takes the digest the last whole week, Monday to Sunday, once. The message's id names the
 * week, and the outbox remembers it until the next.
 */
export async function queueDigests(gateway: Gateway): Promise<void> {
  const { store, id: realm } = gateway;
  const [state, time] = [gateway.peek(), gateway.now()];
  const channels = [...channelsOf(state).values()].filter(({ topics }) => topics.includes("digest"));
  if (channels.length === 0) return;
  const today = dayAt(state.calendar.timeZone, time);
  const sunday = addDays(today, -(weekdayOf(today) || 7));
  for (const channel of channels) {
    const idOf = (position: number) =>
      `msg_${gateway.crypto.digest(`digest ${state.identity!.genesis} ${channel.id} ${sunday} ${position}`).slice(0, 32)}`;
    const where = { id: idOf(0) };
    if (await store.db.outbox.findUnique({ where })) continue;
    const rows = rowsFor(realm, channel, adminsOf(state), await digestOf(gateway, sunday), time);
    await store.write(async ({ db, lock }) => {
      await lock(`outbox ${realm} ${channel.id}`);
      if (await db.outbox.findUnique({ where })) return;
      await db.outbox.createMany({ data: rows.map((row, position) => ({ ...row, id: idOf(position) })) });
    });
  }
}

export const startDigests = (gateway: Gateway): Service =>
  repeat(gateway.log, EVERY_MS, () => queueDigests(gateway));
