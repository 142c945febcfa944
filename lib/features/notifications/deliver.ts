import { namedSecret } from "../../adapters/connectors/named-secret";
import { channelsOf, type Channel } from "../../adapters/notify/channel";
import { sendEmail } from "../../adapters/notify/email";
import type { Failure, Message } from "../../adapters/notify/notice";
import { forgetOld, noteAttempts, takeDue } from "../../adapters/notify/outbox";
import { sendToSlack } from "../../adapters/notify/slack";
import { sendWebhook } from "../../adapters/notify/webhook";
import type { Gateway } from "../../engine/gateway";
import { inTurns } from "../../engine/in-turns";
import { repeat, type Service } from "../../engine/repeat";
import { groupBy } from "../../kernel/group-by";
import { isRefusal } from "../../kernel/refusal";
import { profileOfPerson } from "../people/names";

const EVERY_MS = 1000;
/** Few enough that even if each one times out, all are tried well within their lease. */
const MESSAGES_PER_ROUND = 200;

async function emailTo(
  gateway: Gateway,
  channel: Channel<"email">,
  password: string | undefined,
  messages: Message[],
) {
  const person = gateway.peek().people.get(messages[0]!.person ?? "");
  const email = person && !person.suspended && (await profileOfPerson(gateway, person)).email;
  if (email) return sendEmail(channel, password, email, messages);
  return { error: `${person?.id} has no email address, or is suspended`, permanent: true };
}

export async function send(
  gateway: Gateway,
  channel: Channel,
  messages: Message[],
): Promise<Failure | undefined> {
  const secret = namedSecret(channel.secret);
  if (isRefusal(secret)) return { error: secret.message };
  if (channel.type === "email") return emailTo(gateway, channel, secret, messages);
  return channel.type === "slack"
    ? sendToSlack(channel, secret!, messages)
    : sendWebhook(channel, secret!, messages[0]!);
}

/** Sends one round of a channel's due messages. Those for the same people go as one. Resolves to their number. */
export async function deliverRound(gateway: Gateway, channel: Channel): Promise<number> {
  const { store, id: realm } = gateway;
  const due = await takeDue(store, { realm, channel: channel.id }, gateway.now(), MESSAGES_PER_ROUND);
  if (due.length === 0) return 0;
  const groups = groupBy(due, ({ id, person }) => (channel.type === "webhook" ? id : person));
  const attempts = await inTurns([...groups.values()], async (messages) => {
    const failure = await send(gateway, channel, messages);
    return messages.map((message): [Message, Failure | undefined] => [message, failure]);
  });
  await noteAttempts(store, attempts.flat(), gateway.now());
  return due.length;
}

/** Each channel drains on its own, so one that is slow delays no other. */
export function startDelivery(gateway: Gateway): Service {
  const draining = new Map<string, Promise<unknown>>();
  let stopped = false;

  async function drain(id: string) {
    for (let sent = MESSAGES_PER_ROUND; sent === MESSAGES_PER_ROUND && !stopped;) {
      const channel = await gateway.read((state) => channelsOf(state).get(id));
      sent = channel ? await deliverRound(gateway, channel) : 0;
    }
  }

  const ticking = repeat(gateway.log, EVERY_MS, async () => {
    for (const id of gateway.peek().channels.keys()) {
      if (draining.has(id)) continue;
      const work = drain(id).catch((error: unknown) =>
        gateway.log.error({ err: error, channel: id }, "Delivery failed"),
      );
      draining.set(
        id,
        work.finally(() => draining.delete(id)),
      );
    }
    await forgetOld(gateway.store, gateway.id, gateway.now());
  });
  return {
    async stop() {
      stopped = true;
      await ticking.stop();
      await Promise.all(draining.values());
    },
  };
}
