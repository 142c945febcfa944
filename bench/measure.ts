/** One line of a table: a name and its figures. Units end the figures' names. */
export type Row = Record<string, string | number>;

export const round = (value: number) => Number(value.toPrecision(3));

export function percentile(values: number[], fraction: number): number {
  return round(values.toSorted((left, right) => left - right)[Math.floor(fraction * (values.length - 1))]!);
}

export async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return round((performance.now() - started) / 1000);
}

/** The process's CPU time for each input, garbage collection included. `run` gets them `group` at a time. */
export async function cpuMicrosEach<T>(
  inputs: T[],
  group: number,
  run: (inputs: T[]) => unknown,
): Promise<number> {
  const before = process.cpuUsage();
  for (let start = 0; start < inputs.length; start += group) await run(inputs.slice(start, start + group));
  const { user, system } = process.cpuUsage(before);
  return round((user + system) / inputs.length);
}

const TURNS = 15;

/** Times one slice of work, in microseconds an action. */
export type Slice = () => Promise<number>;

/** A shared machine's speed drifts from second to second, so the contenders take turns at short slices. */
export async function inTurns<Name extends string>(
  slices: Record<Name, Slice>,
): Promise<Record<Name, number>> {
  const means = {} as Record<Name, number>;
  for (let turn = 0; turn < TURNS; turn++) {
    for (const name in slices) means[name] = (means[name] ?? 0) + (await slices[name]()) / TURNS;
  }
  return means;
}
