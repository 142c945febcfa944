import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { MAIN_REALM } from "../../engine/data-folder";
import { applyConfig } from "../../features/config/apply-config";
import { applyPayees, payeeOptionsSchema } from "../../features/config/apply-payees";
import { madeKeysIn } from "../../features/config/made-keys";
import type { Outcome } from "../../features/config/outcome";
import { readConfig } from "../../features/config/read-config";
import { MAX_TABLE_BYTES } from "../../formats/tables/open-sheets";
import { isRefusal, orThrow } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { readEnvironment } from "../server/environment";
import { sendDraft, type Remote } from "./send-draft";
import { withRealm, type RealmOptions } from "./with-realm";

interface DraftOptions extends RealmOptions, Remote {
  check?: boolean;
  json?: boolean;
}

const OPERATOR = { of: "operator", id: "command" } as const;
const LINES_SHOWN = 200;

const isRemote = ({ url, key }: Remote) => url !== undefined || key !== undefined;

function report(outcome: Outcome, { check, json }: DraftOptions): void {
  const { changes, notes, draft } = outcome;
  if (check && changes.length > 0) process.exitCode = 1;
  if (json) return console.log(JSON.stringify(outcome));
  for (const note of notes) console.error(`note: ${note}`);
  for (const { kind, target } of changes.slice(0, LINES_SHOWN)) console.log(`${kind.padEnd(19)}${target}`);
  if (changes.length > LINES_SHOWN) console.log(`and ${changes.length - LINES_SHOWN} more`);
  if (changes.length === 0) console.log("No difference.");
  else if (!draft) console.log("The realm differs from the file. Nothing was drafted.");
  else console.log(`${draft.wasPending ? "Already waiting" : "Drafted"} under Changes, for two signatures.`);
}

export async function apply(path: string, options: DraftOptions & { port: number }): Promise<void> {
  const { config, value, errorFor } = readConfig(path);
  const { data, realm, check } = options;
  const keys = madeKeysIn(data, { prefix: realm === MAIN_REALM ? "" : `${realm}.` });
  const written: string[] = [];

  const outcome = await (isRemote(options)
    ? sendDraft("/drafts/config", { config: value, check }, options)
    : withRealm(options, (gateway) => {
        const url = readEnvironment().serving.url ?? `http://localhost:${options.port}`;
        // What is enrolled may be running from its file, which must not name a grant that nobody has signed yet.
        const { agents, connectors } = gateway.peek();
        const isNew = <T>(wanted: Record<string, T> = {}, held: ReadonlyMap<string, unknown>) =>
          Object.fromEntries(Object.entries(wanted).filter(([id]) => !held.has(id)));
        const added = {
          agents: isNew(config.agents, agents),
          connectors: isNew(config.connectors, connectors),
        };
        const prepare = (after: RealmState) => void written.push(...keys.writeFiles(added, after, url));
        return applyConfig(gateway, OPERATOR, config, { check, keyOf: keys.keyOf, prepare });
      }));
  if (isRefusal(outcome)) throw errorFor(outcome);
  for (const file of written)
    outcome.notes.push(
      `${join(data, file)} holds a new private key. Move it to the machine that will use it`,
    );
  report(outcome, options);
}

export async function payees(path: string, options: DraftOptions): Promise<void> {
  if ((await stat(path)).size > MAX_TABLE_BYTES) throw new Error("A list is at most 10 MB");
  const file = await readFile(path);
  const asked = payeeOptionsSchema.parse(options);
  const outcome = await (isRemote(options)
    ? sendDraft("/drafts/payees", { ...asked, file: file.toString("base64") }, options)
    : withRealm(options, (gateway) => applyPayees(gateway, OPERATOR, file, asked)));
  report(orThrow(outcome), options);
}
