import { z } from "zod";
import { digestSchema, idSchema } from "../catalogue/names";
import { missing } from "../change";
import { defineCommand } from "../command";
import { intentKey } from "../history";
import { intentIdSchema } from "../intents/proposal";
import { hasRole } from "../lookup";
import { refuse, type Refusal } from "../refusal";
import { seat, type ReviewResult, type Seating } from "./panel";
import { activeMembers, isOver, resultsOfReview, turnAt } from "./reviews";
import type { PanelAssignment } from "./state";

// These commands measure reviewers and bear on no authority, so they name a person but carry no signature.

export const MAX_OPEN_TESTS = 1000;

/** A review whose truth is known. */
export interface Measured {
  harmful: boolean;
  /** The entry that sent the test or decided the intent. */
  asked: number;
  seatings: Seating[];
  verdicts: Record<string, ReviewResult>;
  /** The intent's risk score. A test has none. */
  risk?: number;
}

/** Puts a test intent before every member of a panel. The log marks it; reviewers are not told. */
export const sendTest = defineCommand({
  schema: z.strictObject({
    kind: z.literal("test.send"),
    id: intentIdSchema,
    panel: idSchema,
    harmful: z.boolean(),
    brief: digestSchema,
    by: idSchema,
  }),
  type: "test.sent",

  reads: (_state, { id }) => [intentKey(id)],
  attachments: ({ brief }) => [brief],
  decide(
    state,
    { id, panel: panelId, by },
    { time, history },
  ): (PanelAssignment & { asked: string[] }) | Refusal {
    const { panels, tests } = state.oversight;
    const panel = panels.get(panelId);
    if (!hasRole(state.people.get(by), "admin"))
      return refuse("forbidden", "not_an_admin", "Only an admin can send tests");
    if (!panel) return missing(`panel ${panelId}`, "panel");
    if (tests.has(id) || history.get(intentKey(id)))
      return refuse("conflict", "already_exists", "This id is in use");
    if (tests.size >= MAX_OPEN_TESTS)
      return refuse("throttled", "too_many_tests", `At most ${MAX_OPEN_TESTS} tests are open at once`);
    const members = activeMembers(state, panel);
    const reviewers = seat(panel, members, [], turnAt(state, time));
    if (!reviewers)
      return refuse(
        "conflict",
        "panel_unavailable",
        "Too many of this panel's reviewers are suspended",
        "panel",
      );
    return {
      seatings: [{ panel: panelId, reviewers }],
      until: time + panel.timeoutSeconds * 1000,
      asked: members.map((member) => member.id),
    };
  },
  apply(state, { command: { id, harmful, brief }, outcome, index }) {
    state.oversight.tests.set(id, { ...outcome, answers: [], harmful, brief, index });
  },
});

export const concludeTest = defineCommand({
  schema: z.strictObject({ kind: z.literal("test.conclude"), test: intentIdSchema }),
  type: "test.concluded",

  decide(state, command, { time }): Measured | Refusal {
    const test = state.oversight.tests.get(command.test);
    if (!test || !isOver(test, time)) return refuse("conflict", "not_ready", "No such test has just ended");
    return {
      harmful: test.harmful,
      asked: test.index,
      seatings: test.seatings,
      verdicts: resultsOfReview(state, test),
    };
  },
  apply: (state, { command }) => void state.oversight.tests.delete(command.test),
});

/** Only what the audit drew can be labelled: people left to choose would label mostly what was stopped. */
export const labelReview = defineCommand({
  schema: z.strictObject({
    kind: z.literal("review.label"),
    intent: intentIdSchema,
    harmful: z.boolean(),
    by: idSchema,
  }),
  type: "review.labelled",
  intent: ({ intent }) => intent,
  decide(state, { intent, harmful, by }): Measured | Refusal {
    const item = state.oversight.audit.get(intent);
    const person = state.people.get(by);
    if (!hasRole(person, "admin") && !hasRole(person, "auditor")) {
      return refuse("forbidden", "forbidden", "Only an admin or an auditor can label the audit");
    }
    if (!item)
      return refuse("conflict", "not_in_audit", "This intent was not drawn, or has already been labelled");
    return { harmful, asked: item.index, seatings: item.seatings, verdicts: item.findings, risk: item.risk };
  },
  apply: (state, { command }) => void state.oversight.audit.delete(command.intent),
});
