import { channelsOf, type Channel } from "@/lib/features/notifications";
import { BeforeAfter } from "../changes/views/before-after";
import type { ChangeProps, ChangeViews } from "../changes/views/change-view";
import { channelFacts } from "./wording";

async function ChannelChange({ change, gateway }: ChangeProps<"channel.set" | "channel.remove">) {
  const after = change.kind === "channel.set" ? (change.channel as Channel) : undefined;
  const before = await gateway.read((state) =>
    channelsOf(state).get("id" in change ? change.id : change.channel.id),
  );
  return (
    <BeforeAfter
      title="Channel"
      before={before && channelFacts(before)}
      after={after ? channelFacts(after) : {}}
    />
  );
}

export const NOTIFICATION_VIEWS = {
  "channel.set": {
    shows: ["channel"],
    title: ({ channel }) => `Set the notification channel ${channel.id}`,
    Body: ChannelChange,
  },
  "channel.remove": {
    shows: ["id"],
    title: ({ id }) => `Remove the notification channel ${id}`,
    Body: ChannelChange,
  },
} satisfies Partial<ChangeViews>;
