import "server-only";

export { listConnectors, readConnector, upstreamToolsOf, type ConnectorView } from "./read-connectors";
export { listOperations, readOperation } from "./read-operations";
