import type { Clock } from "./gateway";

/** A larger step forward is taken for a fault. A laptop's night of sleep is smaller. */
const MAX_JUMP_MS = 24 * 3_600_000;

export const systemClock: Clock = { wall: Date.now, elapsed: () => performance.now() };

interface RealmClock {
  /** Never less than `floor`, the time of the log's last entry. */
  now(floor: number): number;
  /** Whether the wall clock is so far ahead that following it would expire everything. */
  hasJumped(): boolean;
}

/** Follows the wall clock forwards. When that steps back, time runs on at its own pace instead. */
export function realmClock({ wall, elapsed }: Clock): RealmClock {
  let offset = wall() - elapsed();
  const lead = () => wall() - elapsed() - offset;
  return {
    now(floor) {
      const ahead = lead();
      if (ahead > 0 && ahead <= MAX_JUMP_MS) offset += ahead;
      return Math.max(floor, Math.floor(elapsed() + offset));
    },
    hasJumped: () => lead() > MAX_JUMP_MS,
  };
}
