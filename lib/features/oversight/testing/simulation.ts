/** Mulberry32: uniform on [0, 1), and the same for the same seed. */
export function seededRandom(seed) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Who misses one harmful intent, when a common cause blinds everyone with probability `gamma`. */
export function misses(random, gamma, epsilons) {
  const blinded = random() < gamma;
  return epsilons.map((epsilon) => blinded || random() < epsilon);
}

export function binomial(random, trials, probability) {
  let events = 0;
  for (let trial = 0; trial < trials; trial++) if (random() < probability) events++;
  return events;
}

/** The share of `trials` for which `happens` is true. */
export function frequency(trials, happens) {
  let count = 0;
  for (let trial = 0; trial < trials; trial++) if (happens()) count++;
  return count / trials;
}
