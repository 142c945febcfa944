import { LRUCache } from "lru-cache";
import type { Connector } from "../../adapters/connectors/connector";
import { readEntry } from "../../adapters/store/entries";
import { lookUps } from "../../adapters/store/look-ups";
import { writeMark } from "../../engine/clock-mark";
import { watchFloods } from "../../engine/floods";
import type { Dependencies, Gateway, Sending } from "../../engine/gateway";
import { watchNews } from "../../engine/news";
import { planParser } from "../../engine/plans/parser";
import { readList } from "../../engine/read-list";
import type { Service } from "../../engine/repeat";
import { openSequencer } from "../../engine/sequencer";
import { watchIntents } from "../../engine/watchers";
import type { Entry } from "../../kernel/all-commands";
import { attachedText } from "../../kernel/crypto/attachment";
import { tagger } from "../../kernel/crypto/tag";
import type { Charter } from "../../kernel/founding/charter";
import { readCharter } from "../../kernel/founding/found-realm";
import type { Sealer } from "../../kernel/intents/envelope";
import { connect } from "../connectors/connect";
import { recheckBeforeSending } from "../queue/recheck";
import { project } from "./projections";
import { SERVICES } from "./services";

async function readSealer({ store, crypto }: Dependencies, realm: string): Promise<Sealer> {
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
export async function createRealm({ store }: Dependencies, id: string): Promise<void> {
  await store.write(({ db }) =>
    db.realm.upsert({ where: { id }, create: { id, size: 0, checkpoint: "" }, update: {} }),
  );
}

/** Loads a realm. A command that only reads passes no services, and then nothing happens on its own. */
export async function openGateway(
  dependencies: Dependencies,
  id: string,
  services = SERVICES,
): Promise<Gateway> {
  const sending: Sending = { isStopping: false };
  const sequencer = await openSequencer({ ...dependencies, sending }, id, project);
  const openedAt = sequencer.peek().size;
  const watchers = watchIntents(sequencer);
  const news = watchNews(sequencer.peek().size, sequencer.onCommit);
  const profiles = new LRUCache<string, string>({ max: 20_000 });
  const storedProfile = lookUps(dependencies.store, id, {
    table: "Profile",
    key: "digest",
    value: "content",
  });
  const connectors = new Map<{ id: string }, Connector>();
  let sealer: Sealer | undefined;

  const gateway: Gateway = {
    ...dependencies,
    ...sequencer,
    ...watchFloods(dependencies, id, sequencer),
    id,
    sending,
    recheck: (intents) => recheckBeforeSending(gateway, intents),
    parser: planParser(),
    readList,
    caches: [profiles],
    nextEntry: watchers.nextEntry,
    nextNews: news.nextNews,
    sealer: async () => (sealer ??= await readSealer(dependencies, id)),
    connector(name) {
      const configuration = sequencer.peek().connectors.get(name)!;
      if (!connectors.has(configuration)) {
        // An upstream may be a process, which nothing will call again.
        for (const [{ id }, earlier] of connectors) if (id === name) void earlier.upstream?.close();
        connectors.set(configuration, dependencies.connectors?.[name] ?? connect(gateway, configuration));
      }
      return connectors.get(configuration)!;
    },
    async profile(digest) {
      if (!profiles.has(digest)) {
        const content = await storedProfile(digest);
        if (content && dependencies.crypto.digest(content) === digest) profiles.set(digest, content);
      }
      return profiles.get(digest);
    },
    async close() {
      sending.isStopping = true;
      for (const service of running.toReversed()) await service.stop();
      watchers.release();
      news.release();
      await gateway.parser.close();
      await sequencer.idle();
      if (sequencer.peek().size > openedAt) writeMark(dependencies, id, sequencer.realmClock.mark());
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
