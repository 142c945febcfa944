import { useInfiniteQuery } from "@tanstack/react-query";
import { useEffect, useId } from "react";
import { PlainError } from "@/components/ui/plain-error";
import type { BackTestRequest } from "@/lib/features/policy";
import { joinBackTests, type BackTest } from "@/lib/features/policy/browser";
import { isRefusal } from "@/lib/kernel/refusal";
import { backTestStretch } from "./actions";

/** Runs a stretch of history at a time, and starts over when the request changes. */
export function useBackTest(request: Omit<BackTestRequest, "cursor">) {
  const { data, error, isFetching, hasNextPage, fetchNextPage, refetch } = useInfiniteQuery({
    queryKey: ["back-test", useId(), request],
    initialPageParam: undefined as BackTestRequest["cursor"],
    async queryFn({ pageParam: cursor }) {
      const stretch = await backTestStretch({ ...request, cursor });
      if (isRefusal(stretch)) throw new PlainError(stretch.message);
      return stretch;
    },
    getNextPageParam: ({ next }) => next,
    staleTime: Infinity,
    gcTime: 0,
    retry: false,
  });
  const isRunning = !error && (!data || hasNextPage);
  useEffect(() => {
    if (isRunning && data && !isFetching) void fetchNextPage();
  }, [isRunning, data, isFetching, fetchNextPage]);
  const report = data?.pages.reduce<BackTest | undefined>(
    (sum, page) => (sum ? joinBackTests(sum, page) : page),
    undefined,
  );
  return { report, span: data?.pages[0]?.span, isRunning, error, runAgain: refetch };
}
