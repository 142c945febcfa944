import { z } from "zod";
import { agentIdSchema, numericDateSchema } from "../agents/request";
import { requestersSchema } from "../approvals/on-behalf";
import { loggedWindowSchema } from "../calendar/logged-window";
import { countrySchema, digestSchema, idSchema, textSchema } from "../catalogue/names";
import { fileFactsSchema } from "../catalogue/payment-file";
import { sealedActionSchema } from "../catalogue/sealed-action";
import { tagSchema } from "../crypto/tag";
import { lookUpFactsSchema } from "../records/look-up";
import { sameAccountSchema } from "../references/same-account";
import { recordFactsSchema } from "../refunds/record-facts";
import { caseFactsSchema } from "./case-facts";

export const intentIdSchema = z.string().regex(/^[0-9a-f]{32}$/, "Not the id of an intent");

/** How the agent's signature reaches this intent. */
export const sourceSchema = z.discriminatedUnion("kind", [
  z.strictObject({
    /** The digest of the attachment that holds the signed envelope. */
    envelope: digestSchema,
    exp: numericDateSchema,
    iat: numericDateSchema,
    kid: z.string().max(43),
    kind: z.literal("envelope"),
  }),
  z.strictObject({ kind: z.literal("batch"), batch: intentIdSchema, line: z.int().min(1) }),
  z.strictObject({
    kind: z.literal("plan"),
    plan: intentIdSchema,
    step: z.int().min(0),
    /** The operation call that this step comes from, and what admission proved of it. */
    site: z.string().max(256),
    origins: z.array(z.enum(["author", "bank", "external", "operator"])).max(4),
    discloses: z.literal(true).optional(),
    /** No earlier step of the plan was an intent. */
    first: z.literal(true).optional(),
    /** The step undoes the effect of that call. */
    undo: z.literal(true).optional(),
  }),
]);

/** What outside systems said when the intent was proposed. They are logged, and taken as given. */
export const factsSchema = z.strictObject({
  payee: z
    .strictObject({
      /** The digest of the details that were checked. */
      details: digestSchema,
      nameCheck: z.enum(["match", "close_match", "no_match", "not_possible"]),
      screening: z.enum(["clear", "hit", "not_checked"]),
      /** Where the account of a refund's or repair's beneficiary is held. Since version 2. */
      country: countrySchema.optional(),
      /** Set when a check could not be reached. */
      down: z.literal(true).optional(),
    })
    .optional(),
  /** The bank record that the action names. Absent when the bank has none. */
  record: recordFactsSchema.optional(),
  /** The record that the operation looks up. Absent when its source has none. Since version 2. */
  lookUp: lookUpFactsSchema.optional(),
  /** For a dated action, when its bank takes it. Since version 2. */
  window: loggedWindowSchema.optional(),
  /** For an action that goes in a payment file. Since version 2. */
  file: fileFactsSchema.optional(),
  /** If other payees have the same account. Since version 2. */
  sameAccount: sameAccountSchema.optional(),
  /** The agent's own proposal of a payee that is not registered yet, with the tag of its account. */
  proposedPayee: z.strictObject({ id: idSchema, intent: intentIdSchema, account: tagSchema }).optional(),
});

export const proposalSchema = z.strictObject({
  action: sealedActionSchema,
  agent: agentIdSchema,
  /** Of its envelope, its batch or its plan. Since version 2. */
  case: caseFactsSchema.optional(),
  facts: factsSchema.optional(),
  /** As the agent named it. It may not exist. */
  grant: z.string().max(128),
  id: intentIdSchema,
  kind: z.literal("intent.propose"),
  /** `family@version`, by the agent's own claim. */
  model: textSchema(129).optional(),
  /** The agent performs the action itself, so it must never be authorized here. Since version 2. */
  observeOnly: z.literal(true).optional(),
  replaces: intentIdSchema.optional(),
  /** Only for an envelope. A line or a step has those of its batch or plan. */
  requesters: requestersSchema,
  source: sourceSchema,
});

export type Source = z.infer<typeof sourceSchema>;
export type Facts = z.infer<typeof factsSchema>;
export type Proposal = z.infer<typeof proposalSchema>;
