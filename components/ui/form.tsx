"use client";

import { unstable_rethrow } from "next/navigation";
import {
  createContext,
  use,
  useEffect,
  useRef,
  useState,
  useTransition,
  type ChangeEvent,
  type ComponentProps,
  type FormEvent,
} from "react";
import { isRefusal, refuse, type Refusal } from "@/lib/kernel/refusal";
import { Button, type ButtonProps } from "./button";
import { Notice } from "./notice";

const FormState = createContext<{ busy: boolean; refusal?: Refusal; hasField?: boolean }>({ busy: false });

/** Lets a form keep the dialog that it is in open until its answer has come. */
export const LockDialog = createContext<((locked: boolean) => void) | undefined>(undefined);

const UNANSWERED = refuse(
  "unavailable",
  "no_answer",
  "No answer came back. Check whether this took effect before trying again.",
);

/** `parseWith` starts its message with the field's path, which is noise beside the field itself. */
export const withoutPath = ({ field, message }: Refusal) =>
  message.startsWith(`${field}: `) ? message.slice(`${field}: `.length) : message;

/** The message of the enclosing form's refusal, if it blames this field. */
export function useFieldError(name: string | undefined): string | undefined {
  const { refusal } = use(FormState);
  return name !== undefined && refusal?.field === name ? withoutPath(refusal) : undefined;
}

/** For a refusal that has no field to stand beside: `terms.limits.0.maxCount` is told as "Max count". */
function withLabel(refusal: Refusal): string {
  const sentence = withoutPath(refusal);
  const name = refusal.field?.split(".").findLast((part) => isNaN(Number(part)));
  if (!name || sentence === refusal.message) return sentence;
  return `${name[0]!.toUpperCase()}${name.slice(1).replace(/[A-Z]/g, " $&").toLowerCase()}: ${sentence}`;
}

const TYPED_INTO = "textarea, input:not([type=checkbox], [type=radio], [type=file], [type=search])";

const fieldSelector = ({ field = "" }: Refusal) => `[data-field="${CSS.escape(field)}"]`;

type FormProps = Omit<ComponentProps<"form">, "action" | "onSubmit"> & {
  /** A server action or a client function. If it returns a refusal, the form shows it. */
  submit: (data: FormData) => unknown;
  /** The form holds a `FormRefusal` of its own, because its end may be out of sight. */
  placesRefusal?: boolean;
  /** What is typed outlives a reload, so leaving needs no warning. */
  isKept?: boolean;
};

/**
 * Shows a refusal beside the field whose `name` is the refusal's `field`, or else at the end. It does not
 * use the `action` attribute, because React clears what was typed once that action returns.
 */
export function Form({
  submit,
  placesRefusal,
  isKept,
  children,
  onChange,
  className = "space-y-4",
  ...rest
}: FormProps) {
  const form = useRef<HTMLFormElement>(null);
  const lockDialog = use(LockDialog);
  const [busy, startTransition] = useTransition();
  const [failure, setFailure] = useState<{ refusal: Refusal; hasField: boolean }>();

  const [isUnsent, setUnsent] = useState(false);

  useEffect(() => {
    if (!isUnsent || isKept) return;
    const warn = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [isUnsent, isKept]);

  useEffect(() => {
    const field = failure && form.current?.querySelector(fieldSelector(failure.refusal));
    field?.closest("details")?.setAttribute("open", "");
    field?.querySelector<HTMLElement>("input, select, textarea, button")?.focus();
    // A control that is disabled while the answer is awaited loses the focus.
    if (failure && !field) form.current?.querySelector<HTMLElement>("[data-refusal]")?.focus();
  }, [failure]);

  function onSubmit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    // A form in a dialog may sit inside another form's React tree.
    event.stopPropagation();
    if (busy) return;
    const element = event.currentTarget;
    const data = new FormData(element, (event.nativeEvent as SubmitEvent).submitter);
    setFailure(undefined);
    setUnsent(false);
    lockDialog?.(true);
    startTransition(async () => {
      let result: unknown;
      try {
        result = await submit(data);
      } catch (error) {
        unstable_rethrow(error);
        console.error(error);
        result = UNANSWERED;
      } finally {
        lockDialog?.(false);
      }
      if (!isRefusal(result)) return;
      setUnsent(isUnsent);
      setFailure({ refusal: result, hasField: element.querySelector(fieldSelector(result)) !== null });
    });
  }

  // A message beside a field is about what was in it, and goes once that is edited.
  function onEdit(event: ChangeEvent<HTMLFormElement>) {
    if (failure && event.target.closest(fieldSelector(failure.refusal))) setFailure(undefined);
    if (event.target.matches(TYPED_INTO)) setUnsent(true);
    onChange?.(event);
  }

  return (
    <FormState value={{ busy, ...failure }}>
      {/* POST, so that a submit before hydration never puts what was typed in the URL. */}
      <form ref={form} method="post" onSubmit={onSubmit} onChange={onEdit} className={className} {...rest}>
        {children}
        {!placesRefusal && <FormRefusal />}
      </form>
    </FormState>
  );
}

/** A refusal that no field of the form can show. */
export function FormRefusal() {
  const { refusal, hasField } = use(FormState);
  return (
    refusal &&
    !hasField && (
      <div data-refusal tabIndex={-1}>
        <Notice tone="bad">{withLabel(refusal)}</Notice>
      </div>
    )
  );
}

/** The second click of a double click is dropped, since it may land on a button that has only just come there. */
export function SubmitButton({ onClick, ...props }: ButtonProps) {
  return (
    <Button
      type="submit"
      variant="primary"
      busy={use(FormState).busy}
      onClick={(event) => (event.detail > 1 ? event.preventDefault() : onClick?.(event))}
      {...props}
    />
  );
}
