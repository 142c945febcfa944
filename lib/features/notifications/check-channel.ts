import { z } from "zod";
import { channelSchema } from "../../adapters/notify/channel";
import { faultOfLogin } from "../../kernel/catalogue/mail-relay";
import { missing } from "../../kernel/change";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";

const MAX_CHANNELS = 200;

const changeSchema = z.object({ channel: channelSchema });

const invalid = (message: string, field: string) =>
  refuse("invalid", "invalid_channel", message, `channel.${field}`);

/** Why nobody may sign this `channel.set`, if that is so. */
export function checkChannel(
  { channels, settings, agents }: RealmState,
  change: unknown,
): Refusal | undefined {
  const parsed = parseWith(changeSchema, change, "invalid_change");
  if (isRefusal(parsed)) return parsed;
  const { channel } = parsed;
  if (channels.size >= MAX_CHANNELS && !channels.has(channel.id))
    return invalid(`A realm has at most ${MAX_CHANNELS} channels`, "id");
  if (new URL(channel.console).hostname !== settings.host)
    return invalid(`Links must lead to the console, at ${settings.host}`, "console");
  const fault = channel.type === "email" && faultOfLogin(channel);
  if (fault) return invalid(fault, "secret");
  if (channel.type !== "webhook" || channel.agent === undefined) return undefined;
  if (!agents.has(channel.agent)) return missing(`agent ${channel.agent}`, "channel.agent");
  return channel.topics.join() === "outcomes"
    ? undefined
    : invalid("An agent's webhook receives only outcomes", "topics");
}
