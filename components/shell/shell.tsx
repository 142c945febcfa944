import { Menu } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Logo } from "@/components/ui/logo";
import { navFor, PAYEE_KEEPER } from "./nav";
import { NavGroup } from "./nav-link";
import { SearchBox, SearchButton } from "./search-box";

interface ShellProps {
  person: { name: string; roles: readonly string[] };
  realm: { name: string };
  /** How much waits behind a link, by its href. */
  counts?: Record<string, number>;
  /** Controls beside the person's name, such as signing out. */
  account?: ReactNode;
  /** Shown above every page, for a state of the whole realm such as a freeze. */
  banner?: ReactNode;
  children: ReactNode;
}

export function Shell({ person, realm, counts = {}, account, banner, children }: ShellProps) {
  const nav = navFor(person.roles);
  const pages = nav.flatMap(({ items }) =>
    items.flatMap(({ href, label, roles, pages }) => [{ href, label, roles }, ...pages]),
  );
  const maySearch = person.roles.some((role) => role !== PAYEE_KEEPER);
  const brand = (
    <div className="flex min-w-0 items-center gap-2.5">
      <Logo className="size-7 shrink-0" />
      <div className="min-w-0">
        <p className="truncate text-sm leading-4 font-semibold">{realm.name}</p>
        <p className="text-xs text-muted">Procura</p>
      </div>
    </div>
  );
  return (
    <div className="min-h-dvh lg:pl-56 print:pl-0">
      <a
        href="#content"
        className="fixed top-2 left-2 z-50 -translate-y-16 rounded-md bg-accent px-3 py-1.5 font-medium text-on-accent focus:translate-y-0 print:hidden"
      >
        Skip to content
      </a>
      <header className="sticky top-0 z-20 flex h-13 items-center justify-between gap-3 border-b bg-canvas px-4 lg:hidden print:hidden">
        {brand}
        <Button variant="ghost" popoverTarget="sidebar">
          <Menu aria-hidden /> Menu
        </Button>
      </header>
      {/* One element is both the desktop sidebar and, as a native popover, the phone's drawer. */}
      <aside
        id="sidebar"
        popover="auto"
        aria-label="Sidebar"
        className="fixed inset-y-0 right-auto left-0 h-dvh w-64 flex-col border-r bg-canvas text-ink backdrop:bg-[#000]/45 open:flex lg:flex lg:w-56 print:hidden"
      >
        <div className="px-4 py-3.5">{brand}</div>
        {maySearch && <SearchButton />}
        <nav aria-label="Console" className="flex-1 space-y-2.5 overflow-y-auto px-2.5 py-1">
          {nav.map(({ heading, items }) => (
            <div key={heading ?? ""}>
              {heading && <p className="px-2 pb-1 text-xs text-muted">{heading}</p>}
              <ul>
                {items.map(({ href, label, icon: Icon, pages }) => (
                  <NavGroup key={href} href={href} pages={pages}>
                    <Icon aria-hidden className="size-4" strokeWidth={1.75} />
                    {label}
                    {Boolean(counts[href]) && (
                      <span className="ml-auto rounded-full bg-accent-soft px-1.5 text-xs leading-5 text-accent tabular-nums">
                        {counts[href]}
                        <span className="sr-only"> waiting</span>
                      </span>
                    )}
                  </NavGroup>
                ))}
              </ul>
            </div>
          ))}
        </nav>
        <div className="flex items-center gap-1 border-t py-2.5 pr-2.5 pl-4">
          <div className="min-w-0 flex-1">
            <p className="truncate text-sm font-medium">{person.name}</p>
            <p className="truncate text-xs text-muted first-letter:uppercase">{person.roles.join(", ")}</p>
          </div>
          {account}
        </div>
      </aside>
      <main
        id="content"
        tabIndex={-1}
        className="mx-auto max-w-7xl space-y-5 px-4 py-5 outline-none lg:px-8 lg:py-7 print:p-0 print:[zoom:0.8]"
      >
        {banner}
        {children}
      </main>
      {maySearch && <SearchBox pages={pages} />}
    </div>
  );
}
