import { existsSync, mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { newSalt } from "../../../adapters/keys/salt";
import { sampleAccount } from "../../../demo/set-up";
import { booking, statementOf } from "../../../formats/iso20022/testing/files";
import { handlingClaim } from "../../../kernel/bank/handling";
import { calendarSchema } from "../../../kernel/calendar/calendar";
import { attach } from "../../../kernel/crypto/attachment";
import { currentOperation } from "../../../kernel/lookup";
import { orThrow } from "../../../kernel/refusal";
import { limit, openRig } from "../../../testing/rig";
import { handleExceptions } from "../handle-exceptions";
import { importBankFile } from "../import-file";
import { bankFolderOf } from "../iso20022-connector";
import { listRecords } from "../list-records";
import { listLines } from "../read-lines";
import { uploadBankFile } from "../upload-file";

export const ACME = { name: "Acme Example GmbH", account: sampleAccount(2) };
export const STRANGER = { name: "Stranger Example", account: sampleAccount(99) };

const OPERATIONS = ["payments.send", "payments.refund", "payments.repair"];

/** A pain.002 file. Each of `transactions` is `[endToEndId, status, reason]`. */
export function statusReport({ messageId = "OTHER", status = "PART", transactions = [] }) {
  const lines = transactions.map(
    ([id, own, reason]) =>
      `<TxInfAndSts><OrgnlEndToEndId>${id}</OrgnlEndToEndId><TxSts>${own}</TxSts>${reason ? `<StsRsnInf><Rsn><Cd>${reason}</Cd></Rsn></StsRsnInf>` : ""}</TxInfAndSts>`,
  );
  return `<Document><CstmrPmtStsRpt><GrpHdr><MsgId>${newSalt()}</MsgId></GrpHdr>
    <OrgnlGrpInfAndSts><OrgnlMsgId>${messageId}</OrgnlMsgId><GrpSts>${status}</GrpSts></OrgnlGrpInfAndSts>
    <OrgnlPmtInfAndSts>${lines.join("")}</OrgnlPmtInfAndSts></CstmrPmtStsRpt></Document>`;
}

export const debit = (amount, transaction, fields) =>
  booking(amount, transaction ? [transaction] : [], fields);
export const credit = (amount, transaction, fields) =>
  booking(amount, [transaction], { direction: "CRDT", code: "PMNT/RCDT/ESCT", ...fields });

/** A rig with an agent `bot` that pays, refunds and repairs. With `calendar`, it does so through payment files. */
export async function openBankRig({ calendar, version = "pain.001.001.09", ...options } = {}) {
  const rig = await openRig(options);
  const { gateway, cast } = rig;
  const setCalendar = async (typed, id = "bank", more = {}) =>
    orThrow(
      await cast.change({
        kind: "connector.set",
        connector: { type: "iso20022", id, version, ...more, calendar: calendarSchema.parse(typed) },
      }),
    );
  async function pointAtBank(...names) {
    for (const name of names) {
      const operation = { ...currentOperation(gateway.peek(), name).definition, connector: "bank" };
      orThrow(await cast.change({ kind: "operation.define", operation }));
    }
  }
  if (calendar) {
    await setCalendar(calendar);
    await pointAtBank(...OPERATIONS);
  }
  const paying = rig.terms({ unattended: limit(100, { seconds: 86_400, total: 10_000 }) }).permissions[0];
  const proposing = {
    operation: "payees.propose",
    limits: [{ windows: [] }],
    unattended: [{ windows: [{ count: 10 }] }],
  };
  const permissions = [...OPERATIONS.map((operation) => ({ ...paying, operation })), proposing];
  const bot = await rig.agent("bot", rig.terms({}, { permissions }));
  const folder = bankFolderOf(gateway, "bank");
  const today = () => new Date(rig.clock.now).toISOString().slice(0, 10);
  const lines = async (filter = {}) =>
    orThrow(await listLines(gateway, cast.caller("finn"), filter)).items.toReversed();

  return {
    ...rig,
    bot,
    bankFolder: folder,
    setCalendar,
    pointAtBank,
    today,
    lines,
    outcomes: async (filter) => (await lines(filter)).map(({ outcome }) => outcome),
    act: (operation, params) => bot.propose({ operation: `payments.${operation}`, params }),
    /** Today's statement of the account `main`. */
    statement: (bookings, fields) =>
      statementOf(
        bookings.map((booked) => ({ ...booked, bookedOn: today() })),
        { id: newSalt(), account: sampleAccount(1), from: today(), to: today(), ...fields },
      ),
    /** As the bank's own word. */
    deliver(xml, through = gateway) {
      const bytes = Buffer.from(xml);
      return importBankFile(through, { name: "bank.xml", size: bytes.length, open: () => [bytes] });
    },
    upload: (person, xml) => uploadBankFile(gateway, cast.caller(person), "upload.xml", [Buffer.from(xml)]),
    putInInbox(name, content) {
      mkdirSync(join(folder, "inbox"), { recursive: true });
      writeFileSync(join(folder, "inbox", name), content);
      utimesSync(join(folder, "inbox", name), 0, 0);
    },
    filesIn: (shelf) =>
      (existsSync(join(folder, shelf)) ? readdirSync(join(folder, shelf)) : [])
        .filter((name) => !/\.(mark|withdrawn|probe)$/.test(name))
        .map((name) => readFileSync(join(folder, shelf, name), "utf8")),
    /** `step` is `{ owner }` or `{ reason, note }`. */
    handle(person, chosen, { owner, reason, note }) {
      const salt = newSalt();
      const step = owner ? { owner } : { reason, note: attach(gateway.crypto, salt, note).digest };
      const handling = {
        lines: chosen.map(({ id }) => id),
        step,
        replaces: Math.max(...chosen.map((line) => line.version)),
      };
      const claim = { ...handlingClaim(gateway.crypto, handling), realm: gateway.peek().identity.genesis };
      return handleExceptions(gateway, cast.caller(person), {
        ...handling,
        salt,
        note,
        signature: cast.sign(person, claim),
      });
    },
  };
}

export const recordsOf = async ({ gateway }, state, agent = "bot") =>
  (await listRecords(gateway, { realm: gateway.id, agent }, { state, limit: 20 })).items;

/** `["held", "duplicate"]`: a status and the codes of its reasons. */
export const brief = ({ status, reasons, code }) =>
  code ? [code] : [status, ...reasons.map((reason) => reason.code)];
