import { Money } from "@/components/ui/money";
import { StatusBadge } from "@/components/ui/status-badge";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { counted } from "@/components/ui/time-format";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { Dossier, Related } from "@/lib/features/queue";
import { valueText } from "@/lib/formats/param-values";
import { ParamText } from "./param-value";
import { Section } from "./section";
import { readShown } from "./shown";

const LISTED = 10;

function Group({ title, group, dossier }: { title: string; group: Related["duplicates"]; dossier: Dossier }) {
  if (!group) return null;
  const { intents, totals } = group;
  const { order, params } = dossier.operation;
  const text = order.find((name) => params[name]!.type === "text") ?? "";
  return (
    <Section title={title} origin="computed">
      <ul className="divide-y rounded-md border">
        {intents.slice(0, LISTED).map(({ id, time, status, amount, params: values }) => (
          <li key={id} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-3 py-2">
            {id === dossier.id ? (
              <strong>This one</strong>
            ) : (
              <TextLink href={`/intents/${id}`}>
                <Time at={time} />
              </TextLink>
            )}
            <UntrustedText text={String(values[text] ?? "")} className="min-w-0 flex-1 basis-20 text-muted" />
            <StatusBadge status={status} />
            {amount && <Money amount={amount} className="ml-auto" />}
          </li>
        ))}
        {intents.length > LISTED && (
          <li className="px-3 py-2 text-muted">And {intents.length - LISTED} more</li>
        )}
        {totals.map((total) => (
          <li key={total} className="flex justify-between gap-3 bg-sunken px-3 py-2 font-semibold">
            Total, paid or still open <Money amount={total} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

/** The intent that an approver turned down before, and what the agent has changed since. */
function Resubmission({ dossier }: { dossier: Dossier }) {
  const { operation, related } = dossier;
  const { earlier } = related;
  const { params } = readShown(dossier);
  if (!earlier || !params) return null;
  const names = [...new Set([...operation.order, ...Object.keys(earlier.params)])];
  const isErased = Object.keys(earlier.params).length === 0 && Object.keys(params).length > 0;
  const changed = names.filter(
    (name) => !isErased && valueText([earlier.params[name] ?? []]) !== valueText([params[name] ?? []]),
  );
  // Another operation may use the same name for another type.
  const typeOf = (name: string) =>
    (earlier.operation === operation.name && operation.params[name]?.type) || "text";
  const side = (name: string, value: (typeof params)[string] | undefined) =>
    value === undefined ? "None" : <ParamText type={typeOf(name)} value={value} />;
  return (
    <Section title="Sent again" origin="computed">
      <p>
        It follows{" "}
        <TextLink href={`/intents/${earlier.id}`}>
          an intent of <Time at={earlier.time} />
        </TextLink>
        .{" "}
        {earlier.reasons.map(({ code, message }) => (
          <UntrustedText key={code} text={message} />
        ))}
      </p>
      {earlier.operation !== operation.name && (
        <p className="font-semibold">
          The operation was “{earlier.title}”, and is now “{operation.title}”.
        </p>
      )}
      {changed.length === 0 && (
        <p className="font-semibold">
          {isErased ? "Its details have been erased." : "Nothing has been changed."}
        </p>
      )}
      <ul className="space-y-1">
        {changed.map((name) => (
          <li key={name} className="flex flex-wrap items-baseline gap-x-2">
            <span className="text-muted">{operation.params[name]?.label ?? name}</span>
            <del className="rounded bg-bad-soft px-1">
              <span className="sr-only">was </span>
              {side(name, earlier.named.was[name])}
            </del>
            <ins className="rounded bg-good-soft px-1 no-underline">
              <span className="sr-only">is now </span>
              {side(name, earlier.named.is[name])}
            </ins>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function RelatedIntents({ dossier }: { dossier: Dossier }) {
  const { duplicates, sameDay } = dossier.related;
  return (
    <>
      <Resubmission dossier={dossier} />
      <Group title="Possible duplicates" group={duplicates} dossier={dossier} />
      <Group
        title={`${counted(sameDay?.intents.length ?? 0, "intent")} for this payee within a day`}
        group={sameDay}
        dossier={dossier}
      />
    </>
  );
}
