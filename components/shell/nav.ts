import {
  ArrowLeftRight,
  BookUser,
  Bot,
  Gauge,
  Inbox,
  ListChecks,
  PenLine,
  Scale,
  ScrollText,
  Settings,
  Siren,
  type LucideIcon,
} from "lucide-react";

export interface NavPage {
  href: string;
  label: string;
  /** Who is shown the link. The page itself decides who may read it. */
  roles: readonly string[];
}

interface NavItem extends NavPage {
  icon: LucideIcon;
  /** Pages that belong to the same work. They are listed while any of them is open. */
  pages?: NavPage[];
}

/** Not a role: a member of the group that may change payees, who needs none. */
export const PAYEE_KEEPER = "payee keeper";

const everyone = ["admin", "approver", "auditor"];
const overseers = ["admin", "auditor"];

const NAV: { heading?: string; items: NavItem[] }[] = [
  {
    items: [
      { href: "/", label: "Home", icon: Gauge, roles: overseers },
      { href: "/queue", label: "Queue", icon: Inbox, roles: ["approver"] },
      { href: "/changes", label: "Changes", icon: PenLine, roles: [...overseers, PAYEE_KEEPER] },
    ],
  },
  {
    heading: "Follow the money",
    items: [
      {
        href: "/intents",
        label: "Intents",
        icon: ListChecks,
        roles: everyone,
        pages: [
          { href: "/plans", label: "Plans", roles: everyone },
          { href: "/standing-orders", label: "Standing orders", roles: everyone },
        ],
      },
      {
        href: "/payees",
        label: "Payees",
        icon: BookUser,
        roles: [...everyone, PAYEE_KEEPER],
        pages: [{ href: "/bills", label: "Bills", roles: everyone }],
      },
      { href: "/reconciliation", label: "Reconciliation", icon: ArrowLeftRight, roles: everyone },
    ],
  },
  {
    heading: "Keep control",
    items: [
      {
        href: "/agents",
        label: "Agents",
        icon: Bot,
        roles: overseers,
        pages: [
          { href: "/grants", label: "Grants", roles: overseers },
          { href: "/budgets", label: "Budgets", roles: overseers },
          { href: "/exposure", label: "Worst case", roles: overseers },
        ],
      },
      { href: "/incidents", label: "Incident", icon: Siren, roles: overseers },
      {
        href: "/policy",
        label: "Policy",
        icon: Scale,
        roles: overseers,
        pages: [
          { href: "/approvals", label: "How people decide", roles: overseers },
          { href: "/oversight", label: "Oversight", roles: overseers },
        ],
      },
      { href: "/log", label: "Log", icon: ScrollText, roles: overseers },
      {
        href: "/settings",
        label: "Settings",
        icon: Settings,
        roles: overseers,
        pages: [
          { href: "/people", label: "People", roles: overseers },
          { href: "/deputies", label: "Deputies", roles: overseers },
          { href: "/accounts", label: "Accounts", roles: overseers },
          { href: "/operations", label: "Operations", roles: overseers },
          { href: "/connectors", label: "Connectors", roles: overseers },
          { href: "/checks", label: "Payee checks", roles: overseers },
          { href: "/notifications", label: "Notifications", roles: overseers },
        ],
      },
    ],
  },
];

export function navFor(roles: readonly string[]) {
  const isShown = (page: NavPage) => page.roles.some((role) => roles.includes(role));
  return NAV.map(({ heading, items }) => ({
    heading,
    items: items.filter(isShown).map((item) => ({ ...item, pages: item.pages?.filter(isShown) ?? [] })),
  })).filter(({ items }) => items.length > 0);
}
