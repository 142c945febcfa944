"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { PageLink } from "@/components/ui/page-link";
import type { NavPage } from "./nav";

const isUnder = (pathname: string, href: string) => pathname === href || pathname.startsWith(`${href}/`);

function NavLink({ href, children }: { href: string; children: ReactNode }) {
  return (
    <PageLink
      href={href}
      aria-current={isUnder(usePathname(), href) ? "page" : undefined}
      onClick={(event) => event.currentTarget.closest<HTMLElement>(":popover-open")?.hidePopover()}
      className="flex h-10 items-center gap-2.5 rounded-md px-2 text-sm font-medium text-muted hover:bg-sunken hover:text-ink aria-[current]:bg-line/70 aria-[current]:text-ink lg:h-7"
    >
      {children}
    </PageLink>
  );
}

/** A link, and under it the pages of the same work. A phone's drawer closes on a tap, so it lists them all. */
export function NavGroup({ href, pages, children }: { href: string; pages: NavPage[]; children: ReactNode }) {
  const pathname = usePathname();
  const isOpen = [{ href }, ...pages].some((page) => isUnder(pathname, page.href));
  return (
    <li>
      <NavLink href={href}>{children}</NavLink>
      {pages.length > 0 && (
        <ul className={`my-0.5 ml-4 border-l pl-2.5 ${isOpen ? "" : "lg:hidden"}`}>
          {pages.map((page) => (
            <li key={page.href}>
              <NavLink href={page.href}>{page.label}</NavLink>
            </li>
          ))}
        </ul>
      )}
    </li>
  );
}
