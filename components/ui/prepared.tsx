import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Refusal } from "@/lib/kernel/refusal";
import { Notice } from "./notice";

let opened = 0;

/** Asks once for what a dialog will sign. Only `refetch` asks again, so it never changes under the signer. */
export function usePrepared<T>(prepare: () => Promise<T>) {
  const [key] = useState(() => opened++);
  return useQuery({
    queryKey: ["prepared", key],
    queryFn: prepare,
    gcTime: 0,
    staleTime: Infinity,
    retry: false,
    networkMode: "always",
  });
}

/** What a dialog holds while it has nothing to sign. */
export function Unprepared({ refusal, failed }: { refusal: Refusal | undefined; failed: boolean }) {
  if (refusal) return <Notice tone="bad">{refusal.message}</Notice>;
  return failed ? (
    <Notice tone="bad">No answer came back. Nothing was signed, so close this and try again.</Notice>
  ) : (
    <p role="status" className="text-sm text-muted">
      Working out what this will do…
    </p>
  );
}
