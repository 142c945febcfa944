import { LRUCache } from "lru-cache";
import { CHECK_TIMEOUT_MS, checkService, type PayeeChecker } from "../../adapters/connectors/check-service";
import type { Connector } from "../../adapters/connectors/connector";
import { newSalt } from "../../adapters/keys/salt";
import type { Gateway } from "../../engine/gateway";
import { orderOf } from "../../engine/order";
import { profileIn } from "../../formats/entries/profile-schemas";
import { cutOffOf } from "../../kernel/calendar/calendar";
import type { Action } from "../../kernel/catalogue/action";
import { accountKey, countryOf, type PayeeDetails } from "../../kernel/catalogue/bank-account";
import { paramOfType, type Operation } from "../../kernel/catalogue/operation";
import type { Params } from "../../kernel/catalogue/param";
import { attach, type Attachment } from "../../kernel/crypto/attachment";
import { canonical } from "../../kernel/crypto/canonical";
import { datingOf, isLongPast } from "../../kernel/intents/dates";
import type { OpenIntent } from "../../kernel/intents/open-intent";
import type { Facts } from "../../kernel/intents/proposal";
import { currentOperation } from "../../kernel/lookup";
import type { CheckService } from "../../kernel/payees/check-service";
import { beneficiaryOf } from "../../kernel/refunds/bank-record";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { windowOf } from "../../kernel/versions/host-time-zones";
import { findRecord } from "../bank/records";
import { fileFactsFor } from "../bank/transfer-of";
import { sameAccountOf } from "../payees/same-account";
import { lookUpRecord } from "../records/look-up";

type PayeeFacts = NonNullable<Facts["payee"]>;

const CHECK_REUSE_MS = 60_000;
const NOT_CHECKED = { nameCheck: "not_possible", screening: "not_checked" } as const;
/** It cannot be the id of a connector. */
const PAYEE_CHECKS = "payee checks";

const unchecked = (details: string): PayeeFacts => ({ details, ...NOT_CHECKED, down: true });

const checksByChecker = new WeakMap<PayeeChecker, LRUCache<string, Promise<PayeeFacts>>>();
const checkers = new WeakMap<CheckService, PayeeChecker>();

/** The realm's own service if it has one, and otherwise the connector that will make the payment. */
function checkerFor(gateway: Gateway, connector: Connector): PayeeChecker {
  const { checkService: service } = gateway.peek();
  if (!service) return connector;
  return checkers.get(service) ?? checkers.set(service, checkService(service)).get(service)!;
}

function withinTimeout<T>(asked: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new Error("The connector did not answer in time")),
      CHECK_TIMEOUT_MS,
    );
    asked.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** An answer is reused for a minute. A check that is down is asked again each time. */
export function checkPayee(
  gateway: Gateway,
  connector: Connector,
  details: string,
  partyOf: () => Promise<PayeeDetails> = async () => profileIn<"payee">((await gateway.profile(details))!),
): PayeeFacts | Promise<PayeeFacts> {
  const checker = checkerFor(gateway, connector);
  if (!checker.checkPayee) return { details, ...NOT_CHECKED };
  const checks = checksByChecker.get(checker) ?? new LRUCache({ max: 20_000, ttl: CHECK_REUSE_MS });
  checksByChecker.set(checker, checks);
  const ask = async (): Promise<PayeeFacts> => {
    try {
      return { details, ...(await withinTimeout(checker.checkPayee!(await partyOf()))) };
    } catch (error) {
      gateway.log.warn({ err: error }, "A payee could not be checked");
      checks.delete(details);
      return unchecked(details);
    }
  };
  if (!checks.has(details)) checks.set(details, ask());
  return checks.get(details)!;
}

/** For a check that must not be a minute old. If `intent` names a bank record, it is of that record's beneficiary. */
export async function checkPayeeAfresh(
  gateway: Gateway,
  connector: Connector,
  details: string,
  intent?: OpenIntent,
): Promise<PayeeFacts> {
  checksByChecker.get(checkerFor(gateway, connector))?.delete(details);
  if (!intent?.proposal.facts?.record) return checkPayee(gateway, connector, details);
  const beneficiary = (await orderOf(gateway, intent)).beneficiary!;
  const checks = await checkPayee(gateway, connector, details, async () => beneficiary);
  return { ...checks, country: countryOf(beneficiary.account) };
}

/** What a proposal says of the world, and the attachments that those facts name. */
export interface Gathered {
  facts?: Facts | undefined;
  attachments: Attachment[];
  /** Whom a refund or repair pays. */
  beneficiary?: PayeeDetails;
}

/** A repair pays the invoice of the first payment in its lineage. A refund goes back to a credit, which has none. */
async function sameAccountOfRepair(gateway: Gateway, first: string) {
  const row = await gateway.store.db.intent.findUnique({ where: { id: first } });
  if (!row) return undefined;
  const [{ tag }, state] = [await gateway.sealer(), gateway.peek()];
  const { definition } = currentOperation(state, row.operation)!;
  return sameAccountOf(tag, state, definition, JSON.parse(row.params) as Params);
}

async function recordFacts(
  gateway: Gateway,
  operation: Operation,
  params: Params,
  id: string,
): Promise<Gathered | Refusal> {
  const found = await findRecord(gateway, id);
  if (!found) return { attachments: [] };
  const beneficiary = beneficiaryOf(operation.bankRecord, params, found.details);
  if (isRefusal(beneficiary)) return beneficiary;
  const { crypto, tag } = await gateway.sealer();
  const attachment = attach(crypto, newSalt(), canonical(found.details));
  const asked = checkerFor(gateway, gateway.connector(operation.connector)).checkPayee?.(beneficiary);
  const checks = asked ? await withinTimeout(asked) : NOT_CHECKED;
  const { account, amount, uploadedBy } = found.execution;
  const { digest: details } = attachment;
  const creditor = tag(accountKey(beneficiary.account));
  const record = { id, account, amount, details, creditor, uploadedBy, ...found.inherited };
  const sameAccount = await sameAccountOfRepair(gateway, record.lineage?.[0] ?? id);
  return {
    facts: { record, payee: { details, ...checks, country: countryOf(beneficiary.account) }, sameAccount },
    attachments: [attachment],
    beneficiary,
  };
}

async function counterpartyFacts(
  gateway: Gateway,
  { operation: name, params }: Action,
  unanswering?: Set<string>,
): Promise<Gathered | Refusal> {
  const state = gateway.peek();
  const { definition: operation } = currentOperation(state, name)!;
  const payee = state.payees.get(params[paramOfType(operation, "payee") ?? ""] as string);
  // It will be denied, and its details may have been erased.
  if (payee?.blocked) return { attachments: [] };
  if (payee) {
    const checks = unanswering?.has(PAYEE_CHECKS)
      ? unchecked(payee.details)
      : await checkPayee(gateway, gateway.connector(operation.connector), payee.details);
    if (checks.down) unanswering?.add(PAYEE_CHECKS);
    const sameAccount = sameAccountOf((await gateway.sealer()).tag, state, operation, params);
    return { facts: { payee: checks, sameAccount }, attachments: [] };
  }

  const recordId = params[paramOfType(operation, "record") ?? ""] as string | undefined;
  if (recordId === undefined) return { attachments: [] };
  try {
    return await recordFacts(gateway, operation, params, recordId);
  } catch (error) {
    gateway.log.warn({ err: error }, "A bank record could not be read or checked");
    return refuse(
      "unavailable",
      "record_unavailable",
      "The bank record could not be read, or its beneficiary checked. Send the same request again",
    );
  }
}

/** The instants of a dated action's day, by this host's time-zone data. The rules read only what is logged. */
export function windowFor(state: RealmState, { operation, params }: Action): Facts["window"] {
  const dating = datingOf(state, { operation, params, version: currentOperation(state, operation)!.version });
  if (!dating || isLongPast(dating.day)) return undefined;
  const { calendar, day, currency } = dating;
  return {
    timeZone: calendar.timeZone,
    cutOff: cutOffOf(calendar, currency),
    ...windowOf(calendar, day, currency),
  };
}

/** Whether the connector's payment files can carry an action, as far as it is known whom that pays. */
export function fileFactsOf(gateway: Gateway, operation: Operation, params: Params, gathered?: Gathered) {
  async function paying() {
    const [payeeParam, recordParam] = [paramOfType(operation, "payee"), paramOfType(operation, "record")];
    const payee = gateway.peek().payees.get(params[payeeParam ?? ""] as string);
    const creditor =
      payee && !payee.blocked
        ? profileIn<"payee">((await gateway.profile(payee.details))!)
        : gathered?.beneficiary;
    const recordAccount = gathered?.facts?.record?.account;
    return (payeeParam ?? recordParam) && !creditor
      ? undefined
      : { operation, params, creditor, recordAccount };
  }
  return fileFactsFor(gateway, paying, operation.connector);
}

/**
 * Asks about the payee and the record that a validated action names, and resolves its date. What has failed to answer
 * joins `unanswering` and is not asked again, since waiting for it once a line would outlast a batch's signature.
 */
export async function factsFor(
  gateway: Gateway,
  action: Action,
  unanswering?: Set<string>,
): Promise<Gathered | Refusal> {
  const { definition: operation } = currentOperation(gateway.peek(), action.operation)!;
  const asked = operation.record && lookUpRecord(gateway, operation, action.params, unanswering);
  const gathered = await counterpartyFacts(gateway, action, unanswering);
  const window = windowFor(gateway.peek(), action);
  if (isRefusal(gathered)) return gathered;
  const file = await fileFactsOf(gateway, operation, action.params, gathered);
  if (!(window ?? asked ?? file)) return gathered;
  const { lookUp, attachments = [] } = (await asked) ?? {};
  return {
    facts: { ...gathered.facts, lookUp, window, file },
    attachments: [...gathered.attachments, ...attachments],
  };
}
