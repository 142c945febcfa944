import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface EmptyStateProps {
  title: string;
  icon?: LucideIcon;
  action?: ReactNode;
  /** What to do next. */
  children?: ReactNode;
}

export function EmptyState({ title, icon: Icon, action, children }: EmptyStateProps) {
  return (
    <div
      data-empty
      className="peer flex flex-col items-center px-6 py-10 text-center has-[~[data-emptied]]:hidden"
    >
      {Icon && (
        <Icon aria-hidden strokeWidth={1.5} className="mb-3 size-9 rounded-lg bg-sunken p-2 text-muted" />
      )}
      <p className="font-medium">{title}</p>
      {children && <p className="mt-0.5 max-w-md text-sm text-muted">{children}</p>}
      {action && <div className="mt-4">{action}</div>}
    </div>
  );
}
