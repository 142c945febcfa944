import { newSalt } from "../../../adapters/keys/salt";
import { handleExceptions } from "../../../features/bank/handle-exceptions";
import { importBankFile } from "../../../features/bank/import-file";
import { listLines } from "../../../features/bank/read-lines";
import { writeStatement } from "../../../formats/iso20022/write-statement";
import { handlingClaim } from "../../../kernel/bank/handling";
import { calendarSchema } from "../../../kernel/calendar/calendar";
import { attach } from "../../../kernel/crypto/attachment";
import { orThrow } from "../../../kernel/refusal";
import { payment } from "../../scripted-agent";
import { sampleAccount } from "../../set-up";
import { fee, outsider, returnOf } from "../../statements";
import { defineLikePayment, enrol, partyOf, permission } from "./furnish";
import { requireStatus } from "./stage";

async function deliver({ gateway }, xml) {
  const bytes = Buffer.from(xml);
  orThrow(await importBankFile(gateway, { name: "bank.xml", size: bytes.length, open: () => [bytes] }));
}

/** Delivers a statement of the account `main`, from `days` ago until today. */
export function deliverStatement(stage, bookings, days = 0) {
  const id = newSalt().slice(0, 8);
  const statement = {
    ...{ id, createdAtMs: stage.saved.time, from: stage.dayIn(-days), to: stage.dayIn(0) },
    account: sampleAccount(1),
    openingBalance: "1000000.00 EUR",
    bookings: bookings.map((booking, position) => ({ ...booking, bankReference: `${id}/${position}` })),
  };
  return deliver(stage, writeStatement(statement));
}

/** The debit of a payment that was made today, and its return. */
export function debitAndReturn({ dayIn }, { id, action: { params } }) {
  const transactions = [{ endToEndId: id, counterparty: partyOf(params.payee), reference: params.reference }];
  const debit = {
    amount: params.amount,
    direction: "DBIT",
    bookedOn: dayIn(0),
    code: "PMNT/ICDT/ESCT",
    transactions,
  };
  return [debit, returnOf(debit, dayIn(0), "MS03")];
}

export async function latestLine({ gateway, cast }, outcome) {
  const { items } = orThrow(await listLines(gateway, cast.caller("finn"), {}));
  return items.find((line) => line.outcome === outcome);
}

async function reportStatuses(stage) {
  const calendar = calendarSchema.parse({ timeZone: "Europe/Berlin" });
  const connector = { type: "iso20022", id: "files", version: "pain.001.001.09", calendar };
  await stage.change({ kind: "connector.set", connector });
  await defineLikePayment(stage, "payments.file", () => ({ connector: "files" }));
  const agent = await enrol(stage, "filer", [permission("payments.file")]);
  let statuses = "";
  for (const status of ["ACCP", "RJCT"]) {
    const { id } = await agent.act({
      ...payment("main", "fern", "15.00 EUR", status),
      operation: "payments.file",
    });
    statuses += `<TxInfAndSts><OrgnlEndToEndId>${id}</OrgnlEndToEndId><TxSts>${status}</TxSts></TxInfAndSts>`;
  }
  await deliver(
    stage,
    `<Document><CstmrPmtStsRpt><GrpHdr><MsgId>REPORT-1</MsgId></GrpHdr>
<OrgnlGrpInfAndSts><OrgnlMsgId>OTHER</OrgnlMsgId><GrpSts>PART</GrpSts></OrgnlGrpInfAndSts>
<OrgnlPmtInfAndSts>${statuses}</OrgnlPmtInfAndSts></CstmrPmtStsRpt></Document>`,
  );
}

async function closeException(stage, outcome) {
  const { gateway, cast } = stage;
  const [salt, note] = [newSalt(), "Paid at the counter."];
  const closing = { reason: "authorized_elsewhere", note: attach(gateway.crypto, salt, note).digest };
  for (const step of [{ owner: "cleo" }, closing]) {
    const { id, version } = await latestLine(stage, outcome);
    const handling = { lines: [id], step, replaces: version };
    const claim = { ...handlingClaim(gateway.crypto, handling), realm: gateway.peek().identity.genesis };
    const signature = cast.sign("cleo", claim);
    orThrow(await handleExceptions(gateway, cast.caller("cleo"), { ...handling, salt, note, signature }));
  }
}

/** Status reports, a statement that lacks the earlier payments, and a refund and a repair of what is on it. */
export async function playBankNews(stage) {
  const { change, dayIn } = stage;
  await reportStatuses(stage);
  const operations = ["payments.send", "payments.refund", "payments.repair"];
  const clerk = await enrol(
    stage,
    "clerk",
    operations.map((operation) => permission(operation)),
  );
  const returned = await stage
    .agent("filer")
    .act({ ...payment("main", "grove", "55.00 EUR", "INV-10"), operation: "payments.file" });

  const fees = { id: "fees", label: "Fees", account: "main", code: "ACMT/MDOP" };
  await change({
    kind: "expectation.set",
    expectation: { ...fees, each: "50.00 EUR", monthly: "500.00 EUR" },
  });
  const bookings = [
    ...debitAndReturn(stage, returned),
    fee(dayIn(0), "12.50 EUR", "Account maintenance"),
    outsider("DBIT", dayIn(0), "940.00 EUR", "Made-Up Consulting Ltd", "Retainer"),
    outsider("CRDT", dayIn(0), "80.00 EUR", "Jo Anybody", "Box 114"),
  ];
  await deliverStatement(stage, bookings, 10);
  await change({ kind: "expectation.remove", id: "fees" });
  await closeException(stage, "no_authority");

  const credit = await latestLine(stage, "credit");
  for (const name of operations.slice(1)) await stage.pointAt("files", name);
  for (const [operation, params] of [
    ["payments.refund", { original: credit.id, amount: "30.00 EUR", reference: "Box 114 given up" }],
    ["payments.repair", { original: returned.id, amount: "55.00 EUR", reference: "INV-10" }],
  ])
    await requireStatus(stage, (await clerk.act({ operation, params })).id, "executed");
  await stage.pointAt("sandbox", "payments.repair");
}
