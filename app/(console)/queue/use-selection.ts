import { useSearchParams } from "next/navigation";
import { useEffect, useState } from "react";
import { queryHref, type Query } from "@/components/ui/query";
import type { QueueRow } from "@/lib/features/queue/browser";

type Selected = Pick<QueueRow, "id" | "kind">;

/**
 * Which row the pane shows. It changes only when the approver acts, never because the list did, so a key
 * press cannot land on an intent that they have not seen. On a phone, `?open=` puts the pane over the list.
 * `linked` is the intent that the address names, which need not be among the rows.
 */
export function useSelection(filter: Query, rows: QueueRow[], linked: string | undefined) {
  const opened = useSearchParams().get("open");
  const view = queryHref(filter);
  const [chosen, setChosen] = useState<{ view: string; row: Selected | undefined }>(() => ({
    view,
    row:
      rows.find(({ id }) => id === opened) ?? (opened === linked ? { id: linked, kind: "intent" } : rows[0]),
  }));
  if (chosen.view !== view) setChosen({ view, row: rows[0] });
  const selected = chosen.row;
  const position = rows.findIndex(({ id }) => id === selected?.id);

  function select(row: Selected | undefined) {
    setChosen({ view, row });
    // Opening the pane is a step of its own, so that a phone's back gesture returns to the list.
    history[opened ? "replaceState" : "pushState"](null, "", queryHref({ ...filter, open: row?.id }));
    scrollTo(0, 0);
  }

  // Focus moves once the page is drawn, since nothing can take it while the last item's dialog is still there.
  const [focused, setFocused] = useState<{ id: string | undefined }>();
  useEffect(() => {
    if (!focused) return;
    const places = [`row-${focused.id}`, "queue-detail", "queue-list"].map((id) =>
      document.getElementById(id),
    );
    places.find((place) => place?.checkVisibility())?.focus();
  }, [focused]);

  function focus(row: Selected | undefined) {
    select(row);
    setFocused({ id: row?.id });
  }

  return {
    selected,
    isOpen: opened === selected?.id && (selected.kind === "intent" || position >= 0),
    /** The row to go to once the selected one has been decided. */
    following: rows[position + 1] ?? rows[position - 1],
    open: (id: string) => select(rows.find((row) => row.id === id) ?? selected),
    focus,
    step: (by: number) => focus(rows[position + by] ?? rows[Math.max(position, 0)] ?? selected),
    close: () => history.replaceState(null, "", view),
  };
}
