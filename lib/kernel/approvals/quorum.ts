import type { Stage } from "../policy/contract";
import type { Obligation } from "./obligation";

/** A person, with the groups for which they may sign this subject. */
export interface Voter {
  person: string;
  groups: string[];
}

/** The seats to fill at one point of the sequence. Each is a list of groups, any of which can fill it. */
type Round = string[][];

/**
 * Holds on the same groups merge into the larger count. Holds on different groups add up, and need
 * different people. With no rule naming anybody, one member of `fallbackGroup` decides.
 */
export function roundsOf(obligations: Obligation[], fallbackGroup: string): Round[] {
  const rounds: Map<string, Stage>[] = [];
  for (const obligation of obligations) {
    if (obligation.kind !== "approval") continue;
    obligation.stages.forEach((stage, position) => {
      const round = (rounds[position] ??= new Map());
      const name = stage.groups.toSorted().join();
      if (stage.count > (round.get(name)?.count ?? 0)) round.set(name, stage);
    });
  }
  if (rounds.length === 0)
    return obligations.some(({ kind }) => kind === "approval") ? [[[fallbackGroup]]] : [];
  return rounds.map((round) =>
    [...round.values()].flatMap(({ groups, count }) => Array<string[]>(count).fill(groups)),
  );
}

/** Seats the voter, moving others to other seats where that makes room (an augmenting path). */
function seat(round: Round, seated: (Voter | undefined)[], voter: Voter, tried = new Set<number>()): boolean {
  return round.some((groups, place) => {
    if (tried.has(place) || !groups.some((group) => voter.groups.includes(group))) return false;
    tried.add(place);
    const sitting = seated[place];
    if (sitting && !seat(round, seated, sitting, tried)) return false;
    seated[place] = voter;
    return true;
  });
}

export interface Quorum {
  met: boolean;
  /** The people whose votes fill a seat. */
  counted: string[];
  needed: number;
  /** The seats of the current round that are still empty. */
  open: string[][];
}

/** Counts votes in the order in which they were cast. A person fills at most one seat. */
export function countVotes(rounds: Round[], voters: Voter[]): Quorum {
  const counted: string[] = [];
  let position = 0;
  let seated: (Voter | undefined)[] = [];
  for (const voter of voters) {
    const round = rounds[position];
    if (!round || counted.includes(voter.person) || !seat(round, seated, voter)) continue;
    counted.push(voter.person);
    if (round.every((_, place) => seated[place])) [position, seated] = [position + 1, []];
  }
  const open = rounds[position]?.filter((_, place) => !seated[place]) ?? [];
  return { met: position === rounds.length, counted, needed: rounds.flat().length, open };
}
