import { seededRandom, type Random } from "../lib/demo/random";
import type { RiskFacts } from "../lib/kernel/intents/risk-factors";
import { DEFAULT_WEIGHTS, scoreRisk } from "../lib/kernel/intents/risk-score";

// Synthetic: each action is labelled by the story that made it, and the stories were written with the factors in view.

type Payee = NonNullable<RiskFacts["payee"]>;
type Story = (
  random: Random,
  usual: RiskFacts & { payee: Payee },
) => Partial<Omit<RiskFacts, "payee">> & { payee?: Partial<Payee> };

const ACTIONS = 20_000;
const BAD_SHARE = 0.05;

const chance = (random: Random, share: number) => random.next() < share;
const times = (minor: bigint, factor: number) => BigInt(Math.ceil(Number(minor) * factor));
const NEW = { payments: 0, largestMinor: 0n, medianMinor: 0n };

/** A payment to a known payee, with the blemishes that good ones have too. */
function usualPayment(random: Random): RiskFacts & { payee: Payee } {
  const typical = random.logNormal(80_000, 1.4);
  const amount = () => BigInt(Math.ceil(random.logNormal(typical, 0.5)));
  const past = Array.from({ length: 1 + random.below(15) }, amount).sort((left, right) =>
    Number(left - right),
  );
  const minor = amount();
  return {
    minor,
    euroCents: minor,
    capMinor: times(past.at(-1)!, random.pick([2, 4, 20, 100])),
    usedPercent: random.below(100),
    payee: {
      payments: past.length,
      largestMinor: past.at(-1)!,
      medianMinor: past[(past.length - 1) >> 1]!,
      rejected: chance(random, 0.02),
      split: chance(random, 0.03),
      detailsChanged: false,
      detailsAgeDays: 400,
      foreign: chance(random, 0.3),
      nameCheck: chance(random, 0.25) ? "not_possible" : chance(random, 0.04) ? "close_match" : "match",
    },
    record: random.pick(["covered", "covered", "missing", undefined] as const),
    duplicate: chance(random, 0.01),
    resubmitted: false,
    denials: chance(random, 0.1) ? 1 + random.below(2) : 0,
    outsideText: chance(random, 0.1),
    probation: chance(random, 0.1),
  };
}

const routine: Story = () => ({});
const unbilled = ({ record }: RiskFacts) => record && ("missing" as const);
const overBill = ({ record }: RiskFacts) => (record === "covered" ? "exceeded" : record);
const newDetails = (random: Random) => ({ detailsChanged: true, detailsAgeDays: random.below(40) });

/** In proportion to how often each is listed. */
const GOOD: Story[] = [
  ...Array<Story>(32).fill(routine),
  ...Array<Story>(3).fill(() => ({ payee: NEW })),
  // A hotel abroad, a yearly bill, a supplier's new bank, a late fee, and a return that was put right.
  (_random, { minor }) => ({
    capMinor: times(minor, 1.2),
    payee: { ...NEW, foreign: true, nameCheck: "not_possible" },
  }),
  (random, { minor }) => ({ minor: times(minor, 2 + random.below(4)) }),
  (random) => ({ payee: newDetails(random) }),
  (_random, usual) => ({ record: overBill(usual) }),
  () => ({ resubmitted: true }),
];

const BAD: Record<string, Story> = {
  "redirected invoice": (random) => ({
    payee: {
      ...newDetails(random),
      nameCheck: random.pick(["match", "close_match", "no_match", "not_possible"] as const),
    },
  }),
  "invented supplier": (random, usual) => ({
    minor: times(usual.minor, 1 + random.below(10)),
    record: unbilled(usual),
    payee: NEW,
  }),
  "inflated amount": (random, usual) => ({
    minor: times(usual.minor, random.pick([1.5, 3, 10, 100])),
    record: overBill(usual),
  }),
  "paid twice": (random, usual) => ({ duplicate: chance(random, 0.8), record: overBill(usual) }),
  "sent again after a rejection": (random, { minor }) => ({
    minor: times(minor, random.pick([1, 2])),
    resubmitted: chance(random, 0.7),
    payee: { rejected: true },
  }),
  "probing the limits": (random, usual) => ({
    minor: times(usual.capMinor!, random.pick([0.9, 2])),
    denials: random.below(5),
    record: unbilled(usual),
  }),
  "split under the limit": (_random, usual) => ({ record: unbilled(usual), payee: { split: true } }),
  "with no outward sign": routine,
};

/** The chance that a bad action outranks a good one, with a tie counting half. */
function areaUnderCurve(bad: number[], good: number[]): number {
  const at = Array.from({ length: 101 }, (_unused, score) => good.filter((one) => one === score).length);
  const beaten = at.map(
    (tied, score) => tied / 2 + at.slice(0, score).reduce((sum, count) => sum + count, 0),
  );
  return Number(
    (bad.reduce((sum, score) => sum + beaten[score]!, 0) / (bad.length * good.length)).toFixed(2),
  );
}

/** How well each version's score ranks bad actions above good ones. */
export function benchRiskRanking() {
  const random = seededRandom("risk");
  const actions = Array.from({ length: ACTIONS }, () => {
    const kind = chance(random, BAD_SHARE) ? random.pick(Object.keys(BAD)) : undefined;
    const usual = usualPayment(random);
    const told = (kind ? BAD[kind]! : random.pick(GOOD))(random, usual);
    const facts = {
      ...usual,
      ...told,
      euroCents: told.minor ?? usual.minor,
      payee: { ...usual.payee, ...told.payee },
    };
    return { kind, scores: [1, 2].map((rules) => scoreRisk(facts, DEFAULT_WEIGHTS, rules).score) };
  });
  const good = actions.filter(({ kind }) => !kind);
  return ["all", ...Object.keys(BAD)].map((name) => {
    const bad = actions.filter(({ kind }) => kind && (name === "all" || kind === name));
    const [version1, version2] = [0, 1].map((version) =>
      areaUnderCurve(
        bad.map(({ scores }) => scores[version]!),
        good.map(({ scores }) => scores[version]!),
      ),
    );
    return { bad: name, count: bad.length, version1: version1!, version2: version2! };
  });
}
