import { enrol } from "./furnish";
import { datedPayment, requireStatus } from "./stage";

/** The script begins early enough to reach the night in which Berlin's clocks went forward. */
export const START_MS = Date.parse("2025-03-20T09:00:00Z");

/** Each day with its first instant in Berlin. The first is 23 hours long. */
const DAYS = { "2025-03-30": "2025-03-29T23:00:00Z", "2025-03-31": "2025-03-30T22:00:00Z" };

/** Dated payments that wait across a change of daylight saving time, and go at the first instant of their day. */
export async function playClockChange(stage) {
  const advanceTo = (time) => stage.advance(time - stage.saved.time);
  const agent = await enrol(stage, "dater");
  const dated = [];
  for (const day of Object.keys(DAYS))
    dated.push(await agent.act(datedPayment("echo", "12.00 EUR", day, day)));
  for (const [position, opensAt] of Object.values(DAYS).map(Date.parse).entries()) {
    await advanceTo(opensAt - 1);
    await requireStatus(stage, dated[position].id, "scheduled");
    await advanceTo(opensAt);
    await requireStatus(stage, dated[position].id, "executed");
  }
  await advanceTo(Date.parse("2025-03-31T08:00:00Z"));
}
