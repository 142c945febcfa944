import { z } from "zod";
import { defineChange } from "../change";
import { currentOperations, operationOf } from "../lookup";
import { checkPassThrough, notePassThrough } from "../pass-through/passed-tools";
import { refuse } from "../refusal";
import { GATEWAY_EXECUTOR } from "../tokens/token";
import { connectorSchema } from "./connector";
import { faultOfLogin } from "./mail-relay";
import { mismatchOf } from "./outside-connector";
import { faultOfSettings, fileSettingsSchema } from "./payment-file";

export const setConnector = defineChange({
  schema: z.strictObject({ kind: z.literal("connector.set"), connector: connectorSchema }),
  type: "connector.set",
  targets: ({ connector }) => [`connector ${connector.id}`],
  check(state, { connector }) {
    const { id, type } = connector;
    if (id === GATEWAY_EXECUTOR)
      return refuse("invalid", "reserved_id", "This id names the gateway's own executor", "connector.id");
    const fault = connector.type === "smtp" && faultOfLogin(connector);
    if (fault) return refuse("invalid", "invalid_change", fault, "connector.secret");
    const unfit = checkPassThrough(state, connector);
    if (unfit) return unfit;
    if (connector.type === "iso20022") {
      if (state.rules < 2 && Object.keys(fileSettingsSchema.shape).some((name) => name in connector))
        return refuse("invalid", "invalid_change", "These settings need version 2 of the rules", "connector");
      const [field, cause] = faultOfSettings(connector) ?? [];
      if (cause) return refuse("invalid", "invalid_change", cause, `connector.${field}`);
    }
    if ((state.connectors.get(id)?.type ?? type) === type) return undefined;
    const inUse = (message: string) => refuse("conflict", "connector_in_use", message, "connector.type");
    for (const operation of currentOperations(state)) {
      const mismatch = operation.connector === id && mismatchOf(operation, type);
      if (mismatch) return inUse(mismatch);
    }
    // The new system would know nothing of an order that the old one may have performed.
    for (const { proposal, token } of state.intents.values()) {
      if (token && operationOf(state, proposal.action).connector === id)
        return inUse("A connector keeps its type while the outcome of one of its actions is open");
    }
    return undefined;
  },
  apply(state, { connector }) {
    state.connectors.set(connector.id, connector);
    notePassThrough(state, connector);
  },
});
