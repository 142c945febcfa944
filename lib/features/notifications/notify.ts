import { newSalt } from "../../adapters/keys/salt";
import { channelsOf, type Channel } from "../../adapters/notify/channel";
import type { Notice } from "../../adapters/notify/notice";
import { outboxRow } from "../../adapters/notify/outbox";
import type { Projecting } from "../../engine/projector";
import { hasRole } from "../../kernel/lookup";
import type { RealmState } from "../../kernel/state";

export interface Announcement extends Notice {
  topic: "approvals" | "alerts";
  /** Who is emailed. By default, every admin. */
  people?: string[] | undefined;
}

export const adminsOf = ({ people }: RealmState) =>
  [...people.values()].filter((person) => hasRole(person, "admin")).map(({ id }) => id);

/** A row for each person if the channel is email, and otherwise one. */
export function rowsFor(realm: string, channel: Channel, people: string[], notice: Notice, time: number) {
  return (channel.type === "email" ? people : [undefined]).map((person) =>
    outboxRow({ realm, channel: channel.id }, { id: `msg_${newSalt()}`, time, person, notice }),
  );
}

/** The rows that tell every channel which takes the announcement's topic. */
export function rowsAnnouncing(
  { realm, state }: Projecting,
  { time }: { time: number },
  { topic, people = adminsOf(state), ...notice }: Announcement,
) {
  return [...channelsOf(state).values()].flatMap((channel) =>
    channel.topics.includes(topic) ? rowsFor(realm, channel, people, notice, time) : [],
  );
}

/** For projectors. The messages are committed with the entry, so they exist if and only if it does. */
export function notify(projecting: Projecting, entry: { time: number }, announcement: Announcement): void {
  for (const row of rowsAnnouncing(projecting, entry, announcement)) projecting.writes.insert("Outbox", row);
}
