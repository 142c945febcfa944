import type { Expression, Statement, StatementOf } from "../language/form";
import { BOOLEAN, listOf, mayBeNull, NEVER } from "../language/types";
import { assume } from "./assume";
import type { Checker, Frame } from "./checker";
import { checkCondition } from "./condition";
import { larger, repeated, sequence } from "./counts";
import { eachTurn, type Turn } from "./groups";
import { cellFrom, flow, join, type Label } from "./labels";
import { bindPattern, checkAssignment, noteTest, scoped } from "./variables";

/** Code that no path reaches is checked like the rest, and counts for nothing. */
export function checkBody(checker: Checker, body: Statement[]): void {
  scoped(checker, () => {
    for (const statement of body) {
      checker.enter(statement.at);
      checkStatement(checker, statement);
      checker.leave();
    }
  });
}

function checkStatement(checker: Checker, node: Statement): void {
  switch (node.is) {
    case "bind":
      return bindPattern(checker, node.pattern, checker.unread(node.value), node.mutable);
    case "assign":
      return checkAssignment(checker, node);
    case "block":
      return checkBody(checker, node.body);
    case "if":
      return checkIf(checker, node);
    case "for":
      return checkLoop(checker, node);
    case "do":
      return node.value.is === "fail" ? checkReturn(checker, node.value) : checkDropped(checker, node.value);
    case "return":
      return checkReturn(checker, node.value);
    case "break":
    case "continue": {
      const { loop } = checker.frame;
      if (!loop) return void checker.refuse("jump", node.at);
      const exit = node.is === "break" ? "broke" : "continued";
      loop[exit] = larger(loop[exit], checker.counts);
      checker.counts = undefined;
      checker.jumps++;
    }
  }
}

/** Whoever writes `list.concat(more);` in place of `push` would otherwise lose every item without a word. */
function checkDropped(checker: Checker, node: Expression): void {
  const { type } = checker.unread(node);
  const isConcat = checker.surface.rules >= 2 && node.is === "method" && node.name === "concat";
  if (isConcat && type !== NEVER) checker.refuse("listChange", node.at);
}

function checkReturn(checker: Checker, node: Expression): void {
  const { frame } = checker;
  const { type, label } = frame.isTest
    ? { type: BOOLEAN, label: checkCondition(checker, node).label }
    : checker.unread(node);
  frame.results.push({ type, label: join(label, checker.control), at: node.at });
  frame.returned = larger(frame.returned, checker.counts);
  checker.counts = undefined;
  checker.jumps++;
}

function checkIf(checker: Checker, node: StatementOf<"if">): void {
  const test = checkCondition(checker, node.test);
  noteTest(checker, test.label);
  const { counts, control, jumps, narrowing } = checker;
  const branch = (body: Statement[], nonNull: Expression[]) => {
    const { mark } = narrowing;
    checker.counts = counts;
    checker.control = join(control, test.label);
    assume(checker, nonNull);
    checkBody(checker, body);
    return { counts: checker.counts, control: checker.control, learnt: narrowing.forget(mark) };
  };
  const yes = branch(node.yes, test.whenTrue);
  const no = branch(node.no, test.whenFalse);

  checker.counts = larger(yes.counts, no.counts);
  // After a branch that can jump away, getting any further tells something of the test.
  checker.control = checker.jumps === jumps ? control : join(yes.control, no.control);
  const learnt = !yes.counts ? no.learnt : !no.counts ? yes.learnt : [];
  for (const key of learnt) narrowing.add(key);
}

function checkLoop(checker: Checker, node: StatementOf<"for">): void {
  const { type, label } = checker.expression(node.list);
  noteTest(checker, label);
  if (mayBeNull(type)) checker.refuse("nullable", node.list.at);
  else if (type.kind !== "list" && type !== NEVER) checker.refuse("mismatch", node.list.at, ["List"]);
  eachTurn(checker, type.kind === "list" ? type : listOf(NEVER, 1), (turn) =>
    checkTurns(checker, node, label, turn),
  );
}

function checkTurns(
  checker: Checker,
  node: StatementOf<"for">,
  label: Label,
  { item, turns, isUneven }: Turn,
): void {
  const { frame, counts, control, narrowing } = checker;
  const { loop: outerLoop, returned } = frame;
  const loop: Frame["loop"] = { broke: undefined, continued: undefined };
  Object.assign(frame, { loop, returned: undefined });
  checker.counts = checker.none;
  const { mark } = narrowing;
  narrowing.epoch++;
  repeatedly(checker, label, turns, () =>
    scoped(checker, () => {
      bindPattern(checker, node.pattern, { type: item, label });
      checkBody(checker, node.body);
    }),
  );
  narrowing.epoch++;
  narrowing.forget(mark);

  // Only the last turn can end in a break or a return.
  const onward = larger(checker.none, larger(checker.counts, loop.continued));
  const turn = isUneven ? larger(onward, larger(loop.broke, frame.returned)) : onward;
  if (isUneven && frame.returned) frame.returned = turn;
  const beforeLast = sequence(counts, repeated(turn, turns - 1));
  checker.counts = sequence(beforeLast, larger(turn, loop.broke));
  if (!frame.returned) checker.control = control;
  Object.assign(frame, { loop: outerLoop, returned: larger(returned, sequence(beforeLast, frame.returned)) });
}

/** Checks code that runs for each item. What one turn decides bears on the whole of the next. */
export function repeatedly<T>(checker: Checker, list: Label, turns: number, check: () => T): T {
  const { repeats } = checker;
  const control = cellFrom(join(checker.control, list));
  const survival = cellFrom(checker.survival);
  Object.assign(checker, { control, survival, repeats: repeats * turns });
  const checked = check();
  flow(checker.control, control);
  flow(checker.survival, survival);
  Object.assign(checker, { control, survival, repeats });
  return checked;
}
