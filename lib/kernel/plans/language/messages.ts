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
    duplicate: "This key or name is given twice. Keep one.",
    statement: "Use only const, let, assignment, if, for…of, break, continue, return and calls.",
    expression: "This kind of expression is not in the plan language.",
    loop: "The only loop is `for (const item of list)`. Use `slice` to take part of a list.",
    tryCatch: "Remove `try`. A failed step stops the plan and undoes its effects.",
    throwing: 'Stop with `fail("code")` instead of `throw`.',
    switching: "Use `if` and `else if` instead of `switch`.",
    variable: "Declare with `const` or `let`, and give a value at once.",
    declare: "Remove `declare`. A plan cannot declare operations or host code.",
    assignment: "Assign only to a `let` variable, in a statement of its own. Records and lists never change.",
    pattern: "Bind a name, `{ a, b }` or `[a, b]`, with no nesting, defaults or rest.",
    computed: "Use `record.field` or `list.at(index)` instead of square brackets.",
    spread: "Write out each field or item instead of spreading.",
    property: "A record holds only `name: value` fields, with no methods, getters or computed keys.",
    cast: "Remove the cast or `!`. Test for null with `=== null`; handles come only from operations.",
    construct:
      'There is no `new`, `class` or `this`. Write `money("1.00 EUR")`, `day("2027-01-31")` or a record.',
    regex: "Use `includes` or `startsWith` instead of a regular expression.",
    number: 'Numbers are whole and below 2^53. Write `money("12.50 EUR")` or `amount.percent("19.5")`.',
    looseEquality: "Use `===` or `!==`.",
    operator: "The operators are + - * % < <= > >= === !== ! && || ?? and ?:. Divide money with `percent`.",
    functionValue:
      "A function is not a value. Declare it with `function` outside the plan and call it, or write a callback inline.",
    routine: "Generators and type parameters are not in the plan language.",
    callee: "Call a function, a method or an operation directly by its name.",
    awaiting: "Put `await` directly before a call to an operation.",
    oneArgument: "An operation takes one record of named arguments.",
    moneyLiteral: 'Write an amount as one literal with its currency: `money("1250.00 EUR")`.',
    dayLiteral: 'Write a day as one literal: `day("2027-01-31")`.',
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
      "Remove this import. `plan`, `input`, `emit`, `money`, `day`, `fail` and the operations are globals.",
    listChange:
      "A list never changes or grows. Make the one that you need with `filter`, `map` or `sortBy`, or count in a `let`.",
    method: "This type has no such method. Use one of those listed, or `for…of`.",
  },
  E_TYPE: {
    mismatch: "This value has the wrong type. It must be of a listed type.",
    nullable: "This may be null. Test it with `=== null` first, or use `?.` or `??`.",
    field: "This value has no such field.",
    arguments: "The number or kind of arguments is wrong.",
    missingArgument: "A required argument is missing. Give those listed.",
    unknownArgument: "The operation has no such argument. Use those listed.",
    argumentValue:
      "The operation does not accept this value: it is out of range, too long or not a listed choice.",
    operands: "The operands do not fit this operator. For money use plus, minus, gt, gte, lt, lte and eq.",
    logic: "Outside a condition, `&&` and `||` take Booleans. Use `??` for a default.",
    branches: "These alternatives have types that do not go together.",
    assigned:
      "This does not fit the variable's type. Annotate the `let`, as in `let best: Invoice | null = null`.",
    annotated: "The value does not have the annotated type.",
    unknownType: "No such type. Use one of those listed.",
    template: "Only Text, Int, Day, Money and Boolean can be written into text.",
    sumStart: 'To add up money, give the starting amount: `sum((item) => item.amount, money("0.00 EUR"))`.',
  },
  E_UNGRANTED: {
    ungranted: "No such name is available under this grant. Only those listed are.",
    currency: "The grant does not allow this currency for the operation. Use one of those listed.",
  },
  E_UNDECLARED: {
    undeclared: "The header does not declare this operation. Add it as listed.",
    section: "This operation is declared in the wrong part of the header. Move it as listed.",
  },
  E_BOUND: {
    calls:
      "The plan can call this operation more often than its header declares. The proven count is listed.",
    amount: "This amount is above the header's `each` or `total`, or in another currency.",
    priced:
      "Declare `calls` and a positive `each` for this operation; `total` is optional, in the same currency.",
    unpriced: "This operation moves no money. Declare only `calls`.",
    grant: "The header declares more than the grant's hard limit, which is listed.",
  },
  E_TAINT: {
    handle: "This argument must be a handle, which text can never be. Get one from a listed operation.",
    disclosure: "Private bank data would leave in this text, and no rule allows that. Use other text.",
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
    steps: `The plan could take over ${limits.MAX_STEPS} steps. Lower a \`limit\`, or nest fewer loops.`,
    crossings: `The plan could call operations over ${limits.MAX_CROSSINGS} times. Lower a \`limit\`.`,
    work: "The plan is too large once its functions are expanded. Call them from fewer places.",
  },
} as const;
