import { MEANINGS, statusOf, whereOf, type AnswerPattern, type HttpCall, type HttpTarget } from "./http-call";
import type { Placeholders } from "./placeholders";
import { faultOfText, faultsOfTemplate, namesIn, namesInTemplate, type Fault } from "./template";

const MAX_RESULT_NAMES = 4;

const isBare = (answer: AnswerPattern) => Object.keys(whereOf(answer)).length === 0;

/** The placeholders by which a look-up reads the first answer, such as `result.id`. */
export const resultNamesOf = (lookup: HttpTarget | undefined) =>
  [...new Set(namesInTemplate(lookup))].filter((name) => /^result(\.[\w-]+)+$/.test(name));

function withResults(known: Placeholders, lookup: HttpTarget): Placeholders {
  const all = new Map(known);
  for (const name of resultNamesOf(lookup)) all.set(name, { freeText: true });
  return all;
}

function* faultsOfAnswers(call: HttpTarget, at: Fault[0]): Generator<Fault> {
  for (const [rank, meaning] of MEANINGS.entries()) {
    for (const [position, answer] of (call[meaning] ?? []).entries()) {
      if (!isBare(answer)) continue;
      const [status, path] = [statusOf(answer), [...at, meaning, position]];
      // What takes all the rest of a status must not be what releases the limits, or sends again.
      const clashes = (other: AnswerPattern) => statusOf(other) === status && (rank > 1 || isBare(other));
      const earlier = MEANINGS.slice(0, rank).find((other) => call[other]?.some(clashes));
      if (earlier)
        yield [path, `${status} cannot mean both ${earlier} and ${meaning}: tell them apart with \`where\``];
      const isUnclear = status >= 500 || status === 408 || (status >= 300 && status < 400);
      if (
        meaning === "failed"
          ? isUnclear
          : meaning === "retry" && status !== 503 && (isUnclear || status < 300)
      )
        yield [
          path,
          `HTTP ${status} alone does not show that nothing happened: add \`where\`, or leave it out`,
        ];
    }
  }
}

function* faultsOfTarget(call: HttpTarget, known: Placeholders, at: Fault[0]): Generator<Fault> {
  for (const segment of call.path.split("/")) {
    const fault = /^\.\.?$/.test(segment) ? 'A path cannot hold "." or ".."' : faultOfText(segment, known);
    if (fault) yield [[...at, "path"], fault];
  }
  if (namesIn(call.path).some((name) => known.get(name)?.isStructure))
    yield [[...at, "path"], "A list or an object cannot go in a path"];
  yield* faultsOfTemplate(call.query, known, [...at, "query"]);
  yield* faultsOfTemplate(call.headers, known, [...at, "headers"]);
  for (const [name, value] of Object.entries(call.headers ?? {})) {
    if (namesIn(value).some((placeholder) => known.get(placeholder)?.freeText))
      yield [[...at, "headers", name], "Free text cannot go in a header"];
  }
  yield* faultsOfAnswers(call, at);
}

/** Whether a look-up can only ever find this action: by what it asks for, or by what every answer must hold. */
function findsOnlyItsOwn(lookup: HttpTarget): boolean {
  const { path, query, headers, find } = lookup;
  const own = ["intent.id", ...resultNamesOf(lookup)];
  const namesIt = (template: unknown) => namesInTemplate(template).some((name) => own.includes(name));
  const requiresIt = (where: object) => Object.values(where).some((values) => [values].flat().every(namesIt));
  const answers = MEANINGS.flatMap((meaning) => lookup[meaning] ?? []);
  return (
    namesIt([path, query, headers]) || requiresIt(find?.where ?? {}) || answers.map(whereOf).every(requiresIt)
  );
}

function* faultsOfLookup(lookup: HttpTarget, known: Placeholders, at: string): Generator<Fault> {
  yield* faultsOfTarget(lookup, known, [at]);
  if (!findsOnlyItsOwn(lookup))
    yield [
      [at],
      "A look-up must name ${intent.id} or the first answer's ${result.id}, or it could find another action",
    ];
  if (resultNamesOf(lookup).length > MAX_RESULT_NAMES)
    yield [[at], `A look-up reads at most ${MAX_RESULT_NAMES} members of the first answer`];
  if (lookup.failed?.some((answer) => isBare(answer) || statusOf(answer) >= 300)) {
    yield [
      [at, "failed"],
      'Only a record that says so shows a failure: give a 2xx status and `where`. "Not found" may be a slow request',
    ];
  }
}

export function* faultsOfHttpCall(call: HttpCall, known: Placeholders): Generator<Fault> {
  const { method, body, form, lookup, search, pending = [] } = call;
  yield* faultsOfTarget(call, known, []);
  yield* faultsOfTemplate(body, known, ["body"]);
  yield* faultsOfTemplate(form, known, ["form"]);
  if (body !== undefined && form) yield [["form"], "Give a body or a form, not both"];
  if (method === "GET" && (body !== undefined || form)) yield [["method"], "A GET has no body"];
  if (pending.length > 0 && !lookup) yield [["pending"], "Give a `lookup`, or the outcome would never come"];
  if (lookup) yield* faultsOfLookup(lookup, withResults(known, lookup), "lookup");
  if (search) yield* faultsOfLookup(search, known, "search");
  if (search && resultNamesOf(lookup).length === 0)
    yield [["search"], "A search stands in for a `lookup` that names ${result.id}. Call this one `lookup`"];
}

/** Apart from the other faults, since version 1 of the rules accepted any text in a `where`. */
export function* faultsOfWheres(call: HttpCall, known: Placeholders): Generator<Fault> {
  const { lookup, search } = call;
  const targets: [Fault[0], HttpTarget | undefined, Placeholders][] = [
    [[], call, known],
    [["lookup"], lookup, lookup ? withResults(known, lookup) : known],
    [["search"], search, known],
  ];
  for (const [at, target, names] of targets) {
    yield* faultsOfTemplate(target?.find?.where, names, [...at, "find", "where"]);
    for (const meaning of MEANINGS)
      yield* faultsOfTemplate(target?.[meaning]?.map(whereOf), names, [...at, meaning]);
  }
}
