"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { PolicyEngine } from "@/lib/kernel/policy/engine";

/** Renders its content once the browser has its own copy of the gateway's policy engine. */
export function WithCedar({ children }: { children: (engine: PolicyEngine) => ReactNode }) {
  const { data, error, refetch } = useQuery({
    queryKey: ["cedar"],
    queryFn: async () => (await import("@/lib/adapters/cedar/browser")).browserPolicyEngine(),
    staleTime: Infinity,
    structuralSharing: false,
  });
  if (data) return children(data);
  if (!error) return <Notice>Loading Cedar…</Notice>;
  return (
    <Notice
      tone="bad"
      action={
        <Button size="sm" onClick={() => refetch()}>
          Try again
        </Button>
      }
    >
      The rules engine could not be loaded. Check your connection.
    </Notice>
  );
}
