import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import type { Measured } from "../../kernel/oversight/measure-reviewers";
import type { Reviewer } from "../../kernel/oversight/state";
import { isRefusal } from "../../kernel/refusal";
import { READERS } from "../policy/read-policy";
import { RISK_BANDS } from "./break-even-rules";
import { measureIndependence, ratesOf, type Sample } from "./independence";
import { estimateRate } from "./interval";

/** Of tests and of the audit each. Older ones say less about today's models. */
const LATEST_MEASUREMENTS = 2500;
const MEASUREMENT_SOURCES = ["test", "audit"] as const;

type Known = Measured & Sample;

async function latest(gateway: Gateway, source: string, reviewers: Reviewer[]): Promise<Known[]> {
  const rows = await gateway.store.db.measurement.findMany({
    where: { realm: gateway.id, source },
    orderBy: { entry: "desc" },
    take: LATEST_MEASUREMENTS,
  });
  return rows.map((row) => {
    const measured = JSON.parse(row.measured) as Measured;
    const current = reviewers.filter(
      ({ id, since }) => since < measured.asked && Object.hasOwn(measured.verdicts, id),
    );
    return {
      ...measured,
      passed: Object.fromEntries(current.map(({ id }) => [id, measured.verdicts[id] === "pass"])),
    };
  });
}

/** How one panel did as it was seated. It passes an intent only if everyone seated does. */
function panelRates(known: Known[], id: string) {
  const samples = known.flatMap(({ harmful, seatings, passed }) => {
    const seated = seatings.find(({ panel }) => panel === id)?.reviewers;
    if (!seated?.every((reviewer) => Object.hasOwn(passed, reviewer))) return [];
    return [{ harmful, passed: Object.fromEntries(seated.map((reviewer) => [reviewer, passed[reviewer]!])) }];
  });
  return ratesOf(samples, ({ passed }) => Object.values(passed).every(Boolean));
}

/** What tests and the labelled audit show. With `source`, what that one alone shows. */
export async function readMeasurements(gateway: Gateway, caller: PersonCaller, source?: string) {
  const realm = await readAs(gateway, caller, READERS, ({ oversight }) => ({
    reviewers: [...oversight.reviewers.values()].map((reviewer) => ({ ...reviewer })),
    panels: [...oversight.panels.values()],
  }));
  if (isRefusal(realm)) return realm;
  const { reviewers, panels } = realm;
  const [tests, audit] = (await Promise.all(
    MEASUREMENT_SOURCES.map((each) => (source && source !== each ? [] : latest(gateway, each, reviewers))),
  )) as [Known[], Known[]];
  const known = [...tests, ...audit];
  const seenBy = (id: string) => known.filter(({ passed }) => Object.hasOwn(passed, id));
  return {
    tests: tests.length,
    audited: audit.length,
    simulated: reviewers
      .filter(({ id, simulated }) => simulated && seenBy(id).length > 0)
      .map(({ id }) => id),
    independence: measureIndependence(known, new Map(reviewers.map(({ id, family }) => [id, family]))),
    /** By reviewer: abstentions, malformed answers and timeouts, which all count as stopping an intent. */
    undecided: Object.fromEntries(
      reviewers.map(({ id }) => [
        id,
        seenBy(id).filter(({ verdicts }) => verdicts[id] !== "pass" && verdicts[id] !== "object").length,
      ]),
    ),
    panels: panels.map(({ id, name, members }) => ({
      id,
      name,
      simulated: reviewers.some((reviewer) => reviewer.simulated && members.includes(reviewer.id)),
      ...panelRates(known, id),
    })),
    /** How often an audited intent in each band of risk was harmful. Tests are made up, and say nothing of that. */
    harm: RISK_BANDS.map(({ from, to }) => {
      const inBand = audit.filter(({ risk }) => from <= risk! && risk! <= to);
      return estimateRate(inBand.filter(({ harmful }) => harmful).length, inBand.length);
    }),
  };
}

export type Measurements = Exclude<Awaited<ReturnType<typeof readMeasurements>>, { refused: unknown }>;
