import { z } from "zod";
import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { moneyMovedBy } from "../../kernel/bank/play-money";
import { localTimeAt } from "../../kernel/calendar/realm-calendar";
import { ageDays } from "../../kernel/intents/policy-request";
import { currentOperation } from "../../kernel/lookup";
import { currencySchema, formatMoney } from "../../kernel/money/money";
import { medianMinorOf, payeeKey, payeeTallyAt } from "../../kernel/payees/payee-tally";
import type { Trial } from "../../kernel/policy/cases";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import { checkPayee } from "../intents/facts";
import { historyOf } from "../records/balances";
import { READERS } from "./read-policy";

const nameSchema = z.string().max(100);
const namesSchema = z.object({
  agent: nameSchema,
  operation: nameSchema,
  payee: nameSchema.optional(),
  account: nameSchema.optional(),
  currency: currencySchema.optional(),
});

export type TrialNames = z.infer<typeof namesSchema>;

/** `payee` is absent for one that is not in the register. */
export type KnownFacts = Pick<Trial, "payee" | "attributes" | "time"> & { isBlocked?: boolean };

/** What rules would read, right now, of the agent, account and payee that an imagined action names. */
export async function knownFacts(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<KnownFacts | Refusal> {
  const names = parseWith(namesSchema, input);
  const found = await readAs(gateway, caller, READERS, (state, _person, now) => {
    if (isRefusal(names)) return names;
    const payee = state.payees.get(names.payee ?? "");
    const operation = currentOperation(state, names.operation)?.definition;
    const attributes = {
      agent: state.agents.get(names.agent)?.attributes ?? {},
      payee: payee?.attributes ?? {},
      account: state.accounts.get(names.account ?? "")?.attributes ?? {},
    };
    const key =
      payee && operation && payeeKey(state.rules, moneyMovedBy(state, operation), payee.id, names.currency);
    const facts = { attributes, time: localTimeAt(state.calendar, now) };
    return { facts, payee, operation, key, now, currency: names.currency };
  });
  if (isRefusal(found)) return found;
  const { facts, payee, operation, key, now, currency } = found;
  if (!payee || !operation || !key) return facts;
  const paid = payeeTallyAt(await historyOf(gateway.store.db, gateway.id, [key]), key);
  const { nameCheck, screening } = await checkPayee(
    gateway,
    gateway.connector(operation.connector),
    payee.details,
  );
  return {
    ...facts,
    isBlocked: payee.blocked,
    payee: {
      groups: payee.groups,
      country: payee.country,
      payments: paid.payments,
      ...(currency && { median: formatMoney({ currency, minor: medianMinorOf(paid) }) }),
      detailsAgeDays: ageDays(payee, now),
      detailsChanged: payee.accountChanged,
      nameCheck,
      screening,
    },
  };
}
