import type { Act, Amendment } from "./acts";
import { collide, end, endWhatLostAuthority } from "./endings";
import { isUnder, type Model } from "./model";

/** What one admin may do alone. */
const TAKES_AWAY: Amendment["is"][] = [
  "freeze",
  "agent suspension",
  "suspension",
  "loss of a group",
  "revocation",
  "end of cover",
];

function rekey(model: Model, { id, owner, key }: Extract<Amendment, { is: "agent" }>): void {
  const before = model.agents.get(id);
  model.agents.set(id, { ...before, root: id, owner, key });
  if (before?.key === key) return;
  // Whoever stole the old key could have made sub-agents with it.
  for (const agent of model.agents.values()) if (agent.root === id && agent.key !== key) agent.key = "";
}

function suspend(model: Model, id: string): void {
  model.people.get(id)!.isSuspended = true;
  collide(model, "approver's suspension", ({ approvals }) =>
    approvals.some(({ seats }) => seats.includes(id)),
  );
  for (const { approvals } of model.requests.values()) {
    for (const approval of approvals)
      approval.seats = approval.person === id ? [] : approval.seats.filter((seat) => seat !== id);
  }
}

function lift(model: Model, { scope, shown }: Extract<Amendment, { is: "lift" }>): void {
  model.freezes.delete(scope);
  if (model.breakers.has(scope)) model.breakers.set(scope, []);
  for (const request of model.requests.values()) {
    if (isUnder(model, request, scope)) request.isUnshown = !shown.includes(request.id);
  }
}

function make(model: Model, id: string, amendment: Amendment, signers: string[], now: number): unknown {
  switch (amendment.is) {
    case "freeze":
      collide(model, "freeze", (request) => isUnder(model, request, amendment.scope));
      return model.freezes.add(amendment.scope);
    case "lift":
      return lift(model, amendment);
    case "agent":
      rekey(model, amendment);
      return endWhatLostAuthority(model, now);
    case "agent suspension":
    case "agent reinstatement":
      model.agents.get(amendment.id)!.isSuspended = amendment.is === "agent suspension";
      return endWhatLostAuthority(model, now);
    case "observation":
      model.agents.get(amendment.id)!.isObserved = amendment.isObserved;
      return endWhatLostAuthority(model, now);
    case "person":
      return model.people.set(amendment.id, { isAdmin: amendment.isAdmin, groups: amendment.groups });
    case "loss of a group": {
      const person = model.people.get(amendment.id)!;
      collide(model, "approver's loss of a group", ({ approvals }) =>
        approvals.some(({ seats }) => seats.includes(amendment.id)),
      );
      return model.people.set(amendment.id, {
        ...person,
        groups: person.groups.filter((group) => group !== amendment.group),
      });
    }
    case "suspension":
      return suspend(model, amendment.id);
    case "reinstatement":
      return (model.people.get(amendment.id)!.isSuspended = false);
    case "grant":
      return model.grants.set(id, { agent: amendment.agent, bounds: amendment.bounds, issuers: signers });
    case "renewal": {
      endWhatLostAuthority(model, now);
      const grant = model.grants.get(amendment.grant)!;
      collide(model, "grant's renewal", (request) => request.grant === amendment.grant);
      return Object.assign(grant, { bounds: amendment.bounds, issuers: [...grant.issuers, ...signers] });
    }
    case "revocation":
      model.grants.get(amendment.grant)!.isRevoked = true;
      return endWhatLostAuthority(model, now);
    case "payee": {
      const { account, isBlocked } = amendment;
      const before = model.payees.get(amendment.id);
      const setBy = before?.account === account ? before.setBy : signers;
      model.payees.set(amendment.id, { account, isBlocked, setBy });
      return endWhatLostAuthority(model, now);
    }
    case "rules":
      collide(model, "change of rules");
      return model.rules.push(amendment.rules);
    case "budget":
      if (!amendment.budget) model.budgetsRemoved++;
      return (model.budget = amendment.budget);
    case "rate":
      return (model.euroCentsPerDollar = amendment.euroCentsPerDollar);
    case "redefinition":
      for (const request of model.requests.values())
        if (request.operation === amendment.operation) end(model, request, "operation's redefinition", 8);
      return model.sandboxed[amendment.isSandbox ? "add" : "delete"](amendment.operation);
    case "signing limit":
      collide(model, "change of a signing limit", ({ approvals }) => approvals.length > 0);
      return model.signingLimits.set(amendment.group, amendment.euros);
    case "escalation group":
      return (model.escalationGroup = amendment.group);
    case "waiver":
      // What waited for this is released by it, and not by an earlier lifting of a freeze.
      for (const request of model.requests.values())
        request.isUnshown &&= request.checks.screening !== "none";
      return (model.isScreeningWaived = amendment.isSigned);
    case "cover":
      return model.covers.set(amendment.absent, amendment);
    case "end of cover":
      return model.covers.delete(amendment.absent);
    case "file":
      return amendment.parts.map((part) => make(model, part.id, part.amendment, signers, now));
    case "mark":
      return amendment.isMarked ? model.marked.add(amendment.id) : model.marked.delete(amendment.id);
    case "own account":
      for (const request of model.requests.values())
        if (!request.charge && amendment.number !== model.ownAccount)
          end(model, request, "paying account's change", 8);
      return (model.ownAccount = amendment.number);
    case "tools":
      return model.toolUsers[amendment.hasTools ? "add" : "delete"](amendment.id);
    case "pin":
      return (model.pinnedEdition = amendment.edition);
    case "breaker":
      return amendment.isSet ? model.breakers.set(amendment.id, []) : model.breakers.delete(amendment.id);
    case "time zone":
      return (model.hoursAhead = amendment.hoursAhead);
    case "other":
      return;
  }
}

/** One signature of a change to the realm. */
export function amend(model: Model, signed: Extract<Act, { is: "signed" }>, now: number): void {
  const { person, id, amendment, isMade } = signed;
  if (!isMade) return void model.proposers.set(id, person);
  const first = model.proposers.get(id);
  model.proposers.delete(id);
  const signers =
    first && first !== person && !model.people.get(first)!.isSuspended ? [first, person] : [person];
  if (signers.length < 2 && !TAKES_AWAY.includes(amendment.is))
    model.violations.push({ invariant: 3, fault: `${person} alone made a change: ${amendment.is}` });
  make(model, id, amendment, signers, now);
}
