import {
  ArrowLeftRight,
  Bell,
  BookUser,
  Bot,
  Boxes,
  Eye,
  Gauge,
  GitFork,
  Inbox,
  Landmark,
  ListChecks,
  PenLine,
  Plug,
  ReceiptText,
  Repeat,
  Scale,
  ScrollText,
  Settings,
  Stamp,
  Users,
  Wallet,
  Workflow,
  type LucideIcon,
} from "lucide-react";

interface NavItem {
  href: string;
  label: string;
  icon: LucideIcon;
  /** Who is shown the link. The page itself decides who may read it. */
  roles: readonly string[];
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
    heading: "Authority",
    items: [
      { href: "/grants", label: "Grants", icon: GitFork, roles: overseers },
      { href: "/budgets", label: "Budgets", icon: Wallet, roles: overseers },
      { href: "/agents", label: "Agents", icon: Bot, roles: overseers },
      { href: "/policy", label: "Policy", icon: Scale, roles: overseers },
      { href: "/oversight", label: "Oversight", icon: Eye, roles: overseers },
    ],
  },
  {
    heading: "Register",
    items: [
      { href: "/accounts", label: "Accounts", icon: Landmark, roles: overseers },
      { href: "/payees", label: "Payees", icon: BookUser, roles: [...everyone, PAYEE_KEEPER] },
      { href: "/bills", label: "Bills", icon: ReceiptText, roles: everyone },
      { href: "/operations", label: "Operations", icon: Boxes, roles: overseers },
      { href: "/connectors", label: "Connectors", icon: Plug, roles: overseers },
    ],
  },
  {
    heading: "Record",
    items: [
      { href: "/intents", label: "Intents", icon: ListChecks, roles: everyone },
      { href: "/approvals", label: "Approvals", icon: Stamp, roles: overseers },
      { href: "/plans", label: "Plans", icon: Workflow, roles: everyone },
      { href: "/standing-orders", label: "Standing orders", icon: Repeat, roles: everyone },
      { href: "/reconciliation", label: "Reconciliation", icon: ArrowLeftRight, roles: everyone },
      { href: "/log", label: "Log", icon: ScrollText, roles: overseers },
    ],
  },
  {
    heading: "Realm",
    items: [
      { href: "/people", label: "People", icon: Users, roles: overseers },
      { href: "/notifications", label: "Notifications", icon: Bell, roles: overseers },
      { href: "/settings", label: "Settings", icon: Settings, roles: overseers },
    ],
  },
];

export function navFor(roles: readonly string[]): typeof NAV {
  return NAV.map((section) => ({
    ...section,
    items: section.items.filter((item) => item.roles.some((role) => roles.includes(role))),
  })).filter(({ items }) => items.length > 0);
}
