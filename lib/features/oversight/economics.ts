type Check = "none" | "panel" | "person";

/** Costs are in minor units of one currency, for one intent. */
export interface ReviewCosts {
  panelCost: number;
  /** How often the whole panel passes a harmful intent, and stops a harmless one. */
  panelMiss: number;
  panelFalseAlarm: number;
  personCost: number;
  personMiss: number;
  /** The share of a harmful intent's amount that is never recovered. */
  lossShare: number;
}

interface Option {
  check: Check;
  cost: number;
  miss: number;
}

/** A panel's cost and miss rate include the person it escalates to, so they depend on how likely harm is. */
export function optionsFor(costs: ReviewCosts, harm: number): Option[] {
  const { panelCost, panelMiss, panelFalseAlarm, personCost, personMiss } = costs;
  const escalated = harm * (1 - panelMiss) + (1 - harm) * panelFalseAlarm;
  return [
    { check: "none", cost: 0, miss: 1 },
    {
      check: "panel",
      cost: panelCost + escalated * personCost,
      miss: panelMiss + (1 - panelMiss) * personMiss,
    },
    { check: "person", cost: personCost, miss: personMiss },
  ];
}

/** `check` is cheapest for amounts above `aboveMinor`, up to where the next range begins. */
interface Range {
  check: Check;
  aboveMinor: number;
}

/** The lower envelope of the options' costs. An option that is never cheapest has no range. */
export function cheapestRanges(costs: ReviewCosts, harm: number): Range[] {
  const options = optionsFor(costs, harm);
  const ranges: Range[] = [{ check: "none", aboveMinor: 0 }];
  for (let current = options[0]!; ;) {
    const { cost, miss } = current;
    const [next] = options
      .filter((option) => option.miss < miss)
      .map((option) => ({
        option,
        at: (option.cost - cost) / (harm * costs.lossShare * (miss - option.miss)),
      }))
      .filter(({ at }) => at < Number.MAX_SAFE_INTEGER)
      .sort((left, right) => left.at - right.at);
    if (!next) return ranges;
    const aboveMinor = Math.max(0, Math.floor(next.at));
    if (aboveMinor <= ranges.at(-1)!.aboveMinor) ranges.pop();
    ranges.push({ check: next.option.check, aboveMinor });
    current = next.option;
  }
}
