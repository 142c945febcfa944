import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { seat } from "../../kernel/oversight/panel";
import { activeMembers } from "../../kernel/oversight/reviews";
import { READERS } from "../policy/read-policy";
import { versionsOnProbation } from "./read-drift";

/** Reviewers and panels, and what the other oversight pages hold. */
export function readPanels(gateway: Gateway, caller: PersonCaller) {
  return readAs(gateway, caller, READERS, (state, person) => {
    const { reviewers, panels, audit, tests } = state.oversight;
    const rules = [...gateway.policy.inForce(state.policy).rules.values()].flatMap(
      ({ obligations }) => obligations,
    );
    const probation = versionsOnProbation(state);
    return {
      isAdmin: person.roles.includes("admin"),
      origin: state.identity!.origin,
      reviewers: [...reviewers.values()].map((reviewer) => ({
        ...reviewer,
        version: state.versions.get(`reviewer ${reviewer.id}`) ?? 0,
      })),
      panels: [...panels.values()].map((panel) => ({
        panel,
        version: state.versions.get(`panel ${panel.id}`) ?? 0,
        /** The rules that send intents to it. */
        rules: rules.flatMap((due) => (due.kind === "review" && due.panel === panel.id ? [due.rule] : [])),
        canBeFilled: seat(panel, activeMembers(state, panel), [], 0) !== undefined,
      })),
      unlabelled: audit.size,
      openTests: tests.size,
      onProbation: probation.length,
      drifted: probation
        .filter(({ record }) => record.test)
        .map(({ agent, model }) => ({ agent: agent.name, model })),
    };
  });
}

export type Panels = Exclude<Awaited<ReturnType<typeof readPanels>>, { refused: unknown }>;
