import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { currentHost } from "@/lib/doors/server/host";

export function TourInvitation() {
  if (!currentHost().demo?.tour) return null;
  return (
    <Notice tone="accent" action={<ButtonLink href="/tour">Take the tour</ButtonLink>}>
      This bank is invented. See in five minutes what happens when its agent is fooled.
    </Notice>
  );
}
