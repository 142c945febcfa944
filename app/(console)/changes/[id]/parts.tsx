import { ShiftTable } from "@/components/exposure/shift-table";
import { BackTestCard } from "@/components/policy/back-test-card";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { TextLink } from "@/components/ui/text-link";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { editsFor } from "@/lib/features/changes";
import { previewParts } from "@/lib/features/config";
import { termNames } from "@/lib/features/grants";
import type { Change } from "@/lib/kernel/all-changes";
import type { Terms } from "@/lib/kernel/grants/terms";
import { isRefusal } from "@/lib/kernel/refusal";
import { TermsCard } from "../../grants/terms-card";
import { exactNamesFor, otherFieldsOf, viewOf } from "../views";
import { BeforeAfter } from "../views/before-after";
import type { ChangeProps } from "../views/change-view";

interface GrantPartProps extends ChangeProps<"grant.issue" | "grant.renew"> {
  parent: Terms | undefined;
}

/** A grant's own view works out its bound alone, which it cannot while its agent or operation is still to come. */
async function GrantPart({ change, gateway, parent }: GrantPartProps) {
  const current = change.kind === "grant.renew" ? gateway.peek().grants.get(change.grant)?.terms : undefined;
  const against = current
    ? ({ terms: current, as: "before" } as const)
    : parent && ({ terms: parent, as: "parent" } as const);
  const names = await termNames(gateway, [change.terms, against?.terms]);
  return (
    <>
      {change.kind === "grant.issue" && (
        <p className="text-sm text-muted">
          {change.parent ? (
            <UntrustedText text={`Derived from the grant “${parent?.label ?? change.parent}”.`} />
          ) : (
            "This is a new root, and its limits add to all others."
          )}
        </p>
      )}
      <TermsCard terms={change.terms} against={against} names={names} />
    </>
  );
}

function Part({ parent, ...props }: ChangeProps & { parent: Terms | undefined }) {
  const { change } = props;
  const { Body } = viewOf(change);
  const others = otherFieldsOf(change);
  return (
    <>
      {change.kind === "grant.issue" || change.kind === "grant.renew" ? (
        <GrantPart {...props} change={change} parent={parent} />
      ) : (
        Body && <Body {...props} />
      )}
      {Object.keys(others).length > 0 && <BeforeAfter title="Also signed" after={others} />}
    </>
  );
}

/** A change of many parts: what they do to the bound together, and then each as it would be shown alone. */
export async function Parts({ change, entry, ...props }: ChangeProps<"config.apply"> & { entry: number }) {
  const found = await previewParts(props.gateway, props.caller, change);
  const preview = isRefusal(found) ? undefined : found;
  const nameOf = exactNamesFor(props.gateway, change, entry);
  async function titleOf(part: Change, position: number) {
    const holder = part.kind !== "grant.issue" && preview?.grants[position]?.agent;
    return `${await viewOf(part).title(part, nameOf, editsFor(props.gateway, entry))}${holder ? ` of ${await nameOf("agent", holder)}` : ""}`;
  }
  const titles = await Promise.all(change.parts.map(titleOf));
  const text = change.parts.findLast((part) => part.kind === "policy.publish")?.text;
  const changes = change.parts.filter(({ kind }) => /^(grant\.renew|budget\.|rates\.)/.test(kind));

  return (
    <>
      {preview && (
        <Card
          title="Worst-case unattended loss"
          description="The most that can be committed with no person’s approval, before and after all the parts."
        >
          <div className="grid gap-x-10 gap-y-4 md:grid-cols-2">
            <ShiftTable label="The whole realm" shift={preview.realm} />
            {preview.agents.map(({ id, name, shift }) => (
              <ShiftTable key={id} label={name} shift={shift} />
            ))}
          </div>
        </Card>
      )}
      {!preview && <Notice>The worst-case loss cannot be worked out while this would be refused.</Notice>}
      {(text !== undefined || changes.length > 0) && <BackTestCard text={text} changes={changes} />}
      <Card title="Parts" description="Either all of them take effect, or none does.">
        <ol className="list-inside list-decimal space-y-1 text-sm">
          {titles.map((title, position) => (
            <li key={position}>
              <TextLink href={`#part-${position + 1}`}>
                <UntrustedText text={title} />
              </TextLink>
            </li>
          ))}
        </ol>
      </Card>
      {change.parts.map((part, position) => (
        <div key={position} id={`part-${position + 1}`} className="space-y-4 border-t pt-5">
          <h2 className="font-semibold">
            {position + 1}. <UntrustedText text={titles[position]!} />
          </h2>
          <Part {...props} change={part} whole={preview?.after} parent={preview?.grants[position]?.parent} />
        </div>
      ))}
    </>
  );
}
