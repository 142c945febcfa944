import { z } from "zod";
import { digestSchema, idSchema } from "../catalogue/names";
import { defineCommand } from "../command";
import { intentIdSchema } from "../intents/proposal";
import { refuse } from "../refusal";
import {
  bankFileFields,
  checkImporter,
  intentLineId,
  LINES_PER_ENTRY,
  NEEDS_VERSION_2,
  NOTHING_NEW,
  reconcilesItems,
} from "./bank-file";
import { bankLineSchema, lineIdOf, type BankLine } from "./bank-line";
import { executionKey, executionNamed, noteExecution, wasNotPaid } from "./executions";
import { judgeLine, lineReads } from "./judge-line";
import { judgeStatus, statusReads, statusSchema, type BankStatus } from "./judge-status";

const some = <T extends z.ZodType>(item: T) => z.array(item).min(1).max(LINES_PER_ENTRY);

const bookingsSchema = z.strictObject({
  kind: z.literal("bank.book"),
  ...bankFileFields,
  account: idSchema,
  lines: some(bankLineSchema),
  /** The attachment that holds each line's names and text. Rules version 1 kept those of all lines in one. */
  texts: z.union([some(digestSchema), digestSchema]),
});

const bookings = reconcilesItems<z.infer<typeof bookingsSchema>, BankLine>({
  items: ({ lines }) => lines,
  needsVersion2: ({ lines }) => lines.some(({ detailOf }) => detailOf),
  intentOf: ({ intent }) => intent,
  lineOf: lineIdOf,
  judge: judgeLine,
});

/** Transactions from a statement or a notification. */
export const bookLines = defineCommand({
  schema: bookingsSchema,
  type: "bank.booked",
  reads: (state, { account, lines }) => lines.flatMap((line) => lineReads(state, account, line)),
  attachments: ({ texts }) => [texts].flat(),
  ...bookings,
  decide(state, command, context) {
    const { lines, texts } = command;
    return typeof texts === "string" || (state.rules >= 2 && texts.length === lines.length)
      ? bookings.decide(state, command, context)
      : refuse("invalid", "invalid_input", "Each line needs one text");
  },
});

const statusesSchema = z.strictObject({
  kind: z.literal("bank.status"),
  ...bankFileFields,
  statuses: some(statusSchema),
  /** For each status, the digest of the attachment with the name that the bank suggests. Since version 2. */
  texts: some(digestSchema.nullable()).optional(),
});

/** A status report. */
export const noteStatuses = defineCommand({
  schema: statusesSchema,
  type: "bank.reported",
  reads: (_state, { statuses }) => statuses.flatMap(statusReads),
  attachments: ({ texts = [] }) => texts.map((digest) => digest ?? undefined),
  ...reconcilesItems<z.infer<typeof statusesSchema>, BankStatus>({
    items: ({ statuses }) => statuses,
    needsVersion2: ({ statuses, texts }) =>
      Boolean(texts) || statuses.some((one) => one.nameCheck ?? !one.settlement),
    intentOf: ({ intent }) => intent,
    lineOf: ({ intent }, outcome) => intentLineId(intent, outcome),
    judge: judgeStatus,
  }),
});

const missingSchema = z.strictObject({
  kind: z.literal("bank.miss"),
  ...bankFileFields,
  account: idSchema,
  /** The statement's last day. */
  day: z.iso.date(),
  intents: some(intentIdSchema),
});

/** Executions that fell due by a statement's last day and have not been debited. */
export const noteMissing = defineCommand({
  schema: missingSchema,
  type: "bank.missed",
  reads: (_state, { intents }) => intents.map(executionKey),
  ...reconcilesItems<z.infer<typeof missingSchema>, string>({
    items: ({ intents }) => intents,
    intentOf: (intent) => intent,
    lineOf: (intent) => intentLineId(intent, "missing"),
    judge(intent, { account }, history, state) {
      const execution = executionNamed(history, state, intent);
      if (execution?.account !== account || execution.debits || execution.missed || wasNotPaid(execution))
        return {};
      noteExecution(history, intent, { ...execution, missed: 1 });
      return { outcome: "missing", authorized: execution.amount };
    },
  }),
});

const FIRST_FORMATS = ["camt.053", "camt.054", "pain.002"] as const;
const BANK_FORMATS = [...FIRST_FORMATS, "camt.052", "mt940", "bai2", "zip"] as const;

const checkFormat = (rules: number, format: string) =>
  rules >= 2 || FIRST_FORMATS.some((known) => known === format) ? undefined : NEEDS_VERSION_2;

const fileKey = (file: string) => `bank file ${file}`;

/** The last entry of an import. Until it is logged, importing the file again carries on where it stopped. */
export const finishFile = defineCommand({
  schema: z.strictObject({
    kind: z.literal("bank.file"),
    ...bankFileFields,
    format: z.enum(BANK_FORMATS),
    /** How many of its statements are of accounts that the realm does not have. */
    passedOver: z.int().min(0),
    /** The digest of the attachment that holds the file's name and the reader's warnings. */
    notes: digestSchema,
  }),
  type: "bank.imported",
  reads: (_state, { file }) => [fileKey(file)],
  attachments: ({ notes }) => [notes],
  decide: (state, command, { history }) =>
    Number(history.get(fileKey(command.file))?.passedOver ?? Infinity) <= command.passedOver
      ? refuse("conflict", NOTHING_NEW, "This file has already been imported")
      : (checkFormat(state.rules, command.format) ?? checkImporter(state, command) ?? {}),
  remember: (history, _state, { command }) =>
    history.set(fileKey(command.file), { passedOver: command.passedOver }),
  apply: () => undefined,
});
