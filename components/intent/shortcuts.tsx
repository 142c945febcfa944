import { useEffect, useEffectEvent, type KeyboardEvent as ReactKeyboardEvent } from "react";

const OFF = "procura.shortcuts.off";

/** WCAG 2.1.4: single-key shortcuts must have an off switch, for people who dictate. */
export const shortcutsAreOn = () => localStorage.getItem(OFF) === null;
export const turnShortcuts = (on: boolean) =>
  on ? localStorage.removeItem(OFF) : localStorage.setItem(OFF, "");

/** Letters that follow one another within this time are somebody's typing, wherever they land. */
const TYPING_PAUSE_MS = 1500;

/** Each says whether it took the key. */
const takers = new Set<(key: string) => boolean>();
let typedAt = -Infinity;

const endTyping = () => void (typedAt = -Infinity);

function onKeyDown(event: KeyboardEvent) {
  const { key, target, timeStamp } = event;
  if (key === "Enter" || key === "Tab" || key === "Escape" || key === "ArrowDown") return endTyping();
  if (key?.length !== 1 || event.ctrlKey || event.metaKey || event.altKey) return;
  // A dialog or a field can go away in the middle of a sentence. The rest of it must not act on what comes next.
  const typing =
    timeStamp - typedAt < TYPING_PAUSE_MS ||
    (target as Element).closest("input:not([type=checkbox]), textarea, select, [contenteditable]") ||
    document.querySelector("dialog[open]");
  if (!typing && shortcutsAreOn() && [...takers].some((take) => take(key))) event.preventDefault();
  else typedAt = timeStamp;
}

/** Runs a handler when its key is pressed, unless the person is typing or a dialog is open. */
export function useShortcuts(handlers: Record<string, (() => void) | false | undefined>) {
  const run = useEffectEvent((key: string) => {
    const handler = handlers[key];
    if (handler) handler();
    return Boolean(handler);
  });
  useEffect(() => {
    const take = (key: string) => run(key);
    takers.add(take);
    document.addEventListener("keydown", onKeyDown);
    document.addEventListener("pointerdown", endTyping);
    return () => {
      takers.delete(take);
      if (takers.size > 0) return;
      document.removeEventListener("keydown", onKeyDown);
      document.removeEventListener("pointerdown", endTyping);
    };
  }, []);
}

export function submitOnCommandEnter(event: ReactKeyboardEvent<HTMLTextAreaElement>) {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
}

/** A hint inside a button, which names its key to screen readers with `aria-keyshortcuts`. */
export function KeyHint({ children }: { children: string }) {
  return (
    <kbd
      aria-hidden
      className="rounded border border-current/35 px-1 font-sans text-[11px] leading-4 max-lg:hidden"
    >
      {children}
    </kbd>
  );
}
