"use client";

import { useState } from "react";
import { draftPlainChange } from "@/components/signing/actions";
import { useChange } from "@/components/signing/use-change";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { Checkbox, SelectField, TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import { typed } from "@/components/ui/form-data";
import type { ConnectorSettings } from "@/lib/kernel/catalogue/connector";
import { isRefusal, refuse, type Refusal } from "@/lib/kernel/refusal";
import { CalendarFields, typedCalendar } from "./calendar-fields";
import { FileFields, typedFileSettings } from "./file-fields";
import { isOutside, OutsideFields, typedOutside } from "./outside-fields";
import { RelayFields, typedRelay } from "./relay-fields";
import { EDITABLE, KINDS } from "./wording";

const KIND_OPTIONS = EDITABLE.map((value) => ({ value, label: KINDS[value] }));

/** A fault in one header, holiday or member of a key belongs beside the field that holds them all. */
function besideItsField(refusal: Refusal): Refusal {
  const [, field, part] = /^(connector\.(?:calendar\.)?\w+)\.(.+)$/.exec(refusal.field ?? "") ?? [];
  if (!field || /^connector\.(calendar|oauth2|tls|debtorAddress)$/.test(field)) return refusal;
  const which = /^\d+$/.test(part!) ? `Item ${Number(part) + 1}` : part!;
  return { ...refusal, field, message: refusal.message.replace(refusal.field!, () => which) };
}

interface FormProps {
  connector?: ConnectorSettings;
  version?: number;
  taken?: string[];
  /** Of pain.001. */
  versions: readonly string[];
}

function ConnectorForm(props: FormProps) {
  const change = useChange();
  const [{ connector, version = 0, taken = [], versions }] = useState(props);
  const [type, setType] = useState<string>(connector?.type ?? "http");
  const calendar = connector && "calendar" in connector ? connector.calendar : undefined;
  const [keepsHours, setKeepsHours] = useState(calendar !== undefined);
  const hasCalendar = (keepsHours && type !== "smtp") || type === "iso20022";

  async function submit(data: FormData) {
    const id = connector?.id ?? typed(data, "connector.id") ?? "";
    if (taken.includes(id))
      return refuse("conflict", "already_exists", "A connector with this id already exists", "connector.id");
    const own = isOutside(type)
      ? await typedOutside(data, type, connector)
      : type === "smtp"
        ? typedRelay(data)
        : type === "iso20022" && typedFileSettings(data);
    if (isRefusal(own)) return own;
    const edited = { type, id, ...own, ...(hasCalendar && { calendar: typedCalendar(data) }) };
    const draft = await draftPlainChange({ kind: "connector.set", connector: edited }, version);
    return isRefusal(draft) ? besideItsField(draft) : change(draft);
  }

  return (
    <Form submit={submit}>
      {!connector && (
        <div className="grid gap-4 sm:grid-cols-2">
          <SelectField
            name="connector.type"
            label="Kind"
            options={KIND_OPTIONS}
            value={type}
            onChange={({ target }) => setType(target.value)}
          />
          <TextField name="connector.id" label="Short id" hint="Operations name it by this." required />
        </div>
      )}
      {isOutside(type) && (
        <OutsideFields
          type={type}
          connector={connector && (connector.type === "mcp" || "url" in connector) ? connector : undefined}
        />
      )}
      {type === "smtp" && <RelayFields relay={connector?.type === "smtp" ? connector : undefined} />}
      {type === "iso20022" && (
        <FileFields bank={connector?.type === "iso20022" ? connector : undefined} versions={versions} />
      )}
      {type !== "iso20022" && type !== "smtp" && (
        <Checkbox
          label="It takes actions only on business days"
          checked={keepsHours}
          onChange={({ target }) => setKeepsHours(target.checked)}
        />
      )}
      {hasCalendar && <CalendarFields calendar={calendar} />}
      <DialogActions>
        <SubmitButton>Sign and propose</SubmitButton>
      </DialogActions>
    </Form>
  );
}

export function NewConnector(props: FormProps & { taken: string[] }) {
  return (
    <DialogButton
      wide
      variant="primary"
      label="New connector"
      title="New connector"
      description="It takes effect once a second admin signs."
    >
      <ConnectorForm {...props} />
    </DialogButton>
  );
}

export function EditConnector(props: FormProps & { connector: ConnectorSettings }) {
  return (
    <DialogButton wide label="Edit" title={`Edit ${props.connector.id}`}>
      <ConnectorForm {...props} />
    </DialogButton>
  );
}
