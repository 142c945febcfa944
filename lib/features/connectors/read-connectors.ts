import { credentialsOf } from "../../adapters/connectors/http-client";
import { namedSecret } from "../../adapters/connectors/named-secret";
import { secretsOf } from "../../adapters/connectors/outside";
import { pinnedToolsOf, type PinnedTool } from "../../adapters/connectors/upstream-mcp";
import { addressOf } from "../../adapters/connectors/upstream-transport";
import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import type { ConnectorSettings } from "../../kernel/catalogue/connector";
import type { Operation } from "../../kernel/catalogue/operation";
import type { Status } from "../../kernel/intents/status";
import { currentOperations, hasRole, operationOf } from "../../kernel/lookup";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";

const READERS = ["admin", "auditor"] as const;
const OPEN_SHOWN = 20;

const noSuchConnector = refuse("absent", "not_found", "There is no such connector");

export interface ConnectorView {
  connector: ConnectorSettings;
  version: number;
  operations: Operation[];
  /** The pin of each tool that passes through, once it has one. */
  passed: { name: string; pin: string | undefined }[];
  /** What to do about a secret that this server lacks. */
  missingSecret: string | undefined;
  /** Intents that have a token and no outcome yet: how many, and the oldest. */
  openCount: number;
  open: { id: string; operation: string; status: Status }[];
}

function viewsOf(state: RealmState): Map<string, ConnectorView> {
  const views = new Map<string, ConnectorView>();
  for (const [id, connector] of state.connectors) {
    const secrets =
      connector.type === "smtp"
        ? namedSecret(connector.secret)
        : connector.type === "mcp"
          ? addressOf(connector)
          : "url" in connector && secretsOf(connector);
    const version = state.versions.get(`connector ${id}`) ?? 0;
    const missingSecret = [secrets, connector.type === "http" && credentialsOf(connector)].find(
      isRefusal,
    )?.message;
    const passed = Array.from(state.passedTools.get(id) ?? [], ([name, pin]) => ({ name, pin }));
    views.set(id, { connector, version, passed, operations: [], missingSecret, openCount: 0, open: [] });
  }
  for (const operation of currentOperations(state))
    views.get(operation.connector)!.operations.push(operation);
  for (const [id, { token, proposal, status }] of state.intents) {
    if (!token) continue;
    const view = views.get(operationOf(state, proposal.action).connector)!;
    if (view.openCount++ < OPEN_SHOWN) view.open.push({ id, operation: proposal.action.operation, status });
  }
  return views;
}

export function listConnectors(gateway: Gateway, caller: PersonCaller) {
  return readAs(gateway, caller, READERS, (state, person) => ({
    mayEdit: hasRole(person, "admin"),
    connectors: [...viewsOf(state).values()],
  }));
}

export function readConnector(gateway: Gateway, caller: PersonCaller, id: string) {
  return readAs(gateway, caller, READERS, (state, person) => {
    const view = viewsOf(state).get(id);
    return view
      ? { ...view, mayEdit: hasRole(person, "admin"), origin: state.identity!.origin }
      : noSuchConnector;
  });
}

/** Asks an MCP connector's server, at the address that two admins signed, what tools it has now. */
export async function upstreamToolsOf(
  gateway: Gateway,
  caller: PersonCaller,
  id: string,
): Promise<PinnedTool[] | Refusal> {
  const connector = await readAs(gateway, caller, READERS, ({ connectors }) => connectors.get(id));
  if (isRefusal(connector)) return connector;
  return connector?.type === "mcp" ? pinnedToolsOf(gateway.connector(id).upstream!) : noSuchConnector;
}
