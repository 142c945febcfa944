import { z } from "zod";
import { mailRelaySchema } from "../../kernel/catalogue/mail-relay";
import { idSchema, secretSchema } from "../../kernel/catalogue/names";
import { addressSchema } from "../../kernel/catalogue/outside-connector";
import type { RealmState } from "../../kernel/state";

const TOPICS = ["approvals", "alerts", "outcomes", "digest"] as const;
export type Topic = (typeof TOPICS)[number];

const originSchema = addressSchema.refine(
  (address) => !URL.canParse(address) || new URL(address).origin === address,
  "Give only the scheme and host, as in https://hooks.example",
);

const forPeople = z
  .array(z.enum(["approvals", "alerts", "digest"]))
  .min(1, "Choose at least one")
  .max(3);

const common = {
  id: idSchema,
  /** The console's origin, for links. */
  console: originSchema,
};

/** Where notifications go. A secret is named here and read from `PROCURA_SECRET_NAME`, since this is logged. */
export const channelSchema = z.discriminatedUnion("type", [
  z.strictObject({
    ...common,
    type: z.literal("email"),
    topics: forPeople,
    ...mailRelaySchema.shape,
  }),
  // The whole of a chat hook's address is its secret. Two admins fix its host.
  z.strictObject({
    ...common,
    type: z.literal("slack"),
    topics: forPeople,
    url: originSchema,
    secret: secretSchema,
  }),
  z.strictObject({
    ...common,
    type: z.literal("webhook"),
    topics: z.array(z.enum(TOPICS)).min(1, "Choose at least one").max(TOPICS.length),
    url: addressSchema,
    secret: secretSchema,
    /** The enrolled agent whose outcomes, and nothing else, it receives. */
    agent: idSchema.optional(),
  }),
]);

export type Channel<T extends string = string> = z.infer<typeof channelSchema> & { type: T };

/** Each was checked against the schema before either admin could sign it. */
export const channelsOf = ({ channels }: Pick<RealmState, "channels">) =>
  channels as ReadonlyMap<string, unknown> as ReadonlyMap<string, Channel>;
