import { clsx } from "clsx";
import { useMemo, useState } from "react";
import { AsFiled } from "@/components/intent/as-filed";
import { AlarmBadges, RiskBadge } from "@/components/intent/badges";
import { ParamText } from "@/components/intent/param-value";
import { FACTORS } from "@/components/intent/wording";
import { StopButton } from "@/components/stops/stop-button";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/control";
import { Money } from "@/components/ui/money";
import { StatusBadge } from "@/components/ui/status-badge";
import { TextLink } from "@/components/ui/text-link";
import { counted } from "@/components/ui/time-format";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { BatchDossier } from "@/lib/features/batches";
import { addsAmountsUp } from "@/lib/kernel/catalogue/action";
import { displayAccount } from "@/lib/kernel/catalogue/bank-account";
import { foldText } from "@/lib/kernel/catalogue/sealed-action";
import type { RiskFactor } from "@/lib/kernel/intents/risk-score";
import { displayMoney } from "@/lib/kernel/money/display";
import { formatMoney } from "@/lib/kernel/money/money";
import { byPayee, totalsOfLines, type ReadLine } from "./read-lines";

const PAGE_LINES = 50;

interface LinesProps {
  lines: ReadLine[];
  accounts: BatchDossier["accounts"];
  struck: ReadonlySet<number>;
  /** Absent for somebody who cannot approve. */
  toggle: ((line: number) => void) | undefined;
}

type LineProps = Omit<LinesProps, "lines"> & { read: ReadLine; together: ReadLine[] };

function Line({ read, together, accounts, struck, toggle }: LineProps) {
  const { shown, params = {}, payee, exposure, alarms } = read;
  const { id, line, operation, risk, status, reasons, waits, mayStop } = shown;
  const inHeadline = (name: string) =>
    (operation.params[name]!.type === "payee" && payee) ||
    (name === operation.exposure?.amount && !operation.exposure.times && !addsAmountsUp(operation));
  const others = operation.order.filter((name) => name in params && !inHeadline(name));
  const out = waits && struck.has(line);
  return (
    <li
      className={clsx(
        "grid grid-cols-[minmax(0,1fr)_auto] gap-x-4 gap-y-1 px-4 py-2.5 text-sm sm:px-5",
        out && "bg-warn-soft/50",
      )}
    >
      <p>
        <span className="text-muted tabular-nums">{line}. </span>
        <TextLink quiet href={`/intents/${id}`} target="_blank">
          <UntrustedText text={payee?.name ?? operation.title} />
        </TextLink>{" "}
        {payee && (
          <span className="inline-block font-mono text-xs text-muted">{displayAccount(payee.account)}</span>
        )}
      </p>
      <p className="text-right font-medium">{exposure && <Money amount={formatMoney(exposure)} />}</p>
      <div className="space-y-1 text-xs text-muted">
        <p>
          {operation.title}
          {others.map((name) => {
            const { label, type } = operation.params[name]!;
            const known = type === "account" && Object.hasOwn(accounts, String(params[name]));
            return (
              <span key={name}>
                {" "}
                · {label}:{" "}
                <span className="text-ink">
                  <ParamText
                    type={type}
                    value={known ? accounts[String(params[name])]!.name : params[name]!}
                  />
                </span>
              </span>
            );
          })}
        </p>
        {shown.filed && (
          <p className="border-l-2 pl-2">
            The bank gets
            <AsFiled filed={shown.filed} />
          </p>
        )}
        <p className="flex flex-wrap items-center gap-x-1.5 gap-y-1">
          {!waits && <StatusBadge status={status} />}
          <AlarmBadges alarms={alarms} />
          {risk && risk.score > 0 && <RiskBadge score={risk.score} />}
          <UntrustedText
            text={(reasons.length > 0
              ? reasons.map(({ message }) => message)
              : Object.keys(risk?.factors ?? {}).map((factor) => FACTORS[factor as RiskFactor])
            ).join(" · ")}
          />
        </p>
        {payee && together.length > 1 && (
          <p className="font-medium text-ink">
            One of {counted(together.length, "line")} to this payee, together{" "}
            {totalsOfLines(together).map(displayMoney).join(" and ")}
          </p>
        )}
      </div>
      <div className="flex items-start justify-end gap-3">
        {waits && toggle && (
          <label className="flex h-7 items-center gap-1.5 text-xs whitespace-nowrap">
            <span
              aria-hidden
              className={clsx("mr-1 font-medium text-warn max-sm:hidden", !out && "invisible")}
            >
              Not until you sign
            </span>
            <input type="checkbox" className="size-4" checked={out} onChange={() => toggle(line)} />
            Strike out<span className="sr-only"> line {line}</span>
          </label>
        )}
        <StopButton
          size="sm"
          what={`line ${line}`}
          target={{ intents: [id] }}
          hidden={!mayStop || (waits && toggle !== undefined)}
        />
      </div>
    </li>
  );
}

export function Lines({ lines, ...rest }: LinesProps) {
  const [{ search, start }, setView] = useState({ search: "", start: 0 });
  // Struck lines stay in these totals, or striking one would move the rows under the pointer.
  const payees = useMemo(() => byPayee(lines.filter(({ shown }) => shown.waits)), [lines]);
  const folded = foldText(search);
  const found = lines.filter((line) => line.search.includes(folded));
  const end = Math.min(found.length, start + PAGE_LINES);
  const turn = (pages: number) => () => setView({ search, start: start + pages * PAGE_LINES });
  return (
    <>
      <div className="flex flex-wrap items-center gap-2 border-t px-4 py-3 sm:px-5">
        <h2 className="mr-auto text-sm font-semibold">Lines, the unusual first</h2>
        <Input
          type="search"
          aria-label="Search the lines"
          placeholder="Search the lines"
          className="sm:max-w-52"
          value={search}
          onChange={({ target }) => setView({ search: target.value, start: 0 })}
        />
        <span role="status" className="text-sm text-muted tabular-nums">
          {found.length === 0 ? "No line matches" : `${start + 1} to ${end} of ${found.length}`}
        </span>
        {found.length > PAGE_LINES && (
          <>
            <Button size="sm" disabled={start === 0} onClick={turn(-1)}>
              Previous
            </Button>
            <Button size="sm" disabled={end === found.length} onClick={turn(1)}>
              Next
            </Button>
          </>
        )}
      </div>
      <ol aria-label="Lines" className="divide-y border-t">
        {found.slice(start, end).map((read) => (
          <Line
            key={read.shown.id}
            read={read}
            together={(read.shown.waits && payees.get(read.shown.payee)) || []}
            {...rest}
          />
        ))}
      </ol>
    </>
  );
}
