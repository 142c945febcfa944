import { secretsOf } from "../../adapters/connectors/outside";
import { addressOf } from "../../adapters/connectors/upstream-transport";
import { configSchema, type Config } from "../../features/config/all-sections";
import { faultIn } from "../../features/config/fault";
import type { ConfigFile } from "../../features/config/read-config";
import { standardOperations } from "../../formats/standard-operations";
import { isRefusal } from "../../kernel/refusal";

const WITHIN_GRANT = `@id("within-grant")
@reason("The action lies within the agent's grant")
permit (principal, action, resource);
`;

const MODEL = { family: "dev", version: "1" };

/** The file with what one developer should not have to type. It is refused if it would serve nobody. */
export function forDevelopment({ config, errorFor }: ConfigFile, hadPayees: boolean): Config {
  const { agents = {}, grants = {}, connectors = {} } = config;
  if (Object.keys(agents).length === 0) throw errorFor(faultIn(["agents"], "List at least one agent"));
  const holders = Object.entries(grants).map(([heading, { agent = heading }]) => agent);
  // An agent that is misspelt under `grants` is the likelier slip, and comparing reports it.
  const idle =
    holders.every((id) => Object.hasOwn(agents, id)) &&
    Object.keys(agents).find((id) => !holders.includes(id) && !agents[id]!.tools);
  if (idle && !agents[idle]!.key)
    throw errorFor(faultIn(["agents", idle], "Give this agent at least one operation under `grants`"));
  for (const [id, connector] of Object.entries(connectors)) {
    const command = connector.type === "mcp" && connector.command && addressOf(connector);
    if (isRefusal(command)) throw errorFor(faultIn(["connectors", id, "command"], command.message));
    const secrets = "url" in connector && secretsOf(connector);
    if (isRefusal(secrets)) throw errorFor(faultIn(["connectors", id, "headers"], secrets.message));
  }
  // A standard operation that the file no longer overrides goes back to the sandbox bank.
  const standard = Object.fromEntries(standardOperations("sandbox").map(({ name }) => [name, {}]));
  return {
    ...config,
    operations: { ...configSchema.parse({ operations: standard }).operations, ...config.operations },
    agents: Object.fromEntries(
      Object.entries(agents).map(([id, agent]) => [id, agent.models ? agent : { model: MODEL, ...agent }]),
    ),
    payees: config.payees ?? (hadPayees ? {} : undefined),
    rules: config.rules ?? WITHIN_GRANT,
  };
}
