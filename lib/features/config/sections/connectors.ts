import { z } from "zod";
import { connectorSchema, type ConnectorSettings } from "../../../kernel/catalogue/connector";
import { idSchema } from "../../../kernel/catalogue/names";
import { executorConnectorSchema } from "../../../kernel/catalogue/outside-connector";
import { keySchema, keyOf } from "../key";
import { byId, defineSection, isSame, named, noteKept, unlisted } from "../section";

const BUILT_IN = ["sandbox", "register", "providers"];

const others = connectorSchema.options.filter((option) => option !== executorConnectorSchema);
const executorSchema = executorConnectorSchema.extend({ key: keySchema.optional() });
const givenSchema = z.discriminatedUnion("type", [executorSchema, ...others]) as z.ZodType<
  z.infer<typeof executorSchema> | Exclude<ConnectorSettings, { type: "executor" }>
>;

export const connectors = defineSection({
  schema: named(idSchema, givenSchema, (connector, id) => ({ ...connector, id })),
  compare(wanted, realm) {
    const gone = unlisted(realm.state.connectors.keys(), wanted).filter((id) => !BUILT_IN.includes(id));
    noteKept(realm, "connectors", gone);
    for (const [id, given] of Object.entries(wanted)) {
      const held = realm.state.connectors.get(id);
      const heldKey = held?.type === "executor" ? held.key : undefined;
      const connector =
        given.type === "executor"
          ? { ...given, key: given.key ?? heldKey ?? keyOf(realm, "executor", id) }
          : given;
      if (!isSame(held, connector)) realm.add({ kind: "connector.set", connector }, [id]);
    }
  },
  write: ({ state }) => byId(state.connectors.values()),
});
