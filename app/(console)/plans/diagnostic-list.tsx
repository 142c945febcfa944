import { Badge } from "@/components/ui/badge";
import type { Diagnostic } from "@/lib/kernel/plans/language/diagnostics";

interface Props {
  diagnostics: Diagnostic[];
  /** Makes each place a button that leads to it. */
  onPick?: (diagnostic: Diagnostic) => void;
}

export function DiagnosticList({ diagnostics, onPick }: Props) {
  return (
    <ul className="space-y-3 text-sm">
      {diagnostics.map((diagnostic) => {
        const { fault, line, column, code, message, fits, argument } = diagnostic;
        const place = `Line ${line}, column ${column}`;
        return (
          <li key={`${line} ${column} ${fault}`} className="space-y-1">
            <p className="flex items-center gap-2">
              <Badge tone="bad">{code}</Badge>
              {onPick ? (
                <button type="button" className="link" onClick={() => onPick(diagnostic)}>
                  {place}
                </button>
              ) : (
                <span className="text-muted">{place}</span>
              )}
            </p>
            <p>
              {argument && (
                <>
                  Argument <code>{argument}</code>:{" "}
                </>
              )}
              {message}
            </p>
            {fits.length > 0 && (
              <p className="text-muted">
                Fits: <code className="break-words">{fits.join(", ")}</code>
              </p>
            )}
          </li>
        );
      })}
    </ul>
  );
}
