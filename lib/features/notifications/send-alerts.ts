import { channelsOf, type Channel } from "../../adapters/notify/channel";
import type { Message } from "../../adapters/notify/notice";
import { retryWaitMs } from "../../adapters/notify/outbox";
import type { Gateway } from "../../engine/gateway";
import { repeat, type Service } from "../../engine/repeat";
import { profileOfPerson } from "../people/names";
import { send } from "./deliver";
import { adminsOf } from "./notify";

const EVERY_MS = 250;

interface Unsent {
  channel: Channel;
  message: Message;
  /** By the clock that never steps, since the fault may be the other one's. */
  dueAt: number;
}

/** Sends the process's alerts straight to the channels, with no word to the database. */
export function startAlerts(gateway: Gateway): Service {
  const { alerts, clock, log } = gateway;
  const unsent = new Set<Unsent>();
  const sending = new Set<Promise<unknown>>();
  let taken = new Set<string>();

  const channels = () =>
    [...channelsOf(gateway.peek()).values()].filter(({ topics }) => topics.includes("alerts"));

  function takeNew() {
    const current = alerts.current(gateway.id);
    for (const { id, notice } of current.filter((alert) => !taken.has(alert.id))) {
      log.error(
        { realm: gateway.id, alert: notice.type },
        [`${notice.title}.`, ...(notice.lines ?? [])].join(" "),
      );
      for (const channel of channels()) {
        for (const person of channel.type === "email" ? adminsOf(gateway.peek()) : [undefined]) {
          const ownId = `msg_${gateway.crypto.digest([id, gateway.id, channel.id, person].join(" ")).slice(0, 32)}`;
          const message = { id: ownId, time: gateway.now(), person, attempts: 0, notice };
          unsent.add({ channel, message, dueAt: -Infinity });
        }
      }
    }
    taken = new Set(current.map(({ id }) => id));
  }

  async function attempt({ channel, message }: Unsent) {
    message.attempts++;
    const failure = await send(gateway, channel, [message]).catch((error: Error) => ({
      error: error.message,
    }));
    if (!failure) return;
    log.warn({ channel: channel.id, alert: message.notice.type }, `An alert was not sent: ${failure.error}`);
    const waitMs = retryWaitMs(message, failure, gateway.now());
    if (waitMs !== undefined) unsent.add({ channel, message, dueAt: clock.elapsed() + waitMs });
  }

  function sendDue() {
    takeNew();
    for (const one of unsent) {
      if (one.dueAt > clock.elapsed()) continue;
      unsent.delete(one);
      if (!gateway.peek().channels.has(one.channel.id)) continue;
      const work = attempt(one).finally(() => sending.delete(work));
      sending.add(work);
    }
  }

  /** Keeps the admins' addresses in the gateway's cache, for when the database can no longer give them. */
  async function learnAddresses() {
    if (!channels().some(({ type }) => type === "email")) return;
    const state = gateway.peek();
    await Promise.allSettled(adminsOf(state).map((id) => profileOfPerson(gateway, state.people.get(id)!)));
  }

  const loops = [repeat(log, EVERY_MS, async () => sendDue()), repeat(log, EVERY_MS, learnAddresses)];
  return {
    ready: learnAddresses(),
    async stop() {
      await Promise.all(loops.map((loop) => loop.stop()));
      sendDue();
      await Promise.all(sending);
    },
  };
}
