"use client";

import { clsx } from "clsx";
import { X } from "lucide-react";
import { useEffect, useId, useRef, useState, type ReactNode, type SyntheticEvent } from "react";
import { Button, type ButtonLook } from "./button";
import { LockDialog } from "./form";

interface DialogContent {
  title: ReactNode;
  description?: ReactNode;
  wide?: boolean;
}

type DialogProps = DialogContent & { open: boolean; onClose: () => void; children: ReactNode };

/**
 * A native modal: the browser traps focus, closes on Escape and gives focus back. While a form in it waits for
 * its answer, nothing in it can be changed and it cannot be dismissed, since what has gone cannot be called back.
 */
export function Dialog({ open, onClose, title, description, wide, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const [locked, setLocked] = useState(false);
  useEffect(() => {
    if (open) dialog.current?.showModal();
    else dialog.current?.close();
  }, [open]);

  function onClosed({ target, currentTarget }: SyntheticEvent<HTMLDialogElement>) {
    // The event comes late, by when the dialog may have been opened for something else.
    if (target !== currentTarget || currentTarget.open || !open) return;
    // A browser that does not know `closedby` lets a second Escape through.
    if (locked) currentTarget.showModal();
    else onClose();
  }

  return (
    <dialog
      ref={dialog}
      aria-labelledby={id}
      closedby={locked ? "none" : "closerequest"}
      onCancel={(event) => locked && event.target === event.currentTarget && event.preventDefault()}
      onClose={onClosed}
      className={clsx(
        "mx-auto mt-auto max-h-[90dvh] w-full max-w-none rounded-t-xl border bg-surface text-left text-base font-normal whitespace-normal text-ink shadow-float backdrop:bg-[#000]/45 sm:my-auto sm:rounded-xl",
        wide ? "sm:max-w-2xl" : "sm:max-w-md",
      )}
    >
      {open && (
        <fieldset role="none" disabled={locked} className="relative min-w-0 space-y-4 p-5">
          <div className="pr-8">
            <h2 id={id} className="text-lg font-semibold tracking-tight">
              {title}
            </h2>
            {description && <p className="mt-0.5 text-sm text-muted">{description}</p>}
          </div>
          <Button
            variant="ghost"
            size="sm"
            aria-label="Close"
            onClick={onClose}
            className="absolute top-4 right-3"
          >
            <X aria-hidden />
          </Button>
          <LockDialog value={setLocked}>{children}</LockDialog>
        </fieldset>
      )}
    </dialog>
  );
}

type DialogButtonProps = DialogContent &
  ButtonLook & {
    label: ReactNode;
    hidden?: boolean | undefined;
    children: ReactNode | ((close: () => void) => ReactNode);
  };

function rescueFocus() {
  const { activeElement, body } = document;
  if (activeElement === body || !activeElement?.checkVisibility())
    document.querySelector("main")?.focus({ preventScroll: true });
}

/** A button and the dialog that it opens. That keeps what it was opened with, however the page changes behind it. */
export function DialogButton({ label, variant, size, className, hidden, ...current }: DialogButtonProps) {
  const [opened, setOpened] = useState<typeof current>();
  const close = () => setOpened(undefined);
  const { children, ...content } = opened ?? current;
  // What was signed often takes its own button away, and the focus would go with it.
  const wasUsed = useRef(false);
  useEffect(() => {
    if (opened) wasUsed.current = true;
  }, [opened]);
  useEffect(() => () => void (wasUsed.current && requestAnimationFrame(rescueFocus)), [hidden]);
  return (
    <>
      <Button
        variant={variant}
        size={size}
        className={className}
        hidden={hidden}
        onClick={() => setOpened(current)}
      >
        {label}
      </Button>
      <Dialog open={opened !== undefined} onClose={close} {...content}>
        {typeof children === "function" ? children(close) : children}
      </Dialog>
    </>
  );
}

export function DialogActions({ children }: { children: ReactNode }) {
  return <div className="flex flex-col-reverse gap-2 pt-1 sm:flex-row sm:justify-end">{children}</div>;
}
