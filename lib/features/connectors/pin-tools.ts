import type { Tool } from "@modelcontextprotocol/client";
import { pinOf, toolNamed } from "../../adapters/connectors/upstream-mcp";
import type { Gateway } from "../../engine/gateway";
import { repeat, type Service } from "../../engine/repeat";
import { isRefusal } from "../../kernel/refusal";

const CHECK_EVERY_MS = 250;
const ASK_AGAIN_MS = 30_000;

const unpinnedOf = (gateway: Gateway, connector: string) =>
  [...(gateway.peek().passedTools.get(connector) ?? [])].flatMap(([name, pin]) => (pin ? [] : name));

/** Logs the pin of each listed tool that admins named without one. Another replica may get there first. */
export async function pinNamedTools(gateway: Gateway, connector: string, tools: Tool[]): Promise<void> {
  const listed = unpinnedOf(gateway, connector).flatMap((name) => toolNamed(tools, name) ?? []);
  await Promise.all(
    listed.map((tool) =>
      gateway.submit({ command: { kind: "tool.pin", connector, tool: tool.name, pin: pinOf(tool) } }),
    ),
  );
}

/** Pins a tool as soon as it has been named, so that it cannot change unnoticed before its first call. */
export function startPinning(gateway: Gateway): Service {
  const askedAt = new WeakMap<object, number>();

  async function pin(connector: string, pins: object) {
    if (unpinnedOf(gateway, connector).length === 0) return;
    if (performance.now() - (askedAt.get(pins) ?? -Infinity) < ASK_AGAIN_MS) return;
    askedAt.set(pins, performance.now());
    // Only what has been committed may be called on.
    const upstream = await gateway.read(({ passedTools }) =>
      passedTools.has(connector) ? gateway.connector(connector).upstream : undefined,
    );
    const answer = await upstream?.use(({ tools }) => pinNamedTools(gateway, connector, tools));
    const tools = unpinnedOf(gateway, connector);
    if (tools.length > 0)
      gateway.log.warn(
        { connector, tools },
        isRefusal(answer) ? answer.message : "The server does not list these tools",
      );
  }

  return repeat(gateway.log, CHECK_EVERY_MS, () =>
    Promise.all(Array.from(gateway.peek().passedTools, ([connector, pins]) => pin(connector, pins))),
  );
}
