import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { z } from "zod";
import { readHead } from "../../adapters/store/entries";
import {
  MAIN_REALM,
  openDependencies,
  openExistingDependencies,
  realmsIn,
  trustPath,
} from "../../engine/data-folder";
import { inviteFounders } from "../../features/people/founding";
import { keyCode } from "../../features/people/key-code";
import { recoveryKeyText, recoverySigner } from "../../features/people/recovery-key";
import { createRealm, openGateway } from "../../features/realm/open-gateway";
import { idSchema } from "../../kernel/catalogue/names";
import { charterSchema } from "../../kernel/founding/charter";
import { isRefusal, parseWith } from "../../kernel/refusal";
import { DEFAULT_SETTINGS } from "../../kernel/settings/settings";
import { vkeyOf } from "../../kernel/tlog/note";
import { readEnvironment } from "../server/environment";
import { invitationLink } from "../server/invitation-link";
import { assertRealFolder } from "./folder-kind";

interface InitOptions {
  data: string;
  port: number;
  realm: string;
  name: string;
  origin?: string;
  browserKeys?: boolean;
  json?: boolean;
}

const namesSchema = z.object({
  realm: idSchema,
  name: charterSchema.shape.name,
  origin: charterSchema.shape.origin,
});

/** Makes a realm's keys and its founders' invitations. The realm begins when both have signed its charter. */
export async function init(options: InitOptions): Promise<void> {
  const url = readEnvironment().serving.url ?? `http://localhost:${options.port}`;
  const host = new URL(url).hostname;
  // The random part keeps two installations at one host name from sharing an audience.
  const origin = options.origin ?? `${host}/${options.realm}-${randomBytes(4).toString("hex")}`;
  const names = parseWith(namesSchema, { ...options, origin });
  if (isRefusal(names)) throw new Error(`--${names.message}`);
  const { realm, name } = names;
  const folder = resolve(options.data);
  assertRealFolder(folder);

  // A trust file shows that a realm was founded here. With the wrong database, its keys would start a second log.
  const isFounded = [MAIN_REALM, realm].some((id) => existsSync(trustPath(folder, id)));
  const dependencies = await (isFounded ? openExistingDependencies(folder) : openDependencies(folder));
  try {
    if (isFounded) await realmsIn(dependencies);
    await createRealm(dependencies, realm);
    if ((await readHead(dependencies.store.db, realm)).size > 0) {
      throw new Error(
        `The realm ${realm} has already been founded. To add another, give --realm with a new id`,
      );
    }
    if (await dependencies.store.db.realm.count({ where: { checkpoint: { startsWith: `${origin}\n` } } })) {
      throw new Error("--origin: another realm here has this origin");
    }
    const key = (use: string) =>
      dependencies.keyring.ensure(realm === MAIN_REALM ? use : `${realm}.${use}`).publicKey;
    // Made now, so that the server and its replicas can run with a read-only keys folder.
    for (const shared of ["session", "witness"]) dependencies.keyring.ensure(shared);
    const recoveryKey = recoveryKeyText(randomBytes(32));
    const recovery = recoverySigner(recoveryKey)!.publicKey;
    const gateway = await openGateway(dependencies, realm, []);
    const secrets = await inviteFounders(gateway, {
      origin,
      name,
      logKey: key("log"),
      tokenKey: key("token"),
      recoveryKey: recovery,
      settings: { ...DEFAULT_SETTINGS, host, browserKeys: options.browserKeys ?? false },
    });
    await gateway.close();

    const invitations = secrets.map((secret) => invitationLink(url, realm, secret));
    const log = vkeyOf(dependencies.crypto, origin, key("log"));
    if (options.json) return console.log(JSON.stringify({ realm, origin, log, invitations, recoveryKey }));
    console.log(`${name} is ready to be founded.

1. Put this recovery key on paper, with somebody who is not an admin. It is stored nowhere and is shown
   only now. With one admin's signature it can restore another admin. Its code is ${keyCode(dependencies.crypto, recovery)}.

   ${recoveryKey}

2. Start the server, or restart it if it is running:

   procura start --data ${options.data}${options.port === 3000 ? "" : ` --port ${options.port}`}

3. Send one link to each of the two founding admins. Each takes one key and lasts three days.

   ${invitations.join("\n   ")}

A witness needs the log's public key, for its --log option:

   ${log}`);
  } finally {
    await dependencies.store.close();
  }
}
