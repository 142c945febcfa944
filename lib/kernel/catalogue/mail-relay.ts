import { z } from "zod";
import { emailSchema, idSchema, secretSchema, textSchema } from "./names";

/** How to reach a mail server, for a notification channel and for a connector alike. */
export const mailRelaySchema = z.strictObject({
  server: z
    .string()
    .regex(
      /^smtps?:\/\/([a-z0-9.-]{1,253}|\[::1\]):\d{1,5}$/i,
      "Write it as smtp://mail.example:587 or smtps://mail.example:465",
    )
    .refine(URL.canParse, "This is not a host and a port"),
  from: emailSchema,
  user: textSchema(254).min(1).optional(),
  secret: secretSchema.optional(),
});

export type MailRelay = z.infer<typeof mailRelaySchema>;

export const faultOfLogin = ({ user, secret }: MailRelay) =>
  (user === undefined) === (secret === undefined)
    ? undefined
    : "Give both a user name and a secret, or neither";

export const smtpConnectorSchema = mailRelaySchema.extend({ type: z.literal("smtp"), id: idSchema });

export type SmtpConnector = z.infer<typeof smtpConnectorSchema>;
