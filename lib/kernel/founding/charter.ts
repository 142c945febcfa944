import { z } from "zod";
import { connectorSchema } from "../catalogue/connector";
import { digestSchema, labelSchema } from "../catalogue/names";
import { operationSchema } from "../catalogue/operation";
import { publicKeySchema } from "../crypto/public-key";
import { witnessingSchema } from "../evidence/witnessing";
import { newPersonSchema } from "../people/changes";
import { groupSchema } from "../people/groups";
import { policyTextSchema } from "../policy/changes";
import { settingsSchema } from "../settings/settings";
import { personKeySchema } from "../signing/signature";
import { RULES_VERSION } from "../versions/version";

const founderSchema = newPersonSchema
  .extend({ key: personKeySchema })
  .refine(({ roles }) => roles.includes("admin"), "A founder is an admin");

/** What the two founding admins sign. It is the object of a realm's first entry. */
export const charterSchema = z.strictObject({
  /** The log's C2SP origin, which is also the audience of everything that agents sign. */
  origin: z.string().regex(/^[!-*,-~]{1,200}$/, "An origin is printable ASCII with no space or plus sign"),
  name: labelSchema,
  /** The version of the rules that the realm starts under. Absent means 1. */
  rules: z.int().min(2).max(RULES_VERSION).optional(),
  founders: z.tuple([founderSchema, founderSchema]),
  logKey: publicKeySchema,
  tokenKey: publicKeySchema,
  /** Kept offline. It can be the second signer when an admin's key is replaced. */
  recoveryKey: publicKeySchema,
  /** The digest of the attachment that holds the key under which text is tagged. */
  tagKey: digestSchema,
  settings: settingsSchema,
  witnessing: witnessingSchema.optional(),
  groups: z.array(groupSchema),
  connectors: z.array(connectorSchema),
  operations: z.array(operationSchema),
  policy: policyTextSchema,
});

export type Charter = z.infer<typeof charterSchema>;
