"use client";

import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Money } from "@/components/ui/money";
import { ScrollRegion } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { OpenItem, OpenItems } from "@/lib/features/queue";
import { countOf, isNone, tallyText } from "./wording";

const PAGE_ITEMS = 100;

interface ItemListProps {
  /** What happens to them, such as "Cancels". */
  verb: string;
  list: OpenItems;
  /** A sentence under the heading. */
  children?: ReactNode;
  action?: ((item: OpenItem) => ReactNode) | undefined;
}

/** Intents and plans under their count and totals. Nothing, if there are none. */
export function ItemList({ verb, list, children, action }: ItemListProps) {
  const [shown, setShown] = useState(PAGE_ITEMS);
  const { items } = list;
  const unnamed = countOf(list) - items.length;
  if (isNone(list)) return null;
  return (
    <section aria-label={verb} className="space-y-1.5 text-sm">
      <h3 className="font-semibold">
        {verb} {tallyText(list)}
      </h3>
      {children && <p className="text-muted">{children}</p>}
      {items.length > 0 && (
        <ScrollRegion aria-label={`${verb}: each item`} className="max-h-64 rounded-md border">
          <ul className="divide-y">
            {items.slice(0, shown).map((item) => (
              <li key={item.id} className="flex items-center gap-3 px-3 py-1.5">
                <span className="min-w-0 flex-1">
                  <TextLink quiet href={`/${item.kind}s/${item.id}`} target="_blank">
                    <UntrustedText text={item.title} />
                  </TextLink>
                  <span className="block text-xs text-muted">
                    {item.agent}
                    {item.due && (
                      <>
                        , due <Time at={item.due} />
                      </>
                    )}
                  </span>
                </span>
                <span className="flex flex-col items-end font-medium">
                  {item.amounts.map((amount) => (
                    <span key={amount}>
                      {item.kind === "plan" && <span className="text-xs font-normal text-muted">up to </span>}
                      <Money amount={amount} />
                    </span>
                  ))}
                </span>
                {action?.(item)}
              </li>
            ))}
          </ul>
          {items.length > shown ? (
            <Button size="sm" className="m-2" onClick={() => setShown(shown + PAGE_ITEMS)}>
              Show more of the other {(items.length - shown).toLocaleString("en")}
            </Button>
          ) : (
            unnamed > 0 && (
              <p className="border-t px-3 py-1.5 text-muted">
                And {unnamed.toLocaleString("en")} more, none larger.
              </p>
            )
          )}
        </ScrollRegion>
      )}
    </section>
  );
}
