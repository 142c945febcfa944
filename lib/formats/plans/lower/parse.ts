import { parse } from "@babel/parser";
import type { Program } from "@babel/types";
import { refusedFor, type Refused } from "../../../kernel/plans/language/diagnostics";
import { position, START } from "../../../kernel/plans/language/form";
import { MAX_DEPTH } from "../../../kernel/plans/language/limits";

/** Ordinary code is read under four times over. */
const READS_PER_CHARACTER = 10;
const SPARE_READS = 2000;

class OutOfReads {}

/**
 * Text that can be read only so often. Babel backtracks exponentially, for seconds on a hundred bytes, and
 * reads through `charCodeAt` as it does. Counting, unlike a clock, gives the verifier the gateway's answer.
 */
class MeteredText extends String {
  private reads: number;

  constructor(private readonly text: string) {
    super(text);
    this.reads = text.length * READS_PER_CHARACTER + SPARE_READS;
  }

  override charCodeAt(index: number): number {
    if (--this.reads < 0) throw new OutOfReads();
    return this.text.charCodeAt(index);
  }

  override slice(start?: number, end?: number): string {
    return this.text.slice(start, end);
  }
}

/** Babel's reasons that deserve better advice than "not valid TypeScript". Its messages quote the source. */
const PARSER_FAULTS = new Map([
  ["VarRedeclaration", "shadowing"],
  ["DuplicateProto", "duplicate"],
  ["DuplicateDefaultExport", "onePlan"],
  ["IllegalBreakContinue", "jump"],
  ["DeclarationMissingInitializer", "variable"],
  ["UnexpectedReservedWord", "reservedWord"],
] as const);

interface Token {
  type: { label?: string };
  loc: { start: { line: number; column: number } };
}

/** Parentheses leave no node to count. Uncapped, they could fit the gateway's stack and not a verifier's. */
function checkParentheses(tokens: Token[]): Refused | undefined {
  let depth = 0;
  for (const { type, loc } of tokens) {
    if (type.label === ")") depth--;
    else if (type.label === "(" && ++depth > MAX_DEPTH)
      return refusedFor("depth", position(loc.start.line, loc.start.column + 1));
  }
  return undefined;
}

export function parseProgram(text: string): Program | Refused {
  try {
    const file = parse(new MeteredText(text) as unknown as string, {
      sourceType: "module",
      plugins: ["typescript"],
      attachComment: false,
      tokens: true,
    });
    return checkParentheses(file.tokens as Token[]) ?? file.program;
  } catch (error) {
    if (error instanceof OutOfReads) return refusedFor("deadline", START);
    const { loc, reasonCode } = error as { loc?: Token["loc"]["start"]; reasonCode: never };
    // Only a full stack has no place. Engines disagree on what kind of error that is.
    if (!loc) return refusedFor("depth", START);
    return refusedFor(PARSER_FAULTS.get(reasonCode) ?? "unparsable", position(loc.line, loc.column + 1));
  }
}
