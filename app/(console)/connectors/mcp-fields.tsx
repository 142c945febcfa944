"use client";

import { TextField } from "@/components/ui/field";
import { typed, typedList } from "@/components/ui/form-data";
import type { McpConnector } from "@/lib/kernel/catalogue/outside-connector";

const nameOf = (tool: string | { name: string }) => (typeof tool === "string" ? tool : tool.name);

export function typedMcp(data: FormData, before: McpConnector | undefined) {
  const passThrough = typedList(data, "connector.passThrough").map(
    (name) => before?.passThrough?.find((tool) => nameOf(tool) === name) ?? name,
  );
  const [command, rate] = [typed(data, "connector.command"), typed(data, "connector.callsPerMinute")];
  return {
    command,
    passThrough: passThrough.length > 0 ? passThrough : undefined,
    callsPerMinute: rate && Number(rate),
  };
}

export function McpFields({ connector }: { connector: McpConnector | undefined }) {
  return (
    <>
      <TextField
        name="connector.command"
        label="Name of its command"
        hint="For a server over stdio. FILES runs what the server’s variable PROCURA_COMMAND_FILES says."
        defaultValue={connector?.command}
        mono
      />
      <TextField
        name="connector.passThrough"
        label="Tools that pass through"
        hint="Separated by commas. Agents call these with no grant, rule or approval."
        defaultValue={connector?.passThrough?.map(nameOf).join(", ")}
        mono
      />
      <TextField
        name="connector.callsPerMinute"
        label="Calls a minute"
        hint="Of those tools, for each agent. The default is 3,000."
        type="number"
        defaultValue={connector?.callsPerMinute}
      />
    </>
  );
}
