import { PolicyDiff } from "@/components/policy/policy-diff";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import type { PolicyContent } from "@/lib/features/policy";
import type { Draft } from "./kept-draft";
import { mergeOnto } from "./use-draft";

interface StaleDraftProps {
  draft: Draft;
  theirs: PolicyContent;
  restart: (content: PolicyContent) => void;
}

export function StaleDraft({ draft, theirs, restart }: StaleDraftProps) {
  const merged = mergeOnto(draft, theirs);
  return (
    <Card
      title="A newer version was published while you were editing"
      description={
        merged
          ? "It changed what is shown here. Your changes fit beside it."
          : "You both changed the same part. If you keep your draft, it undoes whichever of these changes you do not make in it yourself."
      }
      actions={
        <Button variant="primary" onClick={() => restart(merged ?? draft.content)}>
          {merged ? "Bring in these changes" : "Keep my draft"}
        </Button>
      }
    >
      <PolicyDiff before={draft.base.content} after={theirs} />
    </Card>
  );
}
