import type { Channel, Topic } from "@/lib/features/notifications";

export const TYPES = { email: "Email", slack: "Slack-compatible", webhook: "Signed webhook" };

export const TOPIC_WORDING: Record<Topic, string> = {
  approvals: "Approvals: what is held, with reminders",
  alerts: "Alerts: what needs an admin",
  outcomes: "Outcomes: every intent that ends",
  digest: "Digest: last week’s figures, each Monday",
};

export const addressOf = (channel: Channel) => (channel.type === "email" ? channel.server : channel.url);

export function channelFacts(channel: Channel): Record<string, string | undefined> {
  return {
    Kind: TYPES[channel.type],
    Address: addressOf(channel),
    Receives: channel.topics.join(", "),
    ...(channel.type === "email" && { Sender: channel.from, "User name": channel.user }),
    ...(channel.type === "webhook" && { "Only for the agent": channel.agent }),
    Secret: channel.secret && `PROCURA_SECRET_${channel.secret}`,
    "Links lead to": channel.console,
  };
}
