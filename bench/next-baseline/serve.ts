import { createServer } from "node:http";
import next from "next";
import { listen } from "../../lib/adapters/listen";
import { MAIN_REALM, openDependencies } from "../../lib/engine/data-folder";
import { openGateway } from "../../lib/features/realm/open-gateway";
import { tunedStock } from "../tuned-stock";

const [dir, folder] = process.argv.slice(2) as [string, string];
const dependencies = await openDependencies(folder);
const decide = await tunedStock(await openGateway(dependencies, MAIN_REALM, []));
let index = 0;

/** The events and the bank's transfer share one transaction, and no projection is kept, which favours it. */
async function act(compact: string) {
  const { id, events } = await decide(compact);
  const executed = events.length === 3;
  await dependencies.store.write(async ({ db }) => {
    await db.entry.createMany({ data: events.map((leaf) => ({ realm: "baseline", index: index++, leaf })) });
    const transfer = { id, realm: "baseline", time: Date.now(), debit: "main", credit: "clearing" };
    if (executed)
      await db.sandboxTransfer.createMany({ data: { ...transfer, currency: "EUR", amountMinor: 1 } });
  });
  return { id, status: executed ? "executed" : "denied" };
}

Object.assign(globalThis, { act });
const app = next({ dir, quiet: true });
await app.prepare();
console.log(`ready http://localhost:${await listen(createServer(app.getRequestHandler()), 0)}`);
