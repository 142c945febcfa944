"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { RELAY_FIELDS } from "@/components/mail-relay-fields";
import { draftPlainChange } from "@/components/signing/actions";
import { useChange } from "@/components/signing/use-change";
import type { Option } from "@/components/ui/control";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { Checkbox, Fieldset, SelectField, TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import { typed } from "@/components/ui/form-data";
import type { Channel, Topic } from "@/lib/features/notifications";
import { refuse } from "@/lib/kernel/refusal";
import { retryMessages, sendTestMessage } from "./actions";
import { TOPIC_WORDING, TYPES } from "./wording";

interface ChannelFormProps {
  channel?: Channel;
  version?: number;
  agents: Option[];
  taken?: string[];
}

const FIELDS = {
  email: { ...RELAY_FIELDS, from: ["Sender", "People are emailed at the address in their profile."] },
  slack: {
    url: ["Host of the hook", "As in https://hooks.slack.com. The rest of the address is a secret."],
    secret: [
      "Name of the secret",
      "For CHAT, set PROCURA_SECRET_CHAT on the server to the hook’s whole address.",
    ],
  },
  webhook: {
    url: ["Address", undefined],
    secret: [
      "Name of the signing secret",
      "For HOOK, set PROCURA_SECRET_HOOK on the server to whsec_ and 32 random bytes in base64.",
    ],
  },
};

function ChannelForm({ channel, version = 0, agents, taken = [] }: ChannelFormProps) {
  const change = useChange();
  const [replaces] = useState(version);
  const [type, setType] = useState(channel?.type ?? "email");
  const topics = (Object.keys(TOPIC_WORDING) as Topic[]).filter(
    (topic) => type === "webhook" || topic !== "outcomes",
  );
  const saved = (name: string) =>
    (channel as Record<string, unknown> | undefined)?.[name] as string | undefined;

  async function submit(data: FormData) {
    const id = channel?.id ?? typed(data, "channel.id") ?? "";
    if (taken.includes(id))
      return refuse("conflict", "already_exists", "A channel with this id already exists", "channel.id");
    const names = [...Object.keys(FIELDS[type]), ...(type === "webhook" ? ["agent"] : [])];
    const fields = names.map((name) => [name, typed(data, `channel.${name}`)]).filter(([, value]) => value);
    const next = {
      ...Object.fromEntries(fields),
      id,
      type,
      topics: data.getAll("topic"),
      console: location.origin,
    };
    // A channel that was removed keeps a version, which a new one of its id need not know.
    return change(await draftPlainChange({ kind: "channel.set", channel: next }, channel && replaces));
  }

  return (
    <Form submit={submit}>
      {!channel && (
        <div className="grid grid-cols-2 gap-3">
          <TextField name="channel.id" label="Short id" required />
          <SelectField
            label="Kind"
            value={type}
            onChange={({ target }) => setType(target.value as typeof type)}
            options={Object.entries(TYPES).map(([value, label]) => ({ value, label }))}
          />
        </div>
      )}
      {Object.entries(FIELDS[type]).map(([name, [label, hint]]) => (
        <TextField
          key={name}
          name={`channel.${name}`}
          label={label}
          hint={hint}
          defaultValue={saved(name)}
          required={!label!.endsWith("(optional)")}
          autoComplete="off"
        />
      ))}
      <Fieldset name="channel.topics" label="Receives">
        {topics.map((topic) => (
          <Checkbox
            key={topic}
            name="topic"
            value={topic}
            label={TOPIC_WORDING[topic]}
            defaultChecked={(channel?.topics as Topic[] | undefined)?.includes(topic)}
          />
        ))}
      </Fieldset>
      {type === "webhook" && (
        <SelectField
          name="channel.agent"
          label="Agent"
          hint="An agent’s own webhook receives only its outcomes."
          options={[{ value: "", label: "Every agent" }, ...agents]}
          defaultValue={saved("agent")}
        />
      )}
      <DialogActions>
        <SubmitButton>Sign and propose</SubmitButton>
      </DialogActions>
    </Form>
  );
}

export function EditChannel(props: ChannelFormProps) {
  const { channel } = props;
  return (
    <DialogButton
      {...(channel
        ? { size: "sm", label: "Edit", title: `Edit ${channel.id}` }
        : { variant: "primary", label: "New channel", title: "New channel" })}
    >
      <ChannelForm {...props} />
    </DialogButton>
  );
}

export function SendButton({ id, retry }: { id: string; retry?: boolean }) {
  const router = useRouter();
  const submit = async () => (await (retry ? retryMessages : sendTestMessage)(id)) ?? router.refresh();
  return (
    <Form submit={submit} className="contents">
      <SubmitButton variant="secondary" size="sm">
        {retry ? "Retry now" : "Send a test"}
      </SubmitButton>
    </Form>
  );
}
