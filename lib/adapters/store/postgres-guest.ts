import type { PrismaPg } from "@prisma/adapter-pg";
import type { PrismaClient } from "../../../prisma/generated/sqlite/client";
import type { Pipeline } from "./postgres-transaction";
import { UNHURRIED, type Db } from "./store";

type Adapter = Awaited<ReturnType<PrismaPg["connect"]>>;
type Queryable = Pick<Adapter, "queryRaw" | "executeRaw">;

const JOIN = "-- join";

/** Stands for the client that `join` gives, and asks for it only when a method is called. */
function lazily(join: () => Promise<Db>, path: string[] = []): Db {
  return new Proxy((() => {}) as unknown as Db, {
    get: (_target, name: string) => (name === "then" ? undefined : lazily(join, [...path, name])),
    async apply(_target, _this, args) {
      const owner = path.slice(0, -1).reduce<object>((outer, name) => Reflect.get(outer, name), await join());
      return Reflect.apply(Reflect.get(owner, path.at(-1)!), owner, args);
    },
  });
}

/**
 * Lets Prisma work inside a transaction that is not its own. One of its own costs more than a small commit, and
 * most commits never need it. So the adapter's transactions begin and end nothing, and a marked statement, which is
 * never sent, tells each which connection it is on.
 */
export function admitGuests(adapter: Adapter) {
  const hosts = new Map<unknown, Queryable>();
  let marks = 0;

  adapter.startTransaction = async () => {
    // Prisma starts one unasked for some reads. They go to the pool, like any other read.
    let host: Queryable = adapter;
    return {
      provider: adapter.provider,
      adapterName: adapter.adapterName,
      options: { usePhantomQuery: true },
      queryRaw: (query) => host.queryRaw(query),
      async executeRaw(query) {
        if (query.sql !== JOIN) return host.executeRaw(query);
        host = hosts.get(query.args[0])!;
        return 0;
      },
      commit: async () => {},
      rollback: async () => {},
    };
  };

  /** Gives a client that works through `host` until `left` resolves. */
  function join(client: PrismaClient, host: Queryable, left: Promise<void>): Promise<Db> {
    const mark = `mark ${++marks}`;
    hosts.set(mark, host);
    return new Promise((resolve, reject) => {
      const stay = async (db: Db) => {
        await db.$executeRawUnsafe(JOIN, mark);
        resolve(db);
        await left;
      };
      client
        .$transaction(stay, UNHURRIED)
        .catch(reject)
        .finally(() => hosts.delete(mark));
    });
  }

  return async function withGuest<T>(
    client: PrismaClient,
    { connection, drained }: Pipeline,
    work: (db: Db) => Promise<T>,
  ): Promise<T> {
    let isOpen = true;
    let joined: Promise<Db> | undefined;
    let leave = () => {};
    const left = new Promise<void>((resolve) => (leave = resolve));

    /** A late statement fails, where it would land in somebody else's transaction. */
    async function ask<Answer>(send: (own: Queryable) => Promise<Answer>): Promise<Answer> {
      await drained();
      if (!isOpen) throw new Error("The transaction has already ended");
      return send(Object.create(adapter, { client: { value: connection } }));
    }

    const host: Queryable = {
      queryRaw: (query) => ask((own) => own.queryRaw(query)),
      executeRaw: (query) => ask((own) => own.executeRaw(query)),
    };
    try {
      return await work(lazily(() => (joined ??= join(client, host, left))));
    } finally {
      isOpen = false;
      leave();
    }
  };
}
