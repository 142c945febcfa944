import { z } from "zod";
import { placeOf, type Position } from "./form";
import { MESSAGES } from "./messages";

export type DiagnosticCode = keyof typeof MESSAGES;
export type Fault = { [Code in DiagnosticCode]: keyof (typeof MESSAGES)[Code] }[DiagnosticCode];

/** What the log keeps of a diagnostic. */
export interface LocatedFault {
  fault: Fault;
  line: number;
  column: number;
}

/** Feedback can carry an injection too, so nothing here ever comes from the plan, a provider or the parser. */
export interface Diagnostic extends LocatedFault {
  code: DiagnosticCode;
  message: string;
  /** What would fit here: names from the grant and the language, and figures that the checker worked out. */
  fits: string[];
  /** The operation's argument that is at fault, by its name in the catalogue. */
  argument?: string | undefined;
}

export interface Refused {
  admitted: false;
  diagnostics: Diagnostic[];
}

const MAX_DIAGNOSTICS = 20;

const catalogue = new Map(
  Object.entries(MESSAGES).flatMap(([code, messages]) =>
    Object.entries(messages).map(([fault, message]) => [fault, { code: code as DiagnosticCode, message }]),
  ),
);

export const faultSchema = z.enum([...catalogue.keys()] as Fault[]);

export function diagnosticOf(finding: LocatedFault, fits: Iterable<string> = []): Diagnostic {
  return { ...catalogue.get(finding.fault)!, ...finding, fits: [...fits] };
}

export const faultsIn = ({ diagnostics }: Refused): LocatedFault[] =>
  diagnostics.map(({ fault, line, column }) => ({ fault, line, column }));

export class Diagnostics {
  private readonly found = new Map<string, Diagnostic>();

  get any(): boolean {
    return this.found.size > 0;
  }

  add(fault: Fault, at: Position, fits: Iterable<string> = [], argument?: string): void {
    const key = `${at} ${fault}`;
    if (this.found.size >= MAX_DIAGNOSTICS || this.found.has(key)) return;
    this.found.set(key, { ...diagnosticOf({ fault, ...placeOf(at) }, fits), ...(argument && { argument }) });
  }

  refusal(): Refused {
    const diagnostics = [...this.found.values()];
    diagnostics.sort((first, second) => first.line - second.line || first.column - second.column);
    return { admitted: false, diagnostics };
  }
}

export function refusedFor(fault: Fault, at: Position): Refused {
  const diagnostics = new Diagnostics();
  diagnostics.add(fault, at);
  return diagnostics.refusal();
}

export const isRefused = (value: object): value is Refused => "diagnostics" in value;

/** What an author needs of a diagnostic. */
export type Advice = Pick<Diagnostic, "line" | "column" | "message" | "fits" | "argument"> & { code: string };

/** `7:3 E_BOUND The plan can… Fits: calls: 2` */
export function formatDiagnostic({ line, column, code, message, fits, argument }: Advice): string {
  const subject = argument ? `Argument \`${argument}\`: ` : "";
  return `${line}:${column} ${code} ${subject}${message}${fits.length > 0 ? ` Fits: ${fits.join(", ")}` : ""}`;
}
