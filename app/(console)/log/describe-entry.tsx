import type { ReactNode } from "react";
import { EVENTS } from "@/components/intent/wording";
import { Money } from "@/components/ui/money";
import { STATUS_LOOK, StatusBadge } from "@/components/ui/status-badge";
import { TextLink } from "@/components/ui/text-link";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { payeeName, personOfEntry } from "@/lib/features/evidence";
import type { Gateway, StoredEntry } from "@/lib/features/realm";
import { fateOf } from "@/lib/features/reports/browser";
import { planOfEntry } from "@/lib/formats/entries/plan-journal";
import { changeIn } from "@/lib/formats/entries/changes";
import { isEntry, type Entry } from "@/lib/kernel/all-commands";
import { exposureOf } from "@/lib/kernel/catalogue/action";
import { intentSubject } from "@/lib/kernel/intents/subject";
import { operationOf } from "@/lib/kernel/lookup";
import { formatMoney } from "@/lib/kernel/money/money";
import { titleOf } from "../changes/views";

const DECISIONS = { approve: "Approved", reject: "Rejected", return: "Returned for changes" };

async function proposed(gateway: Gateway, { command }: Entry<"intent.propose">): Promise<ReactNode> {
  const { action } = command;
  const operation = operationOf(gateway.peek(), action);
  const exposure = exposureOf(operation, action.params);
  const subject = intentSubject(gateway.peek(), command);
  return (
    <>
      {exposure ? <Money amount={formatMoney(exposure)} /> : operation.title}
      {subject.of === "payee" && (
        <>
          {" "}
          to <UntrustedText text={await payeeName(gateway, subject.id)} />
        </>
      )}
      {subject.of !== "payee" && exposure && ` · ${operation.title}`}
    </>
  );
}

async function summaryOf(gateway: Gateway, entry: Entry, { objects }: StoredEntry): Promise<ReactNode> {
  if (isEntry(entry, "intent.propose")) return proposed(gateway, entry);
  if (isEntry(entry, "intent.vote")) return DECISIONS[entry.command.decision];
  if (isEntry(entry, "log.witness"))
    return `The first ${entry.command.size.toLocaleString("en")} entries were cosigned`;
  if (isEntry(entry, "log.export"))
    return `As a ${entry.command.redacted ? "redacted " : ""}${entry.command.form}${entry.command.after ? `, from entry ${entry.command.after}` : ""}`;
  if (isEntry(entry, "directory.revoke")) {
    const { person, group } = entry.command;
    return group ? `The directory took ${person} out of ${group}` : `The directory deactivated ${person}`;
  }
  if (isEntry(entry, "bank.split"))
    return `The statement lines of entry ${entry.command.entry} can now be erased one by one`;
  if (isEntry(entry, "clock.set")) return `To ${new Date(entry.command.to).toISOString()}`;
  if (isEntry(entry, "realm.found")) return entry.outcome.origin;
  const plan = planOfEntry(entry);
  if (plan) return <TextLink href={`/plans/${plan}`}>Plan {plan.slice(0, 8)}</TextLink>;
  const change = changeIn(entry, objects);
  if (!change) return EVENTS.get(entry.type);
  return <UntrustedText text={await titleOf(gateway, change, entry.index)} />;
}

/** What a list shows of an entry. */
export async function describeEntry(
  gateway: Gateway,
  stored: StoredEntry,
  nameOf: (person: string) => string,
) {
  const entry = JSON.parse(stored.leaf) as Entry;
  const { agent } = entry.command as { agent?: string };
  const { status: logged = "" } = entry.outcome as { status?: string };
  // What the bank said later outweighs what the connector answered.
  const row =
    logged === "executed" &&
    entry.intent &&
    (await gateway.store.db.intent.findUnique({ where: { id: entry.intent } }));
  const status = row ? fateOf(row) : logged;
  const by = personOfEntry(entry);
  return {
    entry,
    by: by === undefined ? agent && `Agent ${agent}` : nameOf(by),
    summary: await summaryOf(gateway, entry, stored),
    status: status in STATUS_LOOK && <StatusBadge status={status as keyof typeof STATUS_LOOK} />,
  };
}
