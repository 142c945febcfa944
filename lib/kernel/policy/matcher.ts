import type { CedarHost, CedarRequest, RuleTexts } from "./cedar";
import type { Literal } from "./expression";
import { featuresOf, type Feature } from "./features";
import { guardsOf, type Probe } from "./guards";
import { OPAQUE } from "./lookup";
import type { ParsedRule } from "./parse";
import { asPermit } from "./source";

/** What Cedar said of some rules, each named by its place in the policy. */
interface Matches {
  matched: number[];
  failed: number[];
}

/** The rules that share a list of guards, and the slices whose lists continue it. */
interface Slice {
  members: number[];
  prepared?: { texts: RuleTexts; features: Feature[] };
  branches: { probe: Probe; slices: Map<Literal, Slice> }[];
}

/** A trie of remembered answers. */
interface Memo<T> {
  value?: T;
  next?: Map<unknown, Memo<T>>;
}

const MAX_MEMO_NODES = 50_000;
const NOTHING: Matches = { matched: [], failed: [] };

function sliceRules(rules: readonly ParsedRule[]): Slice {
  const root: Slice = { members: [], branches: [] };
  rules.forEach(({ json }, index) => {
    let slice = root;
    for (const { probe, answer } of guardsOf(json)) {
      let branch = slice.branches.find((candidate) => candidate.probe.name === probe.name);
      if (!branch) slice.branches.push((branch = { probe, slices: new Map() }));
      if (!branch.slices.has(answer)) branch.slices.set(answer, { members: [], branches: [] });
      slice = branch.slices.get(answer)!;
    }
    slice.members.push(index);
  });
  return root;
}

/**
 * Finds which rules match a request, and returns what `conclude` makes of that. Cedar alone evaluates
 * rules: this only leaves out those that cannot match, and remembers Cedar's answers. It throws, and
 * remembers nothing, when Cedar gives no answer.
 */
export function createMatcher<T>(
  host: CedarHost,
  rules: readonly ParsedRule[],
  conclude: (matches: Matches) => T,
): (request: CedarRequest) => T {
  const root = sliceRules(rules);
  let answers: Memo<Matches> = {};
  let conclusions: Memo<T> = {};
  let nodes = 0;
  // Equal answers are one object, so that a list of them is a short key for its conclusion.
  const distinct = new Map<string, Matches>();

  function step<V>(memo: Memo<V>, key: unknown): Memo<V> {
    let next = memo.next?.get(key);
    if (!next) {
      (memo.next ??= new Map()).set(key, (next = {}));
      nodes++;
    }
    return next;
  }

  function askCedar(texts: RuleTexts, request: CedarRequest): Matches {
    const answer = host.authorize(texts, request);
    if (answer.type === "failure") throw new Error(`Cedar refused a request: ${answer.errors[0]?.message}`);
    const { reason, errors } = answer.response.diagnostics;
    if (reason.length + errors.length === 0) return NOTHING;
    const matched = reason.sort().map(Number);
    const failed = errors.map(({ policyId }) => Number(policyId)).sort();
    const name = `${matched}/${failed}`;
    if (!distinct.has(name)) {
      distinct.set(name, { matched, failed });
      nodes += 1 + (matched.length >> 4);
    }
    return distinct.get(name)!;
  }

  function matchesIn(slice: Slice, request: CedarRequest): Matches {
    const { texts, features } = (slice.prepared ??= {
      texts: Object.fromEntries(slice.members.map((index) => [index, asPermit(rules[index]!)])),
      features: featuresOf(slice.members.map((index) => rules[index]!.json)),
    });
    let memo = step(answers, slice);
    for (const feature of features) {
      const key = feature(request);
      if (key === OPAQUE) return askCedar(texts, request);
      memo = step(memo, key);
    }
    return (memo.value ??= askCedar(texts, request));
  }

  /** Past a test that may fail, nothing can be left out: a later test would never be reached. */
  function collect(slice: Slice, request: CedarRequest, found: Matches[], mayFail = false): void {
    const matches = slice.members.length > 0 ? matchesIn(slice, request) : NOTHING;
    if (matches !== NOTHING) found.push(matches);
    for (const { probe, slices } of slice.branches) {
      const answer = mayFail ? undefined : probe.ask(request);
      if (answer === undefined) for (const next of slices.values()) collect(next, request, found, true);
      else if (slices.has(answer)) collect(slices.get(answer)!, request, found);
    }
  }

  return (request) => {
    if (nodes > MAX_MEMO_NODES) {
      [answers, conclusions, nodes] = [{}, {}, 0];
      distinct.clear();
    }
    const found: Matches[] = [];
    collect(root, request, found);
    let memo = conclusions;
    for (const matches of found) memo = step(memo, matches);
    if (memo.value === undefined) {
      const matched = found.flatMap((matches) => matches.matched);
      nodes += matched.length >> 3;
      memo.value = conclude({ matched, failed: found.flatMap((matches) => matches.failed) });
    }
    return memo.value;
  };
}
