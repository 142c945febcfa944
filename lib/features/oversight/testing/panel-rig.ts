import { scriptedReviewer } from "../../../demo/scripted-reviewer";
import { orThrow } from "../../../kernel/refusal";
import { openRig, PERMIT_ALL } from "../../../testing/rig";

export const REVIEW_ALL = `${PERMIT_ALL}\n@id("second-look") @review("panel") forbid (principal, action, resource);`;
export const PASS = { verdict: "pass", reason: "Fine" };

/** Enrols a reviewer of each family, named by the keys of `families`, and sends everything to a panel of them. */
export async function withPanel(rig, families = { ash: "a", birch: "b" }, panel = {}) {
  const members = Object.keys(families);
  const reviewers = members.map((id) => scriptedReviewer(rig.cast, id));
  for (const reviewer of reviewers) await reviewer.enrol(families[reviewer.id]);
  const defaults = {
    id: "panel",
    name: "Panel",
    size: Math.min(2, members.length),
    diverse: true,
    timeoutSeconds: 60,
    auditPercent: 0,
  };
  orThrow(await rig.cast.change({ kind: "panel.set", panel: { ...defaults, members, ...panel } }));
  await rig.publish(REVIEW_ALL);
  return { ...rig, reviewers, bot: await rig.agent() };
}

export const openPanelRig = async (families, panel, options) =>
  withPanel(await openRig(options), families, panel);
