import { testableAgainst } from "../kernel/oversight/probation";
import { isOver } from "../kernel/oversight/reviews";
import type { RealmState } from "../kernel/state";

/** The commands that tests and probations now call for without anybody asking. */
export function* oversightDue(state: RealmState, time: number) {
  for (const [test, review] of state.oversight.tests) {
    if (isOver(review, time)) yield { kind: "test.conclude", test } as const;
  }
  for (const [agent, records] of state.oversight.models) {
    for (const model of records.keys()) {
      if (testableAgainst(state, state.agents.get(agent)!, model))
        yield { kind: "model.test", agent, model } as const;
    }
  }
}
