"use client";

import { useQuery } from "@tanstack/react-query";
import { LoaderCircle, Search } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect, useId, useState, useTransition, type KeyboardEvent } from "react";
import { Input } from "@/components/ui/control";
import { Dialog } from "@/components/ui/dialog";
import { Loading } from "@/components/ui/loading";
import { queryHref } from "@/components/ui/query";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { SearchResults } from "@/lib/features/reports";
import type { NavPage } from "./nav";
import { optionsFor } from "./search-options";

const PAUSE_MS = 150;
const OPEN_SEARCH = "procura:search";

async function search(text: string, signal: AbortSignal): Promise<SearchResults> {
  await new Promise((resume) => setTimeout(resume, PAUSE_MS));
  const response = await fetch(`/search${queryHref({ q: text })}`, { signal, redirect: "error" });
  if (!response.ok) throw new Error("The search was not answered");
  return response.json();
}

function Finder({ pages, go }: { pages: NavPage[]; go(href: string): void }) {
  const id = useId();
  const [typed, setTyped] = useState("");
  const [position, setPosition] = useState(0);
  const text = typed.trim();
  // Answers to earlier text are not kept on screen, where Enter could open one of them.
  const { data, isLoading, isError } = useQuery({
    queryKey: ["search", text],
    queryFn: ({ signal }) => search(text, signal),
    enabled: text !== "",
    networkMode: "always",
    retry: false,
    gcTime: 0,
  });
  const options = optionsFor(text, pages, data);

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && options.length > 0) {
      event.preventDefault();
      const next = (position + step + options.length) % options.length;
      setPosition(next);
      document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: "nearest" });
    }
    if (event.key !== "Enter" || !text || event.nativeEvent.isComposing) return;
    // The key would otherwise press the button that gets the focus back.
    event.preventDefault();
    go(options[position]?.href ?? `/intents${queryHref({ q: text })}`);
  }

  return (
    <div className="space-y-2 sm:h-[28rem]">
      <Input
        // A dialog focuses what has this attribute, which React's own `autoFocus` does not set.
        ref={(input) => input?.setAttribute("autofocus", "")}
        role="combobox"
        aria-label="Search"
        aria-expanded={options.length > 0}
        aria-controls={id}
        aria-activedescendant={options[position] && `${id}-${position}`}
        autoComplete="off"
        maxLength={140}
        value={typed}
        onChange={({ target }) => (setTyped(target.value), setPosition(0))}
        onKeyDown={onKeyDown}
      />
      <ul
        id={id}
        role="listbox"
        aria-label="Results"
        hidden={options.length === 0}
        className="max-h-96 overflow-y-auto text-sm"
      >
        {options.map(({ href, kind, title, detail, aside }, at) => (
          <li
            key={`${href} ${at}`}
            id={`${id}-${at}`}
            role="option"
            aria-selected={at === position}
            onClick={() => go(href)}
            className="flex min-h-9 cursor-pointer items-center gap-3 rounded-md px-2 py-1 hover:bg-sunken aria-selected:bg-sunken"
          >
            <span className="w-14 shrink-0 text-xs text-muted">{kind}</span>
            <span className="min-w-0 flex-1">
              <UntrustedText text={title} className="font-medium" />{" "}
              {detail && <UntrustedText text={detail} className="text-muted" />}
            </span>
            <span className="flex flex-wrap items-center justify-end gap-x-2">{aside}</span>
          </li>
        ))}
      </ul>
      <p role="status" className="flex items-center gap-2 px-2 text-sm text-muted">
        {isLoading && (
          <>
            <LoaderCircle aria-hidden className="size-4 animate-spin" /> Searching…
          </>
        )}
        {isError && "The search got no answer. Check your connection, or reload if you have been signed out."}
        {data && options.length === 0 && "Nothing matches."}
      </p>
    </div>
  );
}

/** Opens with Ctrl+K from any page, unless another dialog is open. */
export function SearchBox({ pages }: { pages: NavPage[] }) {
  const router = useRouter();
  const [open, setOpen] = useState(false);
  const [isLoading, load] = useTransition();

  useEffect(() => {
    function onKeyDown(event: globalThis.KeyboardEvent) {
      if (event.key?.toLowerCase() !== "k" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (!document.querySelector("dialog[open]")) setOpen(true);
    }
    const show = () => setOpen(true);
    window.addEventListener("keydown", onKeyDown);
    window.addEventListener(OPEN_SEARCH, show);
    return () => {
      window.removeEventListener("keydown", onKeyDown);
      window.removeEventListener(OPEN_SEARCH, show);
    };
  }, []);

  function go(href: string) {
    setOpen(false);
    load(() => router.push(href));
  }

  return (
    <>
      {isLoading && <Loading />}
      <Dialog
        wide
        open={open}
        onClose={() => setOpen(false)}
        title="Search"
        description="A payee, an account number, any part of a reference, an agent, a short id or a page."
      >
        <Finder pages={pages} go={go} />
      </Dialog>
    </>
  );
}

/** Apart from the box, which could not open from inside a phone's closed drawer. */
export function SearchButton() {
  return (
    <button
      type="button"
      aria-keyshortcuts="Control+K Meta+K"
      onClick={() => window.dispatchEvent(new Event(OPEN_SEARCH))}
      className="mx-2.5 mb-2 flex h-10 shrink-0 items-center gap-2 rounded-md border bg-surface px-2 text-sm text-muted hover:text-ink lg:h-8"
    >
      <Search aria-hidden className="size-4" strokeWidth={1.75} /> Search
      <kbd aria-hidden className="ml-auto font-sans text-xs max-lg:hidden">
        Ctrl K
      </kbd>
    </button>
  );
}
