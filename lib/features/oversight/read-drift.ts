import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { groupBy } from "../../kernel/group-by";
import type { DriftRate, Tally } from "../../kernel/oversight/drift";
import { baselineOf } from "../../kernel/oversight/probation";
import type { ModelRecord } from "../../kernel/oversight/state";
import type { Refusal } from "../../kernel/refusal";
import type { Agent, RealmState } from "../../kernel/state";
import { READERS } from "../policy/read-policy";

interface Followed {
  agent: Agent;
  model: string;
  record: ModelRecord;
}

const followedVersions = ({ oversight, agents }: RealmState): Followed[] =>
  [...oversight.models].flatMap(([id, records]) =>
    [...records].map(([model, record]) => ({ agent: agents.get(id)!, model, record })),
  );

export const versionsOnProbation = (state: RealmState) =>
  followedVersions(state).filter(({ agent, model }) => !agent.models.includes(model));

/** One model version of one agent. */
export interface ModelVersion {
  agent: string;
  agentName: string;
  model: string;
  since: number;
  status: "probation" | "drifted" | "accepted";
  tally: Tally;
  /** Its intents that are held now. The tally counts none until it has been decided. */
  held: number;
  /** What it is, or was, compared with. */
  baseline: { previous: string; tally: Tally } | undefined;
  /** Set once it has been tested. */
  drifted: DriftRate[] | undefined;
}

/** Every version that an agent has declared and that is still followed, newest first. */
export function readDrift(gateway: Gateway, caller: PersonCaller): Promise<ModelVersion[] | Refusal> {
  return readAs(gateway, caller, READERS, (state) => {
    const held = groupBy(
      [...state.intents.values()].filter(({ status }) => status === "held"),
      ({ proposal }) => `${state.agents.get(proposal.agent)!.root} ${proposal.model}`,
    );
    return followedVersions(state)
      .map(({ agent, model, record: { since, counting, sample, test } }): ModelVersion => {
        const accepted = agent.models.includes(model);
        const waiting = test ? "drifted" : "probation";
        const tested = test && { previous: test.previous, tally: test.baseline };
        return structuredClone({
          agent: agent.id,
          agentName: agent.name,
          model,
          since,
          status: accepted ? "accepted" : waiting,
          tally: sample ?? counting,
          held: held.get(`${agent.id} ${model}`)?.length ?? 0,
          baseline: accepted ? tested : (tested ?? baselineOf(state, agent)),
          drifted: test?.drifted,
        });
      })
      .sort((left, right) => right.since - left.since);
  });
}
