import { Keyboard } from "lucide-react";
import { useState } from "react";
import { shortcutsAreOn, turnShortcuts, useShortcuts } from "@/components/intent/shortcuts";
import { Button } from "@/components/ui/button";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/field";

const KEYS = {
  "J, K": "Next, previous",
  A: "Approve, or open a batch or a plan",
  R: "Reject",
  C: "Return for changes",
  Enter: "Sign, in a confirmation",
  "Ctrl+Enter": "Sign, while typing a reason",
  "/": "Search. Enter or Escape returns to the list",
  "?": "This list",
};

export function ShortcutHelp() {
  const [open, setOpen] = useState(false);
  useShortcuts({
    "?": () => setOpen(true),
    "/": () => document.querySelector<HTMLElement>("[type=search]")?.focus(),
  });
  return (
    <>
      <Button variant="ghost" size="sm" onClick={() => setOpen(true)} className="max-lg:hidden">
        <Keyboard aria-hidden /> Shortcuts
      </Button>
      <Dialog open={open} onClose={() => setOpen(false)} title="Keyboard shortcuts">
        <DescriptionList>
          {Object.entries(KEYS).map(([keys, meaning]) => (
            <Detail key={keys} term={<kbd className="font-medium text-ink">{keys}</kbd>}>
              {meaning}
            </Detail>
          ))}
        </DescriptionList>
        <Checkbox
          label="Use single-key shortcuts"
          defaultChecked={open && shortcutsAreOn()}
          onChange={({ target }) => turnShortcuts(target.checked)}
        />
      </Dialog>
    </>
  );
}
