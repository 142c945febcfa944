import { z } from "zod";
import { calendarSchema } from "../calendar/calendar";
import { smtpConnectorSchema } from "./mail-relay";
import { idSchema } from "./names";
import { executorConnectorSchema, httpConnectorSchema, mcpConnectorSchema } from "./outside-connector";
import { fileSettingsSchema } from "./payment-file";

export const TRANSFER_VERSIONS = ["pain.001.001.09", "pain.001.001.03"] as const;
export type TransferVersion = (typeof TRANSFER_VERSIONS)[number];

/** Where operations are performed. Secrets are named here but never held here. */
export const connectorSchema = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("sandbox"), id: idSchema, calendar: calendarSchema.optional() }),
  z.strictObject({
    type: z.literal("iso20022"),
    id: idSchema,
    version: z.enum(TRANSFER_VERSIONS),
    ...fileSettingsSchema.shape,
    calendar: calendarSchema,
  }),
  z.strictObject({ type: z.literal("register"), id: idSchema }),
  z.strictObject({ type: z.literal("providers"), id: idSchema }),
  httpConnectorSchema,
  mcpConnectorSchema,
  executorConnectorSchema,
  smtpConnectorSchema,
]);

export type ConnectorSettings = z.infer<typeof connectorSchema>;
