import type { PolicyJson } from "@cedar-policy/cedar-wasm/nodejs";
import { countVotes } from "../../../kernel/approvals/quorum";
import { money } from "../../../kernel/money/money";
import { summarize } from "../../../kernel/policy/annotations";
import { cedarPathOf } from "../../../kernel/policy/attributes";
import type { Stage } from "../../../kernel/policy/contract";
import type { PolicyEngine } from "../../../kernel/policy/engine";
import { conditionsOf } from "../../../kernel/policy/expression";
import { finish, stepThrough, type Steps } from "../../../kernel/policy/steps";
import { describeAmount } from "../describe";
import { conditionsIn } from "../read-conditions";
import type { Vocabulary } from "../vocabulary";
import { parsingRules, seekingSlips } from "./slips";
import { attributesOf, testedAmounts, testedValues } from "./tested-values";
import { agentOf } from "./unknown-names";

type Approver = Vocabulary["approvers"][number];

/** Whether a signing limit stops short of every amount that the rule holds. */
function isBeyond({ signingLimits }: Approver["groups"][number], rule: PolicyJson, vocabulary: Vocabulary) {
  const conditions = conditionsIn(conditionsOf(rule)) ?? [];
  if (signingLimits === "any" || conditions.some(({ or }) => or)) return false;
  const units: Record<string, string | undefined> = { base: vocabulary.rates?.base, inEuros: "EUR" };
  return conditions.some(({ attribute, test, values: [least], currency = units[attribute] }) => {
    if (!["amount", "base", "inEuros"].includes(attribute) || !test.startsWith(">") || !currency)
      return false;
    const limit = signingLimits.map(money).find((one) => one.currency === currency);
    return (limit?.minor ?? 0n) < BigInt(least!) + (test === ">" ? 1n : 0n);
  });
}

function shortageOf(rule: PolicyJson, stages: Stage[], vocabulary: Vocabulary): string | undefined {
  const seats = stages.flatMap(({ groups, count }) => Array<string[]>(count).fill(groups));
  const seated = (approvers: Approver[]) =>
    countVotes(
      [seats],
      approvers.map(({ groups }, position) => ({
        person: String(position),
        groups: groups.filter((group) => !isBeyond(group, rule, vocabulary)).map(({ id }) => id),
      })),
    ).counted.length;
  const needs = `needs ${seats.length} ${seats.length === 1 ? "approver" : "approvers"}, and`;
  const most = seated(vocabulary.approvers);
  if (most < seats.length)
    return `${needs} ${most === 0 ? "nobody" : `only ${most}`} could approve, by their groups and signing limits. What it holds would expire.`;
  const barring = new Set(vocabulary.approvers.flatMap(({ barredFrom }) => barredFrom));
  const stuck = [...barring].find(
    (agent) =>
      (agentOf(rule) ?? agent) === agent &&
      seated(vocabulary.approvers.filter(({ barredFrom }) => !barredFrom.includes(agent))) < seats.length,
  );
  return (
    stuck &&
    `${needs} too few are left for the agent ${stuck}, since its owner and those who issued its grant cannot approve.`
  );
}

function* cautionsOn(rule: PolicyJson, vocabulary: Vocabulary): Generator<string> {
  const { obligations } = summarize(rule);
  for (const due of obligations) {
    if (due.kind === "review" && !vocabulary.panels.includes(due.panel))
      yield `names the panel ${due.panel}, which does not exist. A person will decide instead.`;
    if (due.kind !== "hold") continue;
    const absent = due.stages.flatMap(({ groups }) => groups).filter((id) => !vocabulary.groups.includes(id));
    for (const group of absent)
      yield `names the group ${group}, which does not exist, so nobody can approve in its name.`;
    const shortage = absent.length === 0 && shortageOf(rule, due.stages, vocabulary);
    if (shortage) yield shortage;
  }
  for (const { attribute, value } of testedValues(rule)) {
    if (attribute === "payee.groups" && !vocabulary.payeeGroups.includes(String(value)))
      yield `names the payee group ${value}, which no payee is in.`;
    if (value && vocabulary.textValues[attribute]?.includes(String(value)) === false)
      yield `tests ${cedarPathOf(attribute)} for “${value}”, which nothing has. Check its spelling.`;
  }
  for (const { attribute, minor, currency } of testedAmounts(rule, attributesOf(rule, vocabulary))) {
    if (attribute === "base" && !currency)
      yield "reads the base currency, and no rates are set. Every amount is held until they are.";
    else if (!currency) yield `names no currency, so it tests ${describeAmount(minor, undefined)}.`;
  }
}

export function* seekingCautions(
  engine: PolicyEngine,
  text: string,
  vocabulary: Vocabulary,
): Steps<string[]> {
  const slips = yield* seekingSlips(engine, text, vocabulary);
  const cautions = yield* stepThrough(yield* parsingRules(engine, text), ({ json }) =>
    [...cautionsOn(json, vocabulary)].map((caution) => `Rule ${json.annotations!.id} ${caution}`),
  );
  return [...new Set([...slips.map(({ rule, message }) => `Rule ${rule}: ${message}.`), ...cautions.flat()])];
}

/** What an admin should know of valid rules. It includes what a new version would be refused for. */
export const cautionsIn = (engine: PolicyEngine, text: string, vocabulary: Vocabulary) =>
  finish(seekingCautions(engine, text, vocabulary));
