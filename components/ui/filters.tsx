"use client";

import { clsx } from "clsx";
import { Search, X } from "lucide-react";
import { useRouter, useSearchParams } from "next/navigation";
import { useEffect, useRef, useTransition, type ComponentProps, type FormEvent, type ReactNode } from "react";
import { Button, ButtonLink } from "./button";
import { Input, Select, type SelectProps } from "./control";
import { Loading } from "./loading";
import { queryHref, type Query } from "./query";

const controlsOf = (form: HTMLFormElement) =>
  form.querySelectorAll<HTMLInputElement | HTMLSelectElement>("input[name], select[name]");

/** Keeps its controls in the URL. A choice applies at once, and typing after a pause. Paging starts over. */
export function Filters({ children }: { children: ReactNode }) {
  const router = useRouter();
  const params = useSearchParams();
  const [isLoading, load] = useTransition();
  const form = useRef<HTMLFormElement>(null);
  const typing = useRef<ReturnType<typeof setTimeout>>(undefined);

  // Follows a link or the back button, but never overwrites what is being typed.
  useEffect(() => {
    for (const control of controlsOf(form.current!)) {
      if (control !== document.activeElement && control.type !== "hidden")
        control.value = params.get(control.name) ?? "";
    }
  }, [params]);
  useEffect(() => () => clearTimeout(typing.current), []);

  function apply() {
    clearTimeout(typing.current);
    const query: Query = { ...Object.fromEntries(params), cursor: undefined };
    for (const { name, value } of controlsOf(form.current!)) query[name] = value.trim();
    if (!query.from && !query.to) query.zone = undefined;
    load(() => router.replace(queryHref(query), { scroll: false }));
  }

  function onChange({ target }: FormEvent) {
    clearTimeout(typing.current);
    typing.current = setTimeout(apply, target instanceof HTMLSelectElement ? 0 : 300);
  }

  function onSubmit(event: FormEvent) {
    event.preventDefault();
    apply();
  }

  return (
    <form
      ref={form}
      role="search"
      onChange={onChange}
      onSubmit={onSubmit}
      className="flex flex-wrap items-center gap-2 print:hidden"
    >
      {children}
      {isLoading && <Loading />}
      <div className="sr-only focus-within:not-sr-only">
        <Button type="submit">Apply filters</Button>
      </div>
    </form>
  );
}

export function SearchFilter({ name = "q", label }: { name?: string; label: string }) {
  const initial = useSearchParams().get(name) ?? "";
  return (
    <span className="relative w-full sm:w-64">
      <Search aria-hidden className="absolute top-1/2 left-2.5 size-3.5 -translate-y-1/2 text-muted" />
      <Input
        type="search"
        name={name}
        aria-label={label}
        placeholder={label}
        defaultValue={initial}
        className="pl-8"
      />
    </span>
  );
}

/** `all` is the wording of the choice that does not filter. */
export function SelectFilter(props: {
  name: string;
  label: string;
  all?: string;
  options: SelectProps["options"];
  /** For one of many, whose longest option would otherwise set its width. */
  narrow?: boolean;
}) {
  const { name, label, all = `Any ${label.toLowerCase()}`, options, narrow } = props;
  return (
    <Select
      className={clsx("max-sm:min-w-36 max-sm:flex-1", narrow && "sm:max-w-34")}
      name={name}
      aria-label={label}
      options={options}
      defaultValue={useSearchParams().get(name) ?? ""}
    >
      <option value="">{all}</option>
    </Select>
  );
}

/** A filter that only a link from another page sets. Without this, the list would be narrowed unseen. */
export function LinkedFilter({ name, children }: { name: string; children: ReactNode }) {
  const params = useSearchParams();
  const without = { ...Object.fromEntries(params), [name]: undefined, cursor: undefined };
  return (
    <ButtonLink href={queryHref(without)} className="max-w-full">
      <span className="sr-only">Remove the filter</span>
      <span className="truncate">{children}</span>
      <X aria-hidden className="shrink-0" />
    </ButtonLink>
  );
}

/** For dates and amounts. */
export function InputFilter({ label, ...rest }: ComponentProps<"input"> & { name: string; label: string }) {
  return (
    <label className="flex items-center gap-1.5 text-sm whitespace-nowrap text-muted max-sm:min-w-40 max-sm:flex-1">
      {label}
      <Input defaultValue={useSearchParams().get(rest.name) ?? ""} className="sm:max-w-36" {...rest} />
    </label>
  );
}
