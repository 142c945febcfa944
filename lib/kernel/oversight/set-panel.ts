import { z } from "zod";
import { idSchema, labelSchema } from "../catalogue/names";
import { defineChange, missing } from "../change";
import { publicKeySchema } from "../crypto/public-key";
import { thumbprint } from "../crypto/thumbprint";
import { refuse } from "../refusal";
import { panelSchema, seat } from "./panel";

const targets = ({ id }: { id: string }) => [`reviewer ${id}`];

/** Enrols a reviewer, or changes or reinstates one. */
export const setReviewer = defineChange({
  schema: z.strictObject({
    kind: z.literal("reviewer.set"),
    id: idSchema,
    name: labelSchema,
    family: idSchema,
    key: publicKeySchema,
    simulated: z.boolean(),
  }),
  type: "reviewer.set",
  targets,
  check({ agents, oversight }, { id, key }, { crypto }) {
    const kid = thumbprint(crypto, key);
    const others = [...oversight.reviewers.values()].filter((reviewer) => reviewer.id !== id);
    const holder = [...agents.values(), ...others].find((each) => each.kid === kid);
    return (
      holder &&
      refuse("conflict", "key_in_use", `This is the key of ${holder.id}. A reviewer needs its own`, "key")
    );
  },
  apply(state, { id, name, family, key, simulated }, { crypto, index }) {
    const kid = thumbprint(crypto, key);
    const before = state.oversight.reviewers.get(id);
    const same = before?.kid === kid && before.family === family && before.simulated === simulated;
    state.oversight.reviewers.set(id, {
      id,
      name,
      family,
      key,
      kid,
      simulated,
      suspended: false,
      since: same ? before.since : index,
    });
  },
});

export const suspendReviewer = defineChange({
  schema: z.strictObject({ kind: z.literal("reviewer.suspend"), id: idSchema }),
  type: "reviewer.suspended",
  alone: true,
  targets,
  check: (state, { id }) => (state.oversight.reviewers.has(id) ? undefined : missing(`reviewer ${id}`)),
  apply: (state, { id }) => void (state.oversight.reviewers.get(id)!.suspended = true),
});

export const setPanel = defineChange({
  schema: z.strictObject({ kind: z.literal("panel.set"), panel: panelSchema }),
  type: "panel.set",
  targets: ({ panel }) => [`panel ${panel.id}`],
  check({ oversight: { reviewers } }, { panel }) {
    const unknown = panel.members.find((id) => !reviewers.has(id));
    if (unknown) return missing(`reviewer ${unknown}`, "panel.members");
    const members = panel.members.map((id) => reviewers.get(id)!);
    if (seat(panel, members, [], 0)) return undefined;
    const wanted = panel.diverse ? "members of different model families" : "members";
    return refuse("invalid", "panel_too_small", `This needs at least ${panel.size} ${wanted}`, "panel.size");
  },
  apply: (state, { panel }) => void state.oversight.panels.set(panel.id, panel),
});
