import { z } from "zod";
import { addressSchema } from "./bank-account";

export const FILE_PROFILES = ["sepa", "swiss", "iso"] as const;
export type FileProfile = (typeof FILE_PROFILES)[number];

/** Why no payment file can carry an action. */
export const FILE_FAULTS = [
  "not_a_transfer",
  "unfit_for_file",
  "qr_reference_required",
  "too_large_for_sepa",
  "debtor_bic_required",
] as const;
export type FileFault = (typeof FILE_FAULTS)[number];

const identifier = z
  .string()
  .regex(
    /^(?! )[A-Za-z0-9/?:().,'+ -]{1,35}$/,
    "Use up to 35 letters, digits, spaces and / - ? : ( ) . , ' +",
  );

/** How a bank wants its payment files, beyond their version. Since version 2 of the rules. */
export const fileSettingsSchema = z.strictObject({
  /** Without one, SEPA payments follow SEPA's rules, and others only ISO's. */
  profile: z.enum(FILE_PROFILES).optional(),
  /** The id by which the bank knows the sender of the file, with its scheme and issuer where it asks for them. */
  customerId: identifier.optional(),
  customerIdScheme: z
    .string()
    .regex(/^[A-Z]{1,4}$/, "Write a code of up to four capitals, as in BANK or CUST")
    .optional(),
  customerIdIssuer: identifier.optional(),
  localInstrument: z
    .union([z.strictObject({ code: identifier }), z.strictObject({ proprietary: identifier })], {
      error: "Give either its code or the bank's proprietary name, of up to 35 letters and digits",
    })
    .optional(),
  debtorAddress: addressSchema.optional(),
});

export type FileSettings = z.infer<typeof fileSettingsSchema>;

/** The field that is at odds with the rest, and why. */
export function faultOfSettings(settings: FileSettings & { version: string }): [string, string] | undefined {
  const {
    profile = "sepa",
    version,
    localInstrument,
    customerId,
    customerIdScheme,
    customerIdIssuer,
  } = settings;
  if (!customerId && (customerIdScheme ?? customerIdIssuer))
    return ["customerId", "A scheme or an issuer needs a customer id"];
  if (localInstrument && profile === "sepa" && version === "pain.001.001.03")
    return [
      "localInstrument",
      "A SEPA file of version 03 has no local instrument. Choose version 09, or the profile iso",
    ];
  return undefined;
}

/** What the gateway found when it tried the action against its connector's files. */
export const fileFactsSchema = z.strictObject({
  profile: z.enum(FILE_PROFILES).optional(),
  fault: z.enum(FILE_FAULTS).optional(),
});
