import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useEffect, useRef } from "react";
import { fetchOk, POLL_MS } from "@/components/intent/queries";
import { queryHref, type Query } from "@/components/ui/query";
import { useNews } from "@/components/ui/use-news";
import type { Queue } from "@/lib/features/queue";

const SETTLE_MS = 2000;
const REST_MS = 400;

export function useQueue(filter: Query, initial: Queue) {
  const query = useQuery({
    queryKey: ["queue", filter],
    queryFn: async ({ signal }): Promise<Queue> =>
      (await fetchOk(`/queue/rows${queryHref(filter)}`, signal)).json(),
    initialData: initial,
    // This is for what time alone changes. Each poll looks at everything that is held, so a long queue has fewer.
    refetchInterval: ({ state }) => Math.max(POLL_MS, 2 * state.data!.counts.all),
    // A view that is opened again starts from what the server has just rendered.
    gcTime: 0,
    // Going back shows the page as it was left, with rows that may have been decided since.
    staleTime: 0,
  });

  useNews("queue", () => {
    void query.refetch();
    return REST_MS + query.data.counts.all / 20;
  });

  // The sidebar's count is rendered on the server. It catches up once the approver pauses.
  const router = useRouter();
  const { mine } = query.data.counts;
  const shown = useRef(mine);
  useEffect(() => {
    if (shown.current === mine) return;
    const timer = setTimeout(() => {
      shown.current = mine;
      router.refresh();
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [mine, router]);
  return query;
}
