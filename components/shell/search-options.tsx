import type { ReactNode } from "react";
import { Money } from "@/components/ui/money";
import { queryHref } from "@/components/ui/query";
import { StatusBadge } from "@/components/ui/status-badge";
import type { Found, SearchResults } from "@/lib/features/reports";
import type { NavPage } from "./nav";

export interface SearchOption {
  href: string;
  kind: string;
  title: string;
  detail?: string | undefined;
  aside?: ReactNode;
}

const PAGES_SHOWN = 4;

const KINDS: Record<Found["kind"], [name: string, href: (id: string) => string]> = {
  agent: ["Agent", (id) => `/agents/${id}`],
  payee: ["Payee", (id) => `/payees/${id}`],
  account: ["Account", () => "/accounts"],
  grant: ["Grant", (id) => `/grants/${id}`],
  plan: ["Plan", (id) => `/plans/${id}`],
  batch: ["Batch", (id) => `/batches/${id}`],
};

export function optionsFor(
  text: string,
  pages: NavPage[],
  results: SearchResults | undefined,
): SearchOption[] {
  if (!text) return [];
  const { found = [], intents = [] } = results ?? {};
  return [
    ...pages
      .filter(({ label }) => label.toLowerCase().includes(text.toLowerCase()))
      .slice(0, PAGES_SHOWN)
      .map(({ href, label }) => ({ href, kind: "Page", title: label })),
    ...found.map(({ kind, id, title, detail }) => ({
      href: KINDS[kind][1](id),
      kind: KINDS[kind][0],
      title,
      detail,
    })),
    ...intents.map(({ id, title, reference, status, play, amount }) => ({
      href: `/intents/${id}`,
      kind: "Intent",
      title,
      detail: reference,
      aside: (
        <>
          {amount && <Money amount={amount} />}
          <StatusBadge status={status} play={play} />
        </>
      ),
    })),
    ...(intents.length > 0
      ? [{ href: `/intents${queryHref({ q: text })}`, kind: "List", title: "All intents that match" }]
      : []),
  ];
}
