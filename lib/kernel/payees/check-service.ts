import { z } from "zod";
import { secretSchema } from "../catalogue/names";
import { addressSchema } from "../catalogue/outside-connector";

/** A service that checks names and screens payees for every connector. `secret` names its bearer token. */
export const checkServiceSchema = z.strictObject({ url: addressSchema, secret: secretSchema.optional() });

export type CheckService = z.infer<typeof checkServiceSchema>;
