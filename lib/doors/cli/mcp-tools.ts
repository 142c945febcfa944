import { listUpstreamTools } from "../../adapters/connectors/upstream-mcp";
import { draftRealmFile } from "../../features/connectors/draft-realm-file";
import { readHeaderLines } from "../../formats/header-lines";
import { mcpConnectorSchema } from "../../kernel/catalogue/outside-connector";
import { orThrow, parseWith } from "../../kernel/refusal";

interface Options {
  command?: string;
  header?: string[];
  draft?: string;
  json?: boolean;
}

/** Prints an upstream MCP server's tools, each with its pin, or a realm file that puts Procura in front of them. */
export async function mcpTools(url: string | undefined, { command, header = [], draft, json }: Options) {
  if (!url === !command) throw new Error("Give either the server's address or --command");
  const headers = header.length > 0 && orThrow(readHeaderLines(header));
  const connector = orThrow(
    parseWith(mcpConnectorSchema, { type: "mcp", id: draft ?? "upstream", url, command, ...headers }),
  );
  const tools = orThrow(await listUpstreamTools(connector));
  if (draft === undefined) return console.log(JSON.stringify({ tools }, null, json ? undefined : 2));
  const { file, notes } = draftRealmFile(connector, tools);
  if (json) return console.log(JSON.stringify({ file, notes }));
  process.stdout.write(file);
  for (const note of notes) console.error(note);
}
