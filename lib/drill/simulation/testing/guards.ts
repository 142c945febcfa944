import { overriding, replacing } from "../../testing/without-guards";

const guard = (fault, ...edits) => ({ fault, edits });

/** Leaves one check of the list to a later version of the rules. */
const withoutCheck = (file, name) => ({
  file: `kernel/checks/${file}`,
  edit(source, removed) {
    const pattern = new RegExp(`(name: "${name}",\\s*)since: 2,`);
    return pattern.test(source) && source.replace(pattern, `$1get since() { return ${removed} ? 99 : 2; },`);
  },
});

/** Each fix, with what the model must say without it. Where two checks back each other up, both go. */
export const GUARDS = {
  "endings that stick": guard(
    /after its (agent's suspension|payee's block|grant's expiry|payee's change)/,
    overriding("kernel/stops/consequences", "markEndings", "undefined"),
  ),
  "ending what an old key signed": guard(/after its key's rotation/, withoutCheck("authority", "key")),
  "ending what waits when observing begins": guard(
    /after its agent's observation/,
    withoutCheck("authority", "enforcement"),
  ),
  "the effect of a stop": guard(
    /after its stop/,
    replacing("kernel/stops/stop", "[...intents, ...plans]", "[]"),
  ),
  "an admin's right to stop": guard(
    /after its refused stop/,
    overriding("kernel/stops/stop", "mayStop", "false"),
  ),
  "a freeze at the last moment": guard(
    /during a freeze/,
    replacing("kernel/tokens/last-check", "freezeOn(state, checked)", "undefined"),
  ),
  "checking each further attempt": guard(
    /during a freeze|after its|only one admin/,
    overriding("engine/block-on-sending", "blockOnSending", "undefined"),
  ),
  "taking back only the attempt that was answered": guard(
    /as new a second time/,
    replacing("kernel/intents/defer-intent", "attemptOf(intent) === command.attempt", "true"),
  ),
  "never sending again what was accepted": guard(
    /as new a second time/,
    replacing("kernel/intents/defer-intent", "intent.pendingSince === undefined", "true"),
  ),
  "freezing when one admin is left": guard(
    /only one admin/,
    overriding("kernel/stops/consequences", "freezeIfUnguarded", "undefined"),
  ),
  "listing what a lifted freeze releases": guard(
    /were not shown it/,
    replacing("kernel/stops/freezes", "shown.has(id)", "true"),
  ),
  "listing a token whose approval lapsed": guard(
    /were not shown it/,
    replacing("kernel/stops/freezes", "hasUnspentToken(intent)", "false"),
  ),
  "payee rules for beneficiaries": guard(
    /^(refund|repair).*(name mismatch|rules forbid)/,
    overriding(
      "kernel/intents/policy-request",
      "policyRequestOf",
      "real({ ...args[0], counterparty: args[0].payee }, ...args.slice(1))",
    ),
  ),
  "rules on payments for other ways to pay": guard(
    /^(refund|repair|standing order)/,
    overriding("kernel/policy/as-payment", "boundAsPayment", "undefined"),
  ),
  "two people for a new account": guard(/only the agent vouches/, withoutCheck("safeguards", "new account")),
  "the total of a batch": guard(
    /^line.*payment\(s\) to one account/,
    replacing("kernel/intents/sources", "sentBy(totals, state, proposal)", "0n"),
    replacing(
      "kernel/approvals/approve-totals",
      "sum + line.checked.charge.minor",
      "line.checked.charge.minor",
    ),
  ),
  "the total of a plan": guard(
    /^step.*payment\(s\) to one account/,
    replacing("kernel/intents/sources", "state.plans.get(source.plan)!.totals", "new Map()"),
  ),
  "the total of a day's approvals": guard(
    /payment\(s\) to one account/,
    overriding("kernel/approvals/approved-amounts", "approvedBefore", "0n"),
  ),
  "barring a run's supplier": guard(
    /^line.*had a hand in it/,
    replacing("kernel/approvals/voters", "provenance?.suppliedBy === person.id", "false"),
  ),
  "barring whoever an intent is for": guard(
    /had a hand in it/,
    replacing("kernel/approvals/voters", "provenance?.requesters?.includes(person.id)", "false"),
  ),
  "barring a record's uploader": guard(
    /had a hand in it/,
    replacing("kernel/approvals/voters", "record?.uploadedBy === person.id", "false"),
  ),
  "counting payments against a bill": guard(
    /brought a bill/,
    replacing("kernel/records/bills", 'minor - at("committed")', "minor"),
  ),
  "barring outsiders from rejecting": guard(
    /has no say in it/,
    overriding("kernel/approvals/approval-request", "fillsASeat", "true"),
  ),
  "refusing verdicts on what has ended": guard(
    /a panel's objection/,
    replacing("kernel/oversight/answer-review", "state.intents.get(command.review)?.ending", "false"),
  ),
  "remembering objections": guard(/a panel's objection/, withoutCheck("safeguards", "objection")),
  "one amount an operation": guard(
    /unattended|hard limit|to one account|review/,
    replacing("kernel/catalogue/action", 'params[name]!.type === "money"', "false"),
  ),
  "following a repair back to its credit": guard(
    /was owed/,
    replacing("kernel/refunds/record-checks", "lineage[0] ?? record.id", "record.id"),
    overriding("kernel/refunds/remaining", "remainingMinorOf", "real(args[0], args[1], args[2].slice(-1))"),
  ),
  "doubting a rejection after acceptance": guard(
    /was owed/,
    replacing("kernel/bank/judge-status", "rules >= 2 && !FAULT_OF_PAYMENT.test(reason)", "false"),
    replacing("kernel/bank/judge-status", "isOfCopy || execution.paid", "isOfCopy"),
  ),
  "hearing that a failed payment was paid": guard(
    /may have been paid/,
    withoutCheck("safeguards", "paid after all"),
  ),
  "the total under rules that came later": guard(
    /payment\(s\) to one account/,
    replacing(
      "kernel/approvals/approved-amounts",
      "earlierMinor > BigInt(intent.findings.approvedBefore ?? 0)",
      "false",
    ),
  ),
  "keeping an objection from a plan's approval": guard(
    /a panel's objection/,
    replacing("kernel/oversight/objections", "approvals.length === 0", "false"),
  ),
  "counting a step whose approval lapsed": guard(
    /left unattended/,
    replacing("kernel/tokens/last-check", "isApprovedByPlan(state, checked, intent.findings)", "true"),
  ),
  "ending a redefined plan": guard(
    /could no longer run as shown/,
    replacing("kernel/plans/end-plan", "Object.entries(bindings).some(isRedefined)", "false"),
  ),
  "holding the unscreened": guard(
    /nobody screened/,
    overriding("kernel/payees/screening", "isUnscreened", "false"),
  ),
  "unattended limits": guard(
    /left unattended/,
    overriding(
      "kernel/grants/limits",
      "exceededLimit",
      'args[1] === "unattended" ? undefined : real(...args)',
    ),
  ),
  "windows per key": guard(
    /took one payee to/,
    overriding(
      "kernel/grants/shares",
      "exceededAllowance",
      "real(args[0], args[1], args[2].filter((one) => one.owner.budget), args[3], args[4])",
    ),
  ),
  budgets: guard(
    /past the budget/,
    replacing(
      "kernel/grants/allowances",
      "budgetsOver(state, state.agents.get(leaf.agent)!.root, operation)",
      "[]",
    ),
  ),
  "waiting out a delay": guard(/before its delay/, overriding("kernel/intents/delay", "delayMsOf", "0")),
  "the realm's clock": guard(
    /outside office hours/,
    overriding(
      "kernel/calendar/realm-calendar",
      "localTimeAt",
      '({ hour: 12, weekday: "wed", businessDay: true })',
    ),
  ),
  "reading attributes": guard(
    /whose attribute/,
    overriding("kernel/attributes/declared", "valuesForRules", "real(args[0])"),
  ),
  "a breaker's freeze": guard(
    /during a freeze/,
    overriding("kernel/agents/breaker", "noteStrike", "undefined"),
  ),
  "a payee's median": guard(
    /its payee's median/,
    overriding("kernel/payees/payee-tally", "medianMinorOf", "0n"),
  ),
  "a task's payees": guard(
    /no part of its task/,
    replacing("features/grants/tasks", "[...new Set(payees)].sort()", '"any"'),
  ),
  "a task's total": guard(
    /took a task of/,
    replacing("features/grants/tasks", "[{ total }]", "[{ total, seconds: 86400 }]"),
  ),
  "a standing order's whole value": guard(
    /^standing order/,
    overriding("kernel/catalogue/action", "exposureOf", "real(args[0], { ...args[1], payments: 1 })"),
  ),
  "signing limits": guard(
    /left unattended|approvals for|without two people/,
    overriding("kernel/approvals/voters", "signsUpTo", "true"),
  ),
  "escalating only late": guard(
    /left unattended/,
    replacing("kernel/approvals/approval-request", 'chased !== "escalated"', "false"),
  ),
  "keeping play money from real money": guard(
    /mixed play money/,
    replacing(
      "kernel/refunds/record-checks",
      "moneyOf(state, record) !== moneyMovedBy(state, operation)",
      "false",
    ),
  ),
  "a looked-up record's total": guard(
    /refunds of a charge/,
    replacing("kernel/records/owed", "totalMinor <= minor", "true"),
  ),
  "keeping totals at a new address": guard(
    /refunds of a charge/,
    replacing("kernel/records/record-place", "own.find(({ recordPlace }) => recordPlace)", "undefined"),
  ),
  "rules on a looked-up record": guard(
    /a charge that the rules forbid/,
    replacing(
      "kernel/intents/policy-request",
      "facts?.lookUp?.values",
      "facts?.lookUp?.values && { ...facts.lookUp.values, disputed: false }",
    ),
  ),
  "duplicates across payees with one account": guard(
    /paid an invoice again/,
    overriding("features/payees/same-account", "sameAccountOf", "undefined"),
  ),
  "a paid failure under another name": guard(
    /paid an invoice again/,
    replacing("kernel/bank/paid-after-failure", "proposal.facts?.sameAccount", "undefined"),
  ),
  "doubting a rejection after an uploaded return": guard(
    /was owed/,
    replacing("kernel/bank/bank-file", 'settlement === "returned"', "false"),
  ),
  "doubting a fall that payments do not explain": guard(
    /brought a bill/,
    replacing("kernel/records/owed", "unclearExcessOf(bills)", "0n"),
  ),
  "reading an account's attributes": guard(
    /an account whose attribute/,
    replacing("kernel/intents/policy-request", 'state.accounts.get(account ?? "")?.attributes', "undefined"),
  ),
  "ending what a renumbered account would pay": guard(
    /paying account's change/,
    overriding("kernel/bank/accounts", "endWorkOn", "undefined"),
  ),
  "a freeze on tools": guard(
    /passed through during a freeze/,
    replacing("kernel/pass-through/call-tool", "state.freezes.has(`agent ${agent}`)", "false"),
  ),
  "a tool's pin": guard(
    /definition that nobody signed/,
    replacing(
      "kernel/pass-through/call-tool",
      "state.passedTools.get(connector)!.get(tool) === command.pin",
      "true",
    ),
  ),
  "passing a call once": guard(
    /passed through a second time/,
    replacing("kernel/pass-through/call-tool", "context.history.get(callKey(command.id))", "false"),
  ),
  "keeping tools from sub-agents": guard(
    /was not given it/,
    overriding(
      "kernel/pass-through/passed-tools",
      "toolConnectorsOf",
      "real(args[0], args[0].agents.get(args[1]).root)",
    ),
  ),
  "paying anything at all": guard(
    /was not paid/,
    overriding("kernel/intents/readiness", "isCleared", "false"),
  ),
};
