/** Prints the `ready` line, and closes gracefully on the first signal. A second one ends the process at once. */
export function runUntilSignal(url: string, close: () => Promise<void>, json = false): void {
  const stop = () => {
    process.off("SIGINT", stop).off("SIGTERM", stop);
    void close().then(() => process.exit(0));
  };
  process.on("SIGINT", stop).on("SIGTERM", stop);
  console.log(json ? JSON.stringify({ url }) : `ready ${url}`);
}
