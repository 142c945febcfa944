import { Webhook } from "standardwebhooks";
import type { Channel } from "./channel";
import { linkOf, type Failure, type Message } from "./notice";
import { postJson } from "./post";

/** Standard Webhooks: `whsec_` and from 24 to 64 bytes in base64. */
export const WEBHOOK_SECRET = /^whsec_(?:[A-Za-z0-9+/]{4}){8,21}(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/;

export async function sendWebhook(
  channel: Channel<"webhook">,
  secret: string,
  { id, time, notice }: Message,
): Promise<Failure | undefined> {
  if (!WEBHOOK_SECRET.test(secret))
    return { error: "The secret must be whsec_ and then 24 to 64 bytes in base64" };
  const { type, title, lines, data } = notice;
  const timestamp = new Date(time).toISOString();
  const body = JSON.stringify({
    type,
    timestamp,
    data: { title, lines, url: linkOf(channel, notice), ...data },
  });
  // The time of this attempt, which the receiver holds against its own clock.
  const sent = new Date();
  return postJson(channel.url, body, {
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(sent.getTime() / 1000)),
    "webhook-signature": new Webhook(secret).sign(id, sent, body),
  });
}
