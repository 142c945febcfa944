"use client";

import { KeyRound } from "lucide-react";
import { useRef, useState } from "react";
import { useAttributeFields } from "@/components/attributes/use-attribute-fields";
import { draftPlainChange } from "@/components/signing/actions";
import { useChange } from "@/components/signing/use-change";
import { Button } from "@/components/ui/button";
import type { Option } from "@/components/ui/control";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { downloadJson } from "@/components/ui/download";
import { SelectField, TextareaField, TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import { typed, typedList } from "@/components/ui/form-data";
import { NameAndId } from "@/components/ui/name-and-id";
import type { AgentView } from "@/lib/features/grants";
import { isRefusal, refuse } from "@/lib/kernel/refusal";
import { BreakerFields, typedBreaker } from "./breaker";

function KeyField({ agent }: { agent?: string }) {
  const [text, setText] = useState("");
  const [saved, setSaved] = useState<string>();
  const area = useRef<HTMLTextAreaElement>(null);

  async function generate() {
    const { generateKey, publicKeyOf } = await import("@/lib/sdk/keys");
    const key = await generateKey();
    const name = `${agent ?? typed(new FormData(area.current!.form!), "id") ?? "agent"}.key.json`;
    downloadJson(name, key);
    setSaved(name);
    setText(JSON.stringify(publicKeyOf(key)));
  }

  return (
    <div className="space-y-2">
      <TextareaField
        ref={area}
        name="key"
        label="Public key"
        hint={
          saved
            ? `The private half was saved as ${saved}. Procura has no copy.`
            : "Ed25519 or P-256, as a JWK or PEM. The private half stays with the agent."
        }
        required
        mono
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          setSaved(undefined);
        }}
      />
      <Button size="sm" onClick={generate}>
        <KeyRound aria-hidden /> Generate a key in this browser
      </Button>
    </div>
  );
}

interface AgentFormProps {
  agent?: AgentView;
  owners: Option[];
  /** Shows the key alone. */
  rotating?: boolean;
}

function AgentForm({ owners, rotating, ...props }: AgentFormProps) {
  const propose = useChange();
  const [agent] = useState(props.agent);
  const attributes = useAttributeFields("agent", agent?.attributes);

  async function submit(data: FormData) {
    const pasted = typed(data, "key") ?? "";
    const key =
      agent && !rotating ? agent.key : await (await import("@/lib/sdk/key-text")).readPublicKey(pasted);
    if (isRefusal(key)) return key;
    if (rotating && key.x === agent!.key.x)
      return refuse("invalid", "invalid_key", "This is the key that it has now", "key");
    const { id, name, owner, models, tools } = rotating
      ? agent!
      : {
          id: typed(data, "id"),
          name: typed(data, "name") ?? "",
          owner: typed(data, "owner"),
          models: typedList(data, "models"),
          tools: typedList(data, "tools"),
        };
    const odd = models.find((model) => !/.@./.test(model));
    if (odd && !rotating)
      return refuse("invalid", "invalid_change", `Write “${odd}” as family@version`, "models");
    const ruled = !rotating && {
      attributes: attributes.read(data),
      breaker: typedBreaker(data, agent?.breaker),
    };
    return propose(
      await draftPlainChange(
        {
          kind: agent ? "agent.update" : "agent.enrol",
          id,
          name,
          owner,
          key,
          models,
          tools: tools?.length ? tools : undefined,
          ...ruled,
        },
        agent?.version,
      ),
    );
  }

  return (
    <Form submit={submit}>
      {!rotating && (
        <>
          <NameAndId
            name={agent?.name}
            id={agent?.id}
            idHint={agent ? undefined : "The agent signs with this, and rules name it."}
          />
          <SelectField
            name="owner"
            label="Owner"
            hint="Answers for the agent, and cannot approve its intents."
            required
            options={owners}
            defaultValue={agent?.owner ?? ""}
          >
            <option value="">Choose a person</option>
          </SelectField>
          <TextField
            name="models"
            label="Trusted model versions"
            hint="As family@version, separated by commas. Any other version is on probation, which the starter rules hold for a person."
            placeholder="acme@2026-11"
            mono
            defaultValue={agent?.models.join(", ")}
          />
          <TextField
            name="tools"
            label="Pass-through tools"
            hint="The ids of MCP connectors, separated by commas. The agent gets the tools that each lets pass."
            mono
            defaultValue={agent?.tools?.join(", ")}
          />
          {attributes.fields}
          <BreakerFields breaker={agent?.breaker} />
        </>
      )}
      {(rotating || !agent) && <KeyField agent={agent?.id} />}
      <DialogActions>
        <SubmitButton>Sign and propose</SubmitButton>
      </DialogActions>
    </Form>
  );
}

export function EnrolAgent({ owners }: { owners: Option[] }) {
  return (
    <DialogButton
      variant="primary"
      label="Enrol an agent"
      title="Enrol an agent"
      description="It can do nothing until it also has a grant."
    >
      <AgentForm owners={owners} />
    </DialogButton>
  );
}

export function EditAgent(props: { agent: AgentView; owners: Option[] }) {
  return (
    <>
      <DialogButton size="sm" label="Edit" title={`Edit ${props.agent.name}`}>
        <AgentForm {...props} />
      </DialogButton>
      <DialogButton
        size="sm"
        label="Rotate key"
        title="Rotate the key"
        description="Once a second admin signs, the old key stops working, and so does every sub-agent made with it. If the key was stolen, suspend the agent first."
      >
        <AgentForm {...props} rotating />
      </DialogButton>
    </>
  );
}
