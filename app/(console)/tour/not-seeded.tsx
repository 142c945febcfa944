import { Notice } from "@/components/ui/notice";

export function NotSeeded() {
  return (
    <Notice tone="warn" title="This demo was seeded without the tour">
      Stop it, delete its data folder, and start it again.
    </Notice>
  );
}
