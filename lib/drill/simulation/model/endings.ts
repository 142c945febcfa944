import { chainOf, rootOf, type Model, type Request } from "./model";

const isWaiting = ({ ended, handed, isClosed }: Request) => !ended && !handed && !isClosed;

/** Counts each waiting request that an event meets, so that a run shows which features it really mixed. */
export function collide(
  model: Model,
  event: string,
  meets: (request: Request) => unknown = () => true,
): void {
  for (const request of model.requests.values())
    if (isWaiting(request) && meets(request)) model.count(`collision: ${request.kind} and ${event}`);
}

/** Nothing that happens later takes an ending back. */
export function end(model: Model, request: Request, event: string, invariant = 1): void {
  if (isWaiting(request)) model.count(`collision: ${request.kind} and ${event}`);
  if (isWaiting(request) && request.attempts) model.count(`collision: retry and ${event}`);
  request.ended ??= { invariant, fault: `was handed over after its ${event}` };
}

function lossOfPayee({ payees }: Model, request: Request): string | undefined {
  if (request.charge) return undefined;
  // Once a plan runs, each of its steps answers for its own payee.
  if (request.kind === "plan" && request.approvals.length > 0) return undefined;
  const payee = payees.get(request.payee ?? "");
  if (payee?.isBlocked) return "payee's block";
  if (!request.record) return payee?.account === request.account ? undefined : "payee's change of account";
  for (const { account, isBlocked } of payees.values())
    if (isBlocked && account === request.account) return "payee's block";
  return undefined;
}

/** What has taken a request's authority away, if anything has. */
export function lossOfAuthority(model: Model, request: Request, now: number): string | undefined {
  const chain = chainOf(model, request);
  if (chain[0]?.agent !== request.agent) return "grant's absence";
  if (model.agents.get(rootOf(model, request))!.isSuspended) return "agent's suspension";
  if (model.agents.get(rootOf(model, request))!.isObserved) return "agent's observation";
  if (model.agents.get(request.agent)!.key !== request.key) return "key's rotation";
  if (chain.some(({ isRevoked }) => isRevoked)) return "grant's revocation";
  if (chain.some(({ bounds }) => now >= bounds.expires)) return "grant's expiry";
  return lossOfPayee(model, request);
}

export function endWhatLostAuthority(model: Model, now: number): void {
  for (const request of model.requests.values()) {
    const loss = !request.ended && lossOfAuthority(model, request, now);
    if (loss) end(model, request, loss);
  }
}
