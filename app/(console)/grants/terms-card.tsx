import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { ScrollRegion } from "@/components/ui/table";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { TermNames } from "@/lib/features/grants";
import { permissionFor, type Terms } from "@/lib/kernel/grants/terms";
import { permissionFacts, validityFacts, type Facts } from "./wording";

interface TermsCardProps {
  heading?: { title: string; description: string; actions: ReactNode };
  terms: Terms;
  names: TermNames;
  /** What to set the terms against. */
  against?: { terms: Terms; as: keyof typeof WORDS };
}

const WORDS = {
  parent: { other: "Parent", own: "This grant", differs: "Narrowed", tone: "accent" },
  outgrown: { other: "Parent", own: "This grant", differs: "Differs", tone: "warn" },
  before: { other: "Before", own: "After", differs: "Changed", tone: "warn" },
} as const;

interface Section {
  titles: string[];
  own: Facts;
  other: Facts;
}

/** Operations with the very same terms share a section. */
function sectionsOf({ terms, names, against }: TermsCardProps): Section[] {
  const general = (of: Terms) => ({
    ...(against?.as === "before" && { Name: of.label }),
    ...validityFacts(of),
  });
  const sections = new Map<string, Section>();
  for (const operation of new Set(
    [...terms.permissions, ...(against?.terms.permissions ?? [])].map((each) => each.operation),
  )) {
    const [own, other] = [terms, against?.terms].map((of): Facts => {
      const permission = of && permissionFor(of, operation);
      return {
        ...(against && { Granted: permission ? "Yes" : "No" }),
        ...permissionFacts(permission, names),
      };
    }) as [Facts, Facts];
    const sides = own.Granted === "No" ? { own, other: { Granted: "Yes" } } : { own, other };
    const key = JSON.stringify(sides);
    const titles = [...(sections.get(key)?.titles ?? []), names.operations.get(operation) ?? operation];
    sections.set(key, { titles, ...sides });
  }
  return [
    { titles: [], own: general(terms), other: against ? general(against.terms) : {} },
    ...sections.values(),
  ];
}

const labelsOf = ({ own, other }: Section) =>
  Object.keys({ ...own, ...other }).filter((label) =>
    label === "Granted" ? own[label] !== other[label] : own[label] || other[label],
  );

const shown = (text: string | undefined) =>
  text ? <UntrustedText text={text} /> : <span className="text-muted">None</span>;

export function TermsCard(props: TermsCardProps) {
  const words = props.against && WORDS[props.against.as];
  const cell = "px-3 py-2 text-left align-top first:pl-4 last:pr-4";
  // On a phone there is room for the parent or for the grant, and only a change needs both.
  const otherCell = clsx(cell, "text-muted md:w-[38%]", props.against?.as !== "before" && "max-md:hidden");
  return (
    <Card flush title="Terms" {...props.heading}>
      <ScrollRegion aria-label="Terms">
        <table className="w-full text-sm">
          <thead className={words ? "text-xs text-muted" : "sr-only"}>
            <tr className="border-b">
              <th scope="col" className={clsx(cell, "font-medium")}>
                Detail
              </th>
              {words && (
                <th scope="col" className={clsx(otherCell, "font-medium")}>
                  {words.other}
                </th>
              )}
              <th scope="col" className={clsx(cell, "font-medium")}>
                {words?.own ?? "Value"}
              </th>
            </tr>
          </thead>
          {sectionsOf(props).map((section) => (
            <tbody key={section.titles.join()} className="divide-y">
              {section.titles.length > 0 && (
                <tr className="border-t bg-canvas">
                  <th scope="rowgroup" colSpan={words ? 3 : 2} className={clsx(cell, "font-semibold")}>
                    {section.titles.join(" · ")}
                  </th>
                </tr>
              )}
              {labelsOf(section).map((label) => (
                <tr key={label}>
                  <th scope="row" className={clsx(cell, "w-24 font-normal text-muted md:w-44")}>
                    {label}
                  </th>
                  {words && <td className={otherCell}>{shown(section.other[label])}</td>}
                  <td className={cell}>
                    <span className="flex flex-wrap gap-x-2">
                      {shown(section.own[label])}
                      {words && (section.own[label] ?? "") !== (section.other[label] ?? "") && (
                        <Badge tone={words.tone}>{words.differs}</Badge>
                      )}
                    </span>
                  </td>
                </tr>
              ))}
            </tbody>
          ))}
        </table>
      </ScrollRegion>
    </Card>
  );
}
