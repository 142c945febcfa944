import type { Bound } from "../language/bound";
import { Diagnostics, type Fault } from "../language/diagnostics";
import type { Expression, InputType, Position, Routine } from "../language/form";
import { MAX_DEPTH, MAX_STEPS } from "../language/limits";
import type { Unit } from "../language/link";
import { boundProvisions, spelling, type Provision, type Surface } from "../language/surface";
import { fits, mayBeNull, NEVER, present, typeName, type Type } from "../language/types";
import type { Counts } from "./counts";
import { join, type Cell, type Label } from "./labels";
import { Narrowing } from "./narrowing";
import { Owners, type Identity } from "./owners";

/** What is known of an argument before anything runs, and can therefore be shown to an approver. */
export type Known = { literal: string | number | boolean } | { input: string };

/** What the checker knows of a value. */
export interface Checked {
  type: Type;
  label: Label;
  known?: Known;
  identity?: Identity | undefined;
}

export interface Placed extends Checked {
  at: Position;
}

export const placed = ({ type, label, known, identity }: Checked, at: Position): Placed => ({
  type,
  label,
  known,
  identity,
  at,
});

interface Variable extends Checked {
  /** Present for a `let`: every assignment flows into it. */
  cell?: Cell;
  /** For a `let`: the conditions of the branches and loops within its scope. */
  tested?: Cell;
  version: number;
  /** How many callbacks enclose its declaration. */
  callbacks: number;
}

/** One expansion of a function, a callback or the plan's body. */
export interface Frame {
  unit: Unit;
  variables: Map<string, Variable>;
  /** The names in scope, in order of declaration. */
  names: string[];
  /** That of the newest `let` in scope, which passes what it is given on to the older ones. */
  tested?: Cell | undefined;
  /** What decided that this function was called. */
  caller: Label;
  /** Only its truth is used, so it is checked as a condition. */
  isTest: boolean;
  results: Placed[];
  returned: Counts;
  loop: { broke: Counts; continued: Counts } | undefined;
}

/** One call of an operation in the source. Where a function is called from several places, all are joined. */
export interface Site {
  provision: Provision;
  library: string | undefined;
  at: Position;
  /** The position in the plan's own file. */
  entry: Position;
  control: Label;
  isAttempted: boolean;
  /** `told` is the label without what the recipient may be told. */
  args: Map<string, { label: Label; told: Label; known: Known | undefined }>;
}

interface Declared {
  /** Its place in `Counts`. */
  index: number;
  provision: Provision;
  /** Undefined for a read. */
  bound: Bound | undefined;
  /** What undoes an effect. */
  inverse: Provision | undefined;
}

export const REFUSED: Checked = { type: NEVER, label: 0 };

/** The label of a whole value, with the origins that come with its fields. */
export const whole = ({ type, label }: Checked): Label => join(label, type.marked);

export const literalOf = (value: Checked | undefined) =>
  value?.known && "literal" in value.known ? value.known.literal : undefined;

/** Unwinds the checker when a plan is too large to finish checking. The diagnostic is already recorded. */
export class Exhausted extends Error {}

/** Functions are expanded at each call, which can multiply a plan's size. This caps the work of checking. */
const MAX_WORK = 60_000;
const MAX_EXPANDED_DEPTH = 3 * MAX_DEPTH;

export class Checker {
  readonly diagnostics = new Diagnostics();
  readonly narrowing = new Narrowing();
  readonly owners = new Owners();
  readonly declared = new Map<string, Declared>();
  readonly inputs = new Map<string, { type: InputType; at: Position }>();
  readonly sites = new Map<string, Site>();
  /** The functions being expanded, and all that ever were. */
  readonly active = new Set<Routine>();
  readonly expanded = new Set<Routine>();
  frame!: Frame;
  /** No calls of anything. */
  none: Counts;
  counts: Counts;
  /** What decided, within this function, that this point is reached. */
  control: Label = 0;
  /** What decided that the plan has not failed by this point. */
  survival: Label = 0;
  /** Counts the returns, breaks and continues seen, to tell whether a branch holds one. */
  jumps = 0;
  /** How often the enclosing loops and callbacks can run this point. */
  repeats = 1;
  steps = 0;
  callbacks = 0;
  versions = 0;
  groupings = 0;
  /** The groups whose turn it is in the enclosing loops and callbacks. */
  openGroups: ReadonlySet<number> = new Set();
  isDated = false;
  /** Where the plan called into a library. A library's own positions would mean nothing to the author. */
  entry: Position | undefined;
  private argument: string | undefined;
  private work = 0;
  private depth = 0;

  constructor(
    readonly surface: Surface,
    private readonly checkExpression: (checker: Checker, node: Expression, isUnread: boolean) => Checked,
  ) {}

  /** Expressions hold callbacks, which hold statements, which hold expressions. The recursion closes here. */
  expression(node: Expression): Checked {
    return this.checkExpression(this, node, false);
  }

  /** For an expression whose value is dropped or only passed on, and so may be that of an action. */
  unread(node: Expression): Checked {
    return this.checkExpression(this, node, true);
  }

  /** Whatever `check` refuses is said of this argument. The name must be the catalogue's, never the plan's. */
  about(argument: string | undefined, check: () => unknown): void {
    this.argument = argument;
    check();
    this.argument = undefined;
  }

  refuse(fault: Fault, at: Position, fitting?: Iterable<string>): Checked {
    this.diagnostics.add(fault, this.entry ?? at, fitting, this.argument);
    return REFUSED;
  }

  /** The one answer to a name that is unknown or not granted. */
  ungranted(at: Position): Checked {
    const granted = boundProvisions(this.surface).map(({ operation }) => spelling(operation));
    return this.refuse("ungranted", at, granted);
  }

  giveUp(fault: Fault, at: Position): never {
    this.refuse(fault, at);
    throw new Exhausted();
  }

  /** Accounts for one node. Pair it with `leave`. */
  enter(at: Position, steps = 1): void {
    if (++this.depth > MAX_EXPANDED_DEPTH) this.giveUp("depth", at);
    this.spend(at, 1, steps);
  }

  leave(): void {
    this.depth--;
  }

  spend(at: Position, work: number, steps: number): void {
    this.work += work;
    this.steps += steps * this.repeats;
    if (this.work > MAX_WORK) this.giveUp("work", at);
    if (this.steps > MAX_STEPS) this.giveUp("steps", at);
  }

  /** Refuses a value unless it fits one of the language's or the catalogue's own types. */
  expect({ type }: Checked, at: Position, ...targets: Type[]): boolean {
    if (targets.some((target) => fits(type, target))) return true;
    if (mayBeNull(type) && targets.some((target) => fits(present(type), target))) this.refuse("nullable", at);
    else this.refuse("mismatch", at, targets.map(typeName));
    return false;
  }
}
