import { sweepErasures } from "../../../features/evidence/erasure/sweep";
import { labelIntent } from "../../../features/oversight/audit";
import { sendTests } from "../../../features/oversight/send-tests";
import { PROBATION_SAMPLES } from "../../../kernel/oversight/probation";
import { orThrow } from "../../../kernel/refusal";
import { payment } from "../../scripted-agent";
import { scriptedReviewer } from "../../scripted-reviewer";
import { sampleAccount, setPayees } from "../../set-up";
import { blockPayees, orderErasure } from "../erase";
import { enrol, REVIEWERS } from "./furnish";
import { MODEL, requireStatus } from "./stage";

/** Has every reviewer give one verdict on all that awaits it. */
export async function judgeAll({ cast, advance }, verdict) {
  for (const id of REVIEWERS)
    await scriptedReviewer(cast, id).judgeAll(() => ({ verdict, reason: "Scripted." }));
  await advance(1000);
}

export async function playReviews(stage) {
  const { gateway, cast, change } = stage;
  const { id } = await (await enrol(stage, "claims")).pay("reviewed", "20.00 EUR", "CLAIM-1");
  const test = { agent: "claims", ...payment("main", "reviewed", "21.00 EUR", "CLAIM-2"), harmful: true };
  orThrow(await sendTests(gateway, cast.caller("ada"), { panel: "panel", tests: [test] }));
  await judgeAll(stage, "pass");
  await requireStatus(stage, id, "executed");
  orThrow(await labelIntent(gateway, cast.caller("finn"), { intent: id, harmful: false }));
  await scriptedReviewer(cast, "cedar").enrol("cedar");
  await change({ kind: "reviewer.suspend", id: "cedar" });
}

/**
 * A model is tested only after a full sample of each of two versions, which is most of the log. To keep the
 * files small, every sample is the same denied payment, and their attachments are erased afterwards.
 */
export async function playProbation(stage) {
  const { gateway, cast } = stage;
  await setPayees(cast, [{ id: "sample", name: "Sample Example GmbH", account: sampleAccount(400) }]);
  const agent = await enrol(stage, "upgraded");
  for (const version of [MODEL.version, "2"]) {
    const propose = () => agent.pay("sample", "20000.00 EUR", "SAMPLE", { model: { ...MODEL, version } });
    for (let sample = 0; sample < PROBATION_SAMPLES; sample++) await propose();
  }
  await stage.advance(1000);
  await blockPayees(cast, ["sample"]);
  orThrow(await orderErasure(cast, { of: "payee", id: "sample" }));
  await sweepErasures(gateway);
}
