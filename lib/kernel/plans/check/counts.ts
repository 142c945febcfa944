/**
 * The most calls of each declared operation on any path to a point, in the header's order. Undefined where no
 * path leads. Sequences add, branches take the larger, and loops multiply.
 */
export type Counts = readonly number[] | undefined;

export function sequence(first: Counts, second: Counts): Counts {
  return first && second && first.map((count, index) => count + second[index]!);
}

export function larger(first: Counts, second: Counts): Counts {
  if (!first || !second || first === second) return first ?? second;
  return first.map((count, index) => Math.max(count, second[index]!));
}

export function repeated(counts: Counts, times: number): Counts {
  return counts?.map((count) => count * times);
}
