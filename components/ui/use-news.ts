import { useEffect, useEffectEvent } from "react";
import type { Topic } from "@/lib/features/realm";

const RETRY_MS = 5000;
const HIDDEN_MS = 500;

/** Calls `onNews` as soon as the topic has news, and rests for as many milliseconds as that returns. */
export function useNews(topic: Topic | undefined, onNews: () => number) {
  const tell = useEffectEvent(onNews);
  useEffect(() => {
    if (!topic) return;
    const left = new AbortController();
    let timer: ReturnType<typeof setTimeout>;
    let from = "";

    async function ask(): Promise<number> {
      // A browser opens few connections to one server, so a tab that nobody sees holds none.
      if (document.hidden) return HIDDEN_MS;
      const response = await fetch(`/news/${topic}?from=${from}`, { signal: left.signal, redirect: "error" });
      if (!response.ok) return RETRY_MS;
      const news: { isNew: boolean; from: number } = await response.json();
      from = String(news.from);
      return news.isNew ? tell() : 0;
    }

    async function listen() {
      const restMs = await ask().catch(() => RETRY_MS);
      if (!left.signal.aborted) timer = setTimeout(listen, restMs);
    }

    void listen();
    return () => {
      left.abort();
      clearTimeout(timer);
    };
  }, [topic]);
}
