import { DAY_MS, type Violation } from "./acts";
import { rootOf, type Model, type Request } from "./model";

const cents = (requests: Request[]) => requests.reduce((total, { handed }) => total + handed!.cents, 0);

/** What a request is worth in US cents at the rate in force, rounded up. */
export const centsOf = ({ euroCentsPerDollar }: Model, { euros }: Request) =>
  Math.ceil((euros * 10_000) / euroCentsPerDollar);

/** Invariant 7, for the budget. `handed` includes the request, and nothing that the connector refused. */
export function overBudget(
  model: Model,
  request: Request,
  handed: Request[],
  now: number,
): Violation | undefined {
  const { budget } = model;
  if (!budget || !budget.agents.includes(rootOf(model, request))) return undefined;
  const today = handed.filter(
    (other) => other.handed!.budget === model.budgetsRemoved && now - other.handed!.time < DAY_MS,
  );
  const unattended = today.filter((other) => other.handed!.people === 0);
  const ofPayee = today.filter(({ payee }) => payee !== undefined && payee === request.payee);
  if (cents(ofPayee) > budget.payeeDaily * 100)
    return { invariant: 7, fault: `took its payee past the budget, to ${cents(ofPayee)} cents in a day` };
  if (request.handed!.people === 0 && cents(unattended) > budget.unattendedDaily * 100)
    return {
      invariant: 7,
      fault: `went past the budget with nobody asked, to ${cents(unattended)} cents in a day`,
    };
  if (new Set(today.map((other) => rootOf(model, other))).size > 1)
    model.count("paid: under a shared budget");
  return undefined;
}
