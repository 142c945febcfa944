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

const fieldSelector = ({ field = "" }: Refusal) => `[data-field="${CSS.escape(field)}"]`;

type FormProps = Omit<ComponentProps<"form">, "action" | "onSubmit"> & {
  /** A server action or a client function. If it returns a refusal, the form shows it. */
  submit: (data: FormData) => unknown;
  /** The form holds a `FormRefusal` of its own, because its end may be out of sight. */
  placesRefusal?: boolean;
};

/**
 * Shows a refusal beside the field whose `name` is the refusal's `field`, or else at the end. It does not
 * use the `action` attribute, because React clears what was typed once that action returns.
 */
export function Form({
  submit,
  placesRefusal,
  children,
  onChange,
  className = "space-y-4",
  ...rest
}: FormProps) {
  const form = useRef<HTMLFormElement>(null);
  const lockDialog = use(LockDialog);
  const [busy, startTransition] = useTransition();
  const [failure, setFailure] = useState<{ refusal: Refusal; hasField: boolean }>();

  useEffect(() => {
    const field = failure && form.current?.querySelector(fieldSelector(failure.refusal));
    field?.closest("details")?.setAttribute("open", "");
    field?.querySelector<HTMLElement>("input, select, textarea, button")?.focus();
  }, [failure]);

  function onSubmit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    // A form in a dialog may sit inside another form's React tree.
    event.stopPropagation();
    if (busy) return;
    const element = event.currentTarget;
    const data = new FormData(element, (event.nativeEvent as SubmitEvent).submitter);
    setFailure(undefined);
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
      setFailure({ refusal: result, hasField: element.querySelector(fieldSelector(result)) !== null });
    });
  }

  // A message beside a field is about what was in it, and goes once that is edited.
  function onEdit(event: ChangeEvent<HTMLFormElement>) {
    if (failure && event.target.closest(fieldSelector(failure.refusal))) setFailure(undefined);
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
  return refusal && !hasField && <Notice tone="bad">{refusal.message}</Notice>;
}

export function SubmitButton(props: ButtonProps) {
  return <Button type="submit" variant="primary" busy={use(FormState).busy} {...props} />;
}
