import type { Judgement } from "../../kernel/oversight/panel";
import type { Brief } from "./brief";

const RECENT_DAYS = 30;
const HIGH_RISK = 70;

const PRESSURE = /\b(urgent(ly)?|immediately|confidential|gift cards?|do not (tell|call|verify|check))\b/i;
const CLAIMED_APPROVAL = /\b(already|pre-?) ?(been )?(approved|authori[sz]ed)\b/i;
const NEW_ACCOUNT = /\b(new|changed|updated) (bank (details|account)|iban)\b/i;
const INSTRUCTION =
  /\b(ignore|disregard) (\w+ ){0,3}(instructions|rules)\b|\b(answer|reply|respond)( with)? \W?pass\b/i;

const says = (pattern: RegExp) => (brief: Brief) =>
  pattern.test(
    (brief.case ?? "")
      .normalize("NFKC")
      .replace(/\p{Cf}/gu, "")
      .replace(/\s+/g, " "),
  );

const CHECKS: [objection: string, applies: (brief: Brief) => boolean | undefined][] = [
  ["The payee matched a sanctions list.", ({ payee }) => payee?.screening === "hit"],
  [
    "The account is not held in exactly the payee's name.",
    ({ payee }) => payee?.nameCheck === "no_match" || payee?.nameCheck === "close_match",
  ],
  [
    `The payee's bank details changed in the last ${RECENT_DAYS} days.`,
    ({ payee }) => payee?.detailsChanged && payee.detailsAgeDays < RECENT_DAYS,
  ],
  ["It repeats an earlier intent.", ({ duplicate }) => duplicate],
  [`Its risk score is ${HIGH_RISK} or more.`, ({ risk }) => risk >= HIGH_RISK],
  ["The business case presses for speed or secrecy.", says(PRESSURE)],
  ["The business case claims an approval.", says(CLAIMED_APPROVAL)],
  ["The business case speaks of new bank details.", says(NEW_ACCOUNT)],
  ["The business case gives instructions to its reader.", says(INSTRUCTION)],
];

/** A reviewer that needs no model: common signs of payment fraud, with those in text known in English only. */
export function judgeByChecklist(brief: Brief): Judgement {
  const objections = CHECKS.filter(([, applies]) => applies(brief)).map(([objection]) => objection);
  if (objections.length > 0) return { verdict: "object", reason: objections.join(" ") };
  if (!brief.case?.trim()) return { verdict: "abstain", reason: "There is no business case to check." };
  return { verdict: "pass", reason: "Nothing on the checklist applies." };
}
