import { channelSchema, channelsOf } from "../../../adapters/notify/channel";
import { listSection } from "../list-section";

export const channels = listSection({
  things: "channels",
  item: channelSchema,
  held: ({ state }) => channelsOf(state).values(),
  set: (channel) => ({ kind: "channel.set", channel }),
  remove: (id) => ({ kind: "channel.remove", id }),
});
