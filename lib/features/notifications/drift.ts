import type { Projector } from "../../engine/projector";
import { isEntry } from "../../kernel/all-commands";
import type { DriftRate, Tally } from "../../kernel/oversight/drift";
import { notify } from "./notify";

const percent = (tally: Tally, rate: DriftRate) => `${((100 * tally[rate]) / tally.samples).toFixed(1)}%`;

/** The version's name is the agent's own text, so the alert leaves it to the console. */
export const notifyOfDrift: Projector = ({ entry }, projecting) => {
  if (entry.type !== "model.drifted" || !isEntry(entry, "model.test")) return;
  const { agent } = entry.command;
  const { baseline, current, drifted } = entry.outcome;
  notify(projecting, entry, {
    topic: "alerts",
    type: entry.type,
    title: `A new model version of the agent ${agent} has drifted`,
    lines: [
      ...drifted.map(
        (rate) =>
          `${percent(current, rate)} of its intents were ${rate}, against ${percent(baseline, rate)} before.`,
      ),
      "It stays on probation until two admins accept it.",
    ],
    path: "/oversight/drift",
    data: { agent, entry: entry.index, drifted, baseline, current },
  });
};
