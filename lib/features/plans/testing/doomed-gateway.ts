import { MAIN_REALM, openDependencies } from "../../../engine/data-folder";
import { startDispatcher } from "../../../engine/dispatcher";
import { intercepted } from "../../../testing/faults";
import { openGateway } from "../../realm/open-gateway";
import { startRunner } from "../start-runner";

// A process that runs a folder's plans, and is killed the moment that its `writes`-th transaction is on disk.
const [folder, time, writes] = process.argv.slice(2);

// Recovery waits for the next tick of a timer, which a test need not.
const patiently = setTimeout;
globalThis.setTimeout = (run, ms) => patiently(run, ms <= 1000 ? 5 : ms);

const dependencies = await openDependencies(folder, "");
let left = Number(writes);
const store = intercepted(dependencies.store, (run, work) =>
  run(work).then((result) => (--left > 0 ? result : process.kill(process.pid, "SIGKILL"))),
);
const clock = { wall: () => Number(time), elapsed: () => 0 };
await openGateway({ ...dependencies, clock, store }, MAIN_REALM, [startDispatcher, startRunner]);
