import "server-only";

export { channelsOf, type Channel, type Topic } from "../../adapters/notify/channel";
export { listChannels, retryChannel, testChannel } from "./channels";
