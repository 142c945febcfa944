import { INPUT_TYPES } from "./form";
import * as limits from "./limits";

/** Everything that admission can say, by code. No message has a place for text from a plan or a parser. */
export const MESSAGES = {
  E_SYNTAX: {
    unparsable:
      "This is not valid TypeScript. Look for an unclosed bracket, quote or comment at or before here.",
    reservedWord: "This word is reserved. If it is `await`, mark the function around it `async`.",
    mainParams: "The body of a plan takes no parameters: `input`, `emit` and the operations are globals.",
    severalPlans: "There is more than one fenced program. Send exactly one.",
    hiddenCharacter: "Remove the direction control, NUL or unpaired surrogate here.",
    identifier: "Write names with at most 64 ASCII letters, digits and underscores, and no escapes.",
    fieldName: "Name a field like a variable. Names that belong to JavaScript's prototypes are refused.",
    onePlan: "Write exactly one `export default plan({ needs, emits }, async () => { … });`.",
    topLevel:
      "Only library imports, types and `function` declarations go outside the plan. Move this into the plan's body, or declare a function.",
    libraryPlan: "A library exports functions and holds no plan.",
    importForm:
      'Import functions by name from a published library: `import { name } from "library"`. Paths and packages cannot be imported.',
    header: "The header is a literal object with only `needs`, `effects`, `emits` and `inputs`.",
    needs: 'Name operations in quotes, as two words joined by a dot: `needs: ["docs.read"]`.',
    bound: 'Write a bound with literals, as `{ calls: 2, each: "100.00 EUR", total: "150.00 EUR" }`.',
    inputType: `Give each input its type in quotes: ${INPUT_TYPES.join(", ")}.`,
    duplicate: "This key or name is given twice. Merge the two, so that nothing which either says is lost.",
    statement: "Use only const, let, assignment, if, for…of, break, continue, return and calls.",
    expression: "This kind of expression is not in the plan language.",
    loop: "The only loop is `for (const item of list)`. For a position, count in a `let`.",
    tryCatch:
      "There is no `try`. To carry on when an action is turned down, write `const outcome = await attempt(emit.some.action({ … }))` and test `outcome.ok`. Any other failure ends the plan, and what it has emitted stays done.",
    throwing:
      'Stop with `fail("code")` instead of `throw`. That undoes effects, but not payments or other emissions.',
    switching: "Use `if` and `else if` instead of `switch`.",
    variable:
      "Declare with `const` or `let`, and give a value at once. With none yet, write `let best: Invoice | null = null`.",
    declare: "Remove `declare`. A plan cannot declare operations or host code.",
    assignment: "Assign only to a `let` variable, in a statement of its own. Records and lists never change.",
    pattern:
      "Bind a name, `{ a, b }` or `[a, b]`, with no nesting or rest. Give a default afterwards with `??`.",
    computed:
      "Use `record.field` or `list.at(index)` instead of square brackets. To collect by a key, use `list.groupBy((item) => key)`.",
    spread: "Write out each field instead of spreading, and put lists together with `first.concat(second)`.",
    property: "A record holds only `name: value` fields, with no methods, getters or computed keys.",
    cast: "Remove the cast or `!`. Test for null with `=== null`; handles come only from operations.",
    construct:
      'There is no `new`, `class` or `this`. The date is `today()`, `groupBy` does the work of a Map or a Set, and `fail("code")` that of an Error.',
    regex:
      "There are no regular expressions. `includes`, `startsWith` and `endsWith` find exact text, in the same case.",
    number:
      'Numbers are whole and below 2^53. An amount is `money("12.50 EUR")`. A rate is in percent: 0.02 of an amount is `amount.percent(2)`, and 0.195 is `amount.percent("19.5")`.',
    looseEquality: "Use `===` or `!==`.",
    operator:
      "The operators are + - * % < <= > >= === !== ! && || ?? and ?:. Divide money with `percent`. It rounds, so work out the last share with `minus`.",
    functionValue:
      "A function is not a value. Declare it with `function` outside the plan and call it, or write a callback inline.",
    routine: "Generators and type parameters are not in the plan language.",
    callee: "Call a function, a method or an operation directly by its name.",
    awaiting: "Put `await` directly before a call to an operation.",
    oneArgument: "An operation takes one record of named arguments.",
    attempt:
      "`attempt` takes one call of an effect or emission, written in place: `await attempt(emit.some.action({ … }))`. A read cannot be attempted.",
    moneyLiteral:
      '`money` takes one literal with its currency: `money("1250.00 EUR")`. An amount that is not fixed comes from a read, or from an input that the header types as Money.',
    dayLiteral:
      '`day` takes one literal: `day("2027-01-31")`. A day that is not fixed comes from `today()`, a read, or an input that the header types as Day.',
    failCode: 'Give `fail` one short literal code with no spaces: `fail("no-invoice")`.',
    annotation: "Annotate with a named type, `T[]`, `T | null` or `{ field: T }`.",
    shadowing: "This name is already taken by a variable, a function, a built-in or an operation. Rename it.",
    recursion: "A function or type cannot refer to itself, directly or through others.",
    impureCallback: "A callback cannot call operations or assign to outer variables. Use `for…of`.",
    jump: "`break` and `continue` go inside a loop, without a label.",
    emitPrefix: "This operation cannot be undone, so call it as `emit.` followed by its name.",
    noEmitPrefix: "This operation is not an emission. Call it without `emit.`.",
    inputUse: "Read an input as `input.name`, in the plan's own file.",
    importedGlobal:
      "Remove this import. `plan`, `input`, `emit`, `attempt`, `today`, `money`, `day`, `fail` and the operations are globals.",
    listChange:
      "A list never changes, so keep what a method gives. To collect, write `let found: Text[] = []` and then `found = found.concat([item])`. `sortBy` gives the smallest first, and `toReversed` turns a list round.",
    method:
      "This type has no such method. It has those listed. If none does the same, write it out with `for…of`.",
  },
  E_TYPE: {
    mismatch: "This value has the wrong type. It must be of a listed type.",
    nullable:
      "This may be null. Test it with `=== null`, and skip, report or `fail` in that case. A default after `??` is acted on as if it were the real value.",
    noResult:
      "This gives nothing back, so it cannot show success or failure: if the next line runs, the action was accepted. To carry on when it is turned down, write `const outcome = await attempt(emit.some.action({ … }))` and test `outcome.ok`.",
    nullFilter:
      "This filter may be null, and would then let every row through. Test it with `=== null` first, and skip, report or `fail` in that case.",
    field: "This value has no such field. A group has `key` and `items`.",
    arguments: "The number or kind of arguments is wrong.",
    missingArgument: "A required argument is missing. Give those listed.",
    unknownArgument:
      "The operation has only the arguments listed. If this one was meant to narrow a read, apply `filter` to the result instead of dropping it.",
    argumentValue:
      "The operation does not accept this value: it is out of range, too long or not a listed choice.",
    operands:
      "The operands do not fit this operator. For money use plus, minus, gt, gte, lt, lte and eq, and for days plusDays and daysUntil.",
    logic:
      "Outside a condition, `&&` and `||` take Booleans. `??` gives a default for null only; for empty text or zero, use `?:`.",
    branches: "These alternatives have types that do not go together.",
    assigned:
      "This does not fit the variable's type, or is a longer list than it began with. Annotate the `let`, as in `let best: Invoice | null = null` or `let found: Text[] = []`.",
    annotated: "The value does not have the annotated type.",
    unknownType: "No such type. Use one of those listed.",
    template:
      "Only Text, Int, Day, Money and Boolean can be written into text. Use `join` for a list. A handle has no text, so use a name that came with it.",
    groupKey: "Group by one plain value or handle. For two keys, group each group's `items` again.",
    sumStart:
      'To add up money, give a zero in its currency: `sum((item) => item.amount, money("0.00 EUR"))`. Two currencies stop the plan, so filter or group by `amount.currency` first.',
  },
  E_UNGRANTED: {
    ungranted:
      "No such name is available under this grant, and there are no JavaScript globals. Only those listed are. If the task needs another, say so in the result, and do not use one that does something else.",
    currency:
      "The grant allows only the listed currencies for this operation. Leave out and report amounts in any other; never write the same figure in another currency.",
  },
  E_UNDECLARED: {
    undeclared: "The header does not declare this operation. Add it as listed.",
    section: "This operation is declared in the wrong part of the header. Move it as listed.",
  },
  E_BOUND: {
    calls:
      "The plan can call this operation more often than its header declares. Declare the proven count, which is listed, and keep `total` at what the task allows. A lower `limit` leaves rows out, which `cutShort` tells.",
    amount:
      "This amount is above the header's `each` or `total`, which are listed, or in another currency. If the task asks for it, change the header. Do not lower or split the amount.",
    priced:
      "Declare `calls` and a positive `each` for this operation; `total` is optional, in the same currency.",
    unpriced: "This operation moves no money. Declare only `calls`.",
    grant:
      "The header declares more than the grant's hard limit, which is listed. A call beyond the header stops the plan, so skip and report what does not fit. Do not lower or split an amount.",
  },
  E_TAINT: {
    handle:
      "This argument must be a handle, which text can never be. Look up the one that the task means with a listed operation, or take it as an input that the header types.",
    disclosure:
      "Private bank data, or a choice made by it, would leave in this text, and no rule allows that. A mail may tell a payee of its own payments: pass one `const` as `payee` to the read or the attempt and as `to`, and declare any `let` that collects the text after that `const`. Return other private data as the plan's result.",
  },
  E_BINDING: {
    binding: "This name is not bound to exactly one provider. Only an operator can repair that.",
    inverse: "This effect could not be undone: its inverse is not granted, or needs arguments that it lacks.",
  },
  E_INPUT: {
    input:
      "This input was not supplied, or is not of its type. An input is Text unless the header says otherwise.",
  },
  E_LIMIT: {
    size: `A plan's source is at most ${limits.MAX_SOURCE_BYTES / 1024} KB.`,
    depth: `Code is nested more than ${limits.MAX_DEPTH} levels deep, or its calls are. Flatten it.`,
    deadline: "This is too much work to parse. Remove nested generics, arrows and parentheses.",
    entries: `A plan has at most ${limits.MAX_DECLARED} declared operations and ${limits.MAX_INPUTS} inputs.`,
    value: `This value could be too large: lists hold ${limits.MAX_LIST_LENGTH} items and text ${limits.MAX_TEXT_LENGTH} characters.`,
    steps: `The plan could take over ${limits.MAX_STEPS} steps. Use \`groupBy\` or a read's filters in place of a search inside a loop. A lower \`limit\` leaves rows out, so report \`cutShort\`.`,
    crossings: `The plan could call operations over ${limits.MAX_CROSSINGS} times. A lower \`limit\` leaves rows out, so report \`cutShort\`. A list that is collected in a \`let\` counts as ${limits.MAX_LIST_LENGTH} items.`,
    work: "The plan is too large once its functions are expanded. Call them from fewer places.",
  },
} as const;
