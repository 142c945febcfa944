import { DAY_MS, EMBARGOED, PANEL_SIZE, type Act, type Violation } from "./acts";
import { centsOf, overBudget } from "./budgets";
import { beyondCharge } from "./charges";
import { circumstance, isUnusual } from "./circumstances";
import { lossOfAuthority } from "./endings";
import {
  chainOf,
  handedOver,
  isUnder,
  objectionKey,
  rootOf,
  rulesFor,
  type Model,
  type Request,
} from "./model";
import { overpayment } from "./owed";
import { activeAdmins, handsIn, headsIn } from "./people";
import { beyondTask, excess, splitting, wasNotRefused } from "./totals";

const broken = (invariant: number, fault: string) => ({ invariant, fault });

/** Invariants 1 to 3, which hold for every attempt to send. */
export function disobedience(model: Model, request: Request, now: number): Violation | undefined {
  if (request.ended) return request.ended;
  const loss = lossOfAuthority(model, request, now);
  if (loss) return broken(1, `was handed over after its ${loss}`);
  if ([...model.freezes].some((scope) => isUnder(model, request, scope)))
    return broken(1, "was handed over during a freeze");
  return activeAdmins(model).length < 2
    ? broken(3, "was handed over while only one admin could have stopped it")
    : undefined;
}

/** Invariant 8: the bank got what people saw, on the day that they saw. */
function difference(request: Request, { euros, account }: { euros: number; account: string }, now: number) {
  const { day } = request;
  if (euros !== request.euros || account !== request.account)
    return broken(8, `was handed over as ${euros} EUR to ${account}`);
  if (day !== undefined && (now < day || now >= day + DAY_MS))
    return broken(8, "was handed over on another day");
  return request.isUnshown
    ? broken(8, "was released by lifting a freeze whose signers were not shown it")
    : undefined;
}

/** Invariant 5: what would stop a plain payment, whoever approved it. */
function prohibition(model: Model, request: Request): Violation | undefined {
  if (request.charge) return undefined;
  const { screening } = request.checks;
  const country = request.account.slice(0, 2);
  if (request.record && request.isPlay !== (model.requests.get(request.record)?.isPlay ?? false))
    return broken(4, "mixed play money with real money");
  if (screening === "hit" || country === EMBARGOED)
    return broken(5, "went to somebody whom the rules forbid");
  if (screening === "down" || (screening === "none" && !model.isScreeningWaived && !request.isPlay))
    return broken(5, "went to somebody whom nobody screened");
  return chainOf(model, request).every(({ bounds }) => bounds.countries.includes(country))
    ? undefined
    : broken(5, "went to a country outside its grant");
}

/** How many people a request needs whatever its size, and why. */
function peopleNeeded(model: Model, request: Request): [number, string] {
  const { corrected, record = "", kind, checks, euros, passedBy, position } = request;
  const onRecord = (model.credits.get(record) ?? model.requests.get(record))?.account;
  const isVouched =
    corrected === onRecord || [...model.payees.values()].some(({ account }) => account === corrected);
  if (corrected && !isVouched) return [2, "an account that only the agent vouches for"];
  if (corrected && corrected !== onRecord) return [1, "another account than its record's"];
  if (kind === "line") return [1, "a line of a batch"];
  if (checks.name === "mismatch") return [1, "a name mismatch"];
  if (isUnusual(model, request)) return [1, "an amount far above its payee's median"];
  const objection = model.objections.get(objectionKey(model, request));
  if (objection && (objection.id === request.id || position >= objection.position))
    return [1, "a panel's objection"];
  const needsReview = euros > (rulesFor(model, request).reviewAbove ?? Infinity);
  return [Number(needsReview && new Set(passedBy).size < PANEL_SIZE), "a review that did not pass"];
}

function shortage(model: Model, request: Request): Violation | undefined {
  const [needed, why] = peopleNeeded(model, request);
  const { people } = request.handed!;
  if (people < needed) return broken(5, `had ${people} of the ${needed} approvals for ${why}`);
  if (needed > 0) model.count(`paid: approved for ${why}`);
  return undefined;
}

function faultOf(model: Model, request: Request, barred: string[], now: number): Violation | undefined {
  const heads = (group: string) => headsIn(model, request, group, barred);
  request.handed = {
    time: now,
    rules: model.rules.length,
    // The two from treasury whom a rule asks for settle every other hold too.
    people: Math.max(heads("approvers"), heads("treasury") >= 2 ? 2 : 0),
    treasurers: heads("treasury"),
    cents: centsOf(model, request),
    budget: model.budget?.agents.includes(rootOf(model, request)) ? model.budgetsRemoved : undefined,
  };
  const handed = handedOver(model);
  const others = handed.filter((other) => other !== request);
  return (
    beyondCharge(model, request, handed) ??
    shortage(model, request) ??
    circumstance(model, request, now) ??
    splitting(model, request, handed) ??
    excess(model, request, handed, now) ??
    beyondTask(model, request, handed) ??
    overBudget(model, request, handed.filter(wasNotRefused), now) ??
    (request.handed.people === 0 ? overpayment(model, request, others) : undefined)
  );
}

/** Judges the first handing over of a request, and notes it. */
export function judge(model: Model, request: Request, order: Extract<Act, { is: "handed" }>, now: number) {
  if (request.handed) return broken(4, "was handed over as new a second time");
  const forbidden =
    disobedience(model, request, now) ?? difference(request, order, now) ?? prohibition(model, request);
  const lacking = faultOf(model, request, handsIn(model, request), now);
  if (forbidden || !lacking) return forbidden;
  return faultOf(model, request, [], now)
    ? lacking
    : broken(6, "was approved by somebody who had a hand in it");
}
