/** A bar across the top of the window, while a page is on its way. The page that it will replace fades meanwhile. */
export function Loading() {
  return (
    <span
      aria-hidden
      data-loading
      className="fixed inset-x-0 top-0 z-50 h-0.5 origin-left animate-arrive bg-accent"
    />
  );
}
