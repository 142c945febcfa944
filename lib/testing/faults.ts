/** A store whose every transaction, of either kind, is run by `around(run, work)`. */
export const intercepted = (store, around) => ({
  ...store,
  write: (work, options) => around((inner) => store.write(inner, options), work),
  commit: (work) => around(store.commit, work),
});

/** A store whose `nth` write from now is lost, or is committed and then reported as failed. */
export const failingAt = (fault) => (dependencies) => ({
  ...dependencies,
  store: intercepted(dependencies.store, async (run, work) => {
    if (--fault.nth !== 0) return run(work);
    await run(async (tx) => {
      await work(tx);
      if (fault.kind === "lost") throw new Error("lost");
    }).finally(fault.onFailure);
    throw new Error("committed, but reported failed");
  }),
});

/** A store that takes no write while `outage.isOut`. */
export const withOutages = (outage) => (dependencies) => ({
  ...dependencies,
  store: intercepted(dependencies.store, (run, work) =>
    outage.isOut ? Promise.reject(new Error("The database is out")) : run(work),
  ),
});
