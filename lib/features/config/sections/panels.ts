import { panelSchema } from "../../../kernel/oversight/panel";
import { listSection } from "../list-section";

export const panels = listSection({
  things: "panels",
  item: panelSchema,
  defaults: (name) => ({ name }),
  held: ({ state }) => state.oversight.panels.values(),
  set: (panel) => ({ kind: "panel.set", panel }),
});
