import { constants, PerformanceObserver, type NodeGCPerformanceDetail } from "node:perf_hooks";
import { getHeapStatistics, setFlagsFromString } from "node:v8";

// Left alone, V8 lets the heap grow to four times what is live before it collects. Zero gives it that choice.
const growBy = (percent: number) => setFlagsFromString(`--heap-growing-percent=${percent}`);

let usualPercent = 0;
let running = 0;

/** Garbage that a server may always gather. With less, a small heap under load is collected every second. */
const ROOM_BYTES = 128 * 2 ** 20;

function fitGrowth(): void {
  usualPercent = Math.round(Math.max(50, (100 * ROOM_BYTES) / getHeapStatistics().used_heap_size));
  if (running === 0) growBy(usualPercent);
}

const collections = new PerformanceObserver((list) => {
  const kinds = list.getEntries().map((entry) => (entry.toJSON().detail as NodeGCPerformanceDetail).kind);
  if (kinds.includes(constants.NODE_PERFORMANCE_GC_MAJOR)) fitGrowth();
});

/** For a server, whose realms' state would otherwise be joined by up to three times as much garbage. */
export function limitHeapGrowth(): void {
  fitGrowth();
  collections.observe({ entryTypes: ["gc"] });
}

/** Runs work that makes much garbage and keeps little. For a large statement that saves some 200 MB. */
export async function withTightHeap<T>(work: () => Promise<T>): Promise<T> {
  if (running++ === 0) growBy(25);
  try {
    return await work();
  } finally {
    if (--running === 0) growBy(usualPercent);
  }
}
