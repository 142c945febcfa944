import { Notice } from "@/components/ui/notice";
import type { NameOf } from "@/lib/features/changes";
import { payeeName } from "@/lib/features/evidence";
import { personNames } from "@/lib/features/people";
import { thumbprint } from "@/lib/kernel/crypto/thumbprint";
import { logOrigin } from "@/lib/kernel/evidence/log-origin";
import { subjectKey, type DataSubject } from "@/lib/kernel/evidence/state";
import { vkeyOf } from "@/lib/kernel/tlog/note";
import { BeforeAfter } from "../changes/views/before-after";
import type { ChangeProps, ChangeViews } from "../changes/views/change-view";
import { StillFollowed } from "./keys/still-followed";
import { witnessingFacts } from "./witnesses/facts";

function Witnesses({ change, gateway }: ChangeProps<"witnessing.set">) {
  return (
    <BeforeAfter
      title="Witnesses"
      before={witnessingFacts(gateway.peek().evidence.witnessing)}
      after={witnessingFacts(change)}
    />
  );
}

function Outage({ change: { first, last, reason } }: ChangeProps<"outage.acknowledge">) {
  return (
    <BeforeAfter
      title="You vouch for the times of these spends"
      after={{ Entries: `${first} to ${last}`, "What happened": reason }}
    />
  );
}

function Succession({ change, gateway }: ChangeProps<"log.succeed">) {
  return (
    <>
      <Notice tone="warn" title="Every grant is revoked, and every waiting intent is cancelled">
        Payments in the lost entries were still made. Reconcile against the bank before granting again.
      </Notice>
      <BeforeAfter
        title="Successor log"
        after={{
          "Old origin": logOrigin(gateway.peek()),
          "New origin": change.origin,
          "Last witnessed checkpoint": change.checkpoint,
        }}
      />
    </>
  );
}

function Key({ change, gateway }: ChangeProps<"key.rotate" | "key.retire">) {
  const { crypto, keyring } = gateway;
  const { key } = change;
  const isToken = change.kind === "key.rotate" && change.use === "token";
  const named = isToken
    ? { Thumbprint: thumbprint(crypto, key) }
    : { "Verifier key": vkeyOf(crypto, logOrigin(gateway.peek()), key) };
  return (
    <>
      {change.kind === "key.rotate" && !keyring.find(key) && (
        <Notice tone="bad" title="This server does not hold the new key">
          It could not sign with it.
        </Notice>
      )}
      {change.kind === "key.retire" && <StillFollowed gateway={gateway} logKey={key} />}
      <BeforeAfter title="Key" after={{ "Public key": key.x, ...named }} />
    </>
  );
}

async function Erasure({
  change: { subject, before, shared = [], pieces },
  gateway,
}: ChangeProps<"attachments.erase">) {
  const name =
    subject.of === "payee" ? await payeeName(gateway, subject.id) : (await personNames(gateway))(subject.id);
  return (
    <>
      <Notice tone="warn" title="This cannot be undone">
        Agents’ signatures on the erased envelopes can no longer be checked.
      </Notice>
      <BeforeAfter
        title="Erasure"
        after={{
          "Data of": subjectKey(subject),
          Name: name,
          Covers: pieces
            ? "All that is theirs, up to the last signature"
            : `The first ${before.toLocaleString("en")} entries`,
          "Other texts that name them": pieces?.length.toLocaleString("en") ?? "All of the entries below",
          "In the entries": shared.join(", ") || "None",
        }}
      />
    </>
  );
}

const subjectName = async ({ of, id }: DataSubject, nameOf: NameOf) =>
  `the ${of} ${of === "intent" ? id : await nameOf(of, id)}`;

export const LOG_VIEWS = {
  "witnessing.set": {
    shows: ["witnesses", "quorum", "toleranceSeconds", "haltSeconds"],
    title: () => "Change the witnesses",
    Body: Witnesses,
  },
  "outage.acknowledge": {
    shows: ["first", "last", "reason"],
    title: () => "Acknowledge an outage of the witnesses",
    Body: Outage,
  },
  "log.succeed": {
    shows: ["origin", "checkpoint"],
    title: () => "Start a successor log",
    Body: Succession,
  },
  "key.rotate": {
    shows: ["use", "key"],
    title: ({ use }) => `Rotate the ${use} key`,
    Body: Key,
  },
  "key.retire": {
    shows: ["key"],
    title: () => "Retire a log key",
    Body: Key,
  },
  "hold.place": {
    shows: ["subject"],
    title: async ({ subject }, nameOf) => `Place a legal hold on ${await subjectName(subject, nameOf)}`,
  },
  "hold.lift": {
    shows: ["subject"],
    title: async ({ subject }, nameOf) => `Lift the legal hold on ${await subjectName(subject, nameOf)}`,
  },
  "attachments.erase": {
    shows: ["subject", "before", "shared", "pieces"],
    title: async ({ subject }, nameOf) => `Erase the data of ${await subjectName(subject, nameOf)}`,
    Body: Erasure,
  },
} satisfies Partial<ChangeViews>;
