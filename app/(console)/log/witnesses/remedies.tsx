"use client";

import { draftPlainChange } from "@/components/signing/actions";
import { TextareaField, TextField } from "@/components/ui/field";
import { tidyNote } from "@/lib/formats/tlog/tidy-note";
import type { Stretch } from "@/lib/kernel/tlog/punctuality";
import { ProposeButton } from "../propose-button";

export function AcknowledgeOutage({ first, last }: Stretch) {
  return (
    <ProposeButton
      label="Acknowledge"
      title="Acknowledge the outage"
      description={`Two admins vouch for the times of entries ${first} to ${last}. Every report will say so.`}
      draft={(typed) =>
        draftPlainChange({ kind: "outage.acknowledge", first, last, reason: typed("reason") })
      }
    >
      <TextField name="reason" label="What happened" required />
    </ProposeButton>
  );
}

export function StartSuccessor({ origin, checkpoint }: { origin: string; checkpoint: string | undefined }) {
  return (
    <ProposeButton
      wide
      variant="danger"
      label="Start a successor log"
      title="Start a successor log"
      description="First look for a newer backup. The lost entries may hold payments and revocations, so every grant is revoked and every waiting intent is cancelled."
      draft={(typed) =>
        draftPlainChange({
          kind: "log.succeed",
          origin: typed("origin"),
          checkpoint: tidyNote(typed("checkpoint")),
        })
      }
    >
      <TextField
        name="origin"
        label="New origin"
        defaultValue={origin}
        hint="Witnesses must follow the log under this name, and auditors pin it."
        mono
        required
      />
      <TextareaField
        name="checkpoint"
        label="The last checkpoint that a witness cosigned"
        defaultValue={checkpoint}
        rows={7}
        mono
        required
      />
    </ProposeButton>
  );
}
