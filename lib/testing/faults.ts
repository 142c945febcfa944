/** A store whose `nth` write from now is lost, or is committed and then reported as failed. */
export const failingAt = (fault) => (dependencies) => ({
  ...dependencies,
  store: {
    ...dependencies.store,
    async write(work) {
      if (--fault.nth !== 0) return dependencies.store.write(work);
      await dependencies.store.write(async (tx) => {
        await work(tx);
        if (fault.kind === "lost") throw new Error("lost");
      });
      throw new Error("committed, but reported failed");
    },
  },
});

/** A store that takes no write while `outage.isOut`. */
export const withOutages = (outage) => (dependencies) => ({
  ...dependencies,
  store: {
    ...dependencies.store,
    write: (work) =>
      outage.isOut ? Promise.reject(new Error("The database is out")) : dependencies.store.write(work),
  },
});
