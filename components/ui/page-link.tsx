"use client";

import Link, { useLinkStatus } from "next/link";
import type { ComponentProps } from "react";
import { Loading } from "./loading";

const Progress = () => useLinkStatus().pending && <Loading />;

/**
 * No prefetching: every page is rendered on request, and a list holds dozens of links.
 */
export function PageLink({ children, ...rest }: ComponentProps<typeof Link>) {
  return (
    <Link prefetch={false} {...rest}>
      {children}
      <Progress />
    </Link>
  );
}
