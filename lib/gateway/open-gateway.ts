import { LRUCache } from "lru-cache";
import { tagger } from "../catalogue/sealed-action";
import type { Connector } from "../connectors/connector";
import { attachedText } from "../crypto/attachment";
import type { Charter } from "../realm/charter";
import type { Entry } from "../realm/commands";
import { readCharter } from "../realm/commands/found-realm";
import type { Sealer } from "../realm/envelope";
import { readEntry } from "../store/entries";
import { lookUps } from "../store/look-ups";
import { connect } from "./connect";
import type { Gateway, Parts } from "./gateway";
import { watchNews } from "./news";
import { planParser } from "./plans/parser";
import type { Service } from "./repeat";
import { openSequencer } from "./sequencer";
import { SERVICES } from "./services";
import { watchIntents } from "./watchers";

async function readSealer({ store, crypto }: Parts, realm: string): Promise<Sealer> {
  const { leaf, objects, attachments } = (await readEntry(store.db, realm, 0))!;
  const { tagKey } = readCharter(
    objects,
    (JSON.parse(leaf) as Entry<"realm.found">).command.charter,
  ) as Charter;
  const content = attachments?.[tagKey] ?? "";
  if (crypto.digest(content) !== tagKey) throw new Error("The realm's tag key does not match its digest");
  return { crypto, tag: tagger(crypto, attachedText(content)) };
}

/** Makes room for a realm. Its log stays empty until its founders sign. */
export async function createRealm({ store }: Parts, id: string): Promise<void> {
  await store.write(({ db }) =>
    db.realm.upsert({ where: { id }, create: { id, size: 0, checkpoint: "" }, update: {} }),
  );
}

/** Loads a realm. A command that only reads passes no services, and then nothing happens on its own. */
export async function openGateway(parts: Parts, id: string, services = SERVICES): Promise<Gateway> {
  const sequencer = await openSequencer(parts, id);
  const watchers = watchIntents(sequencer);
  const news = watchNews(sequencer.peek().size, sequencer.onCommit);
  const profiles = new LRUCache<string, string>({ max: 20_000 });
  const storedProfile = lookUps(parts.store, id, { table: "Profile", key: "digest", value: "content" });
  const connectors = new Map<object, Connector>();
  let sealer: Sealer | undefined;

  const gateway: Gateway = {
    ...parts,
    ...sequencer,
    id,
    parser: planParser(),
    caches: [profiles],
    nextEntry: watchers.nextEntry,
    nextNews: news.nextNews,
    sealer: async () => (sealer ??= await readSealer(parts, id)),
    connector(name) {
      const configuration = sequencer.peek().connectors.get(name)!;
      if (!connectors.has(configuration))
        connectors.set(configuration, parts.connectors?.[name] ?? connect(gateway, configuration));
      return connectors.get(configuration)!;
    },
    async profile(digest) {
      if (!profiles.has(digest)) {
        const content = await storedProfile(digest);
        if (content && parts.crypto.digest(content) === digest) profiles.set(digest, content);
      }
      return profiles.get(digest);
    },
    async close() {
      for (const service of running.toReversed()) await service.stop();
      watchers.release();
      news.release();
      await gateway.parser.close();
      await sequencer.idle();
      for (const connector of connectors.values()) await connector.close?.();
    },
  };
  const running: Service[] = [];
  for (const start of services) {
    running.push(start(gateway));
    await running.at(-1)!.ready;
  }
  return gateway;
}
