import { z } from "zod";
import { channelsOf, type Channel } from "../../adapters/notify/channel";
import type { Notice } from "../../adapters/notify/notice";
import { retryNow } from "../../adapters/notify/outbox";
import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { idSchema } from "../../kernel/catalogue/names";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { rowsFor } from "./notify";

const RECENT_ROWS = 50;

/** A value that no message could have filters nothing. */
const filterSchema = z.object({
  channel: idSchema.optional().catch(undefined),
  status: z.enum(["pending", "delivered", "failed"]).optional().catch(undefined),
});

/** Every channel with its backlog, and the latest messages that pass the filter. */
export async function listChannels(gateway: Gateway, caller: PersonCaller, filter: object) {
  const configured = await readAs(gateway, caller, ["admin", "auditor"], (state) =>
    [...channelsOf(state).values()].map((channel) => ({
      channel,
      version: state.versions.get(`channel ${channel.id}`)!,
    })),
  );
  if (isRefusal(configured)) return configured;
  const { outbox } = gateway.store.db;
  const realm = gateway.id;
  const channels = configured.map(async (one) => {
    const count = (status: string) => outbox.count({ where: { realm, channel: one.channel.id, status } });
    return { ...one, pending: await count("pending"), failed: await count("failed") };
  });
  const rows = await outbox.findMany({
    where: { realm, ...filterSchema.parse(filter) },
    orderBy: { time: "desc" },
    take: RECENT_ROWS,
  });
  const recent = rows.map(({ notice, time, dueAt, ...row }) => ({
    ...row,
    title: (JSON.parse(notice) as Notice).title,
    time: Number(time),
    dueAt: Number(dueAt),
  }));
  return { channels: await Promise.all(channels), recent };
}

function channelFor(gateway: Gateway, caller: PersonCaller, id: string): Promise<Channel | Refusal> {
  return readAs(
    gateway,
    caller,
    ["admin"],
    (state) => channelsOf(state).get(id) ?? refuse("absent", "not_found", "There is no such channel"),
  );
}

/** Sends a test message. An email goes to the caller. */
export async function testChannel(
  gateway: Gateway,
  caller: PersonCaller,
  id: string,
): Promise<Refusal | undefined> {
  const channel = await channelFor(gateway, caller, id);
  if (isRefusal(channel)) return channel;
  const notice = { type: "channel.tested", title: `A test of the channel ${id}`, path: "/notifications" };
  const data = rowsFor(gateway.id, channel, [caller.person], notice, gateway.now());
  return void (await gateway.store.write(({ db }) => db.outbox.createMany({ data })));
}

export async function retryChannel(
  gateway: Gateway,
  caller: PersonCaller,
  id: string,
): Promise<Refusal | undefined> {
  const channel = await channelFor(gateway, caller, id);
  if (isRefusal(channel)) return channel;
  return void (await retryNow(gateway.store, { realm: gateway.id, channel: id }, gateway.now()));
}
