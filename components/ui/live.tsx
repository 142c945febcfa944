"use client";

import { useRouter } from "next/navigation";
import { useCallback, useEffect } from "react";
import type { Topic } from "@/lib/features/realm";
import { useNews } from "./use-news";

/** Under constant traffic, a page is drawn again at most this often. */
const REST_MS = 2000;

/**
 * Keeps a server-rendered page current: every few seconds, and at once when `topic` has news. It waits while the
 * tab is hidden, or a dialog or a row is in use.
 */
export function Live({ seconds = 10, topic }: { seconds?: number; topic?: Topic }) {
  const router = useRouter();
  const refresh = useCallback(() => {
    const inUse = document.querySelector("dialog[open], tbody:hover");
    if (!document.hidden && navigator.onLine && !inUse) router.refresh();
    return REST_MS;
  }, [router]);
  useNews(topic, refresh);
  useEffect(() => {
    const timer = setInterval(refresh, seconds * 1000);
    return () => clearInterval(timer);
  }, [refresh, seconds]);
  return null;
}
