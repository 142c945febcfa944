import { Badge } from "@/components/ui/badge";
import { TextareaField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import { useKeptState } from "@/components/ui/kept-state";
import type { Dossier } from "@/lib/features/queue";
import { addComment, addFlagReview } from "./actions";
import { useRefreshDossier } from "./queries";
import { Section } from "./section";
import { submitOnCommandEnter } from "./shortcuts";

export function CommentForm({ intent }: { intent: string }) {
  const refresh = useRefreshDossier(intent);
  const [comment, setComment] = useKeptState(`comment ${intent}`, "");
  async function submit() {
    const refused = await addComment({ intent, comment });
    if (refused) return refused;
    setComment("");
    return refresh();
  }
  return (
    <Form isKept submit={submit} className="space-y-2">
      <TextareaField
        name="comment"
        label="Comment"
        hint="Logged for approvers, admins and auditors. The agent does not see it."
        rows={1}
        maxLength={2000}
        value={comment}
        onChange={({ target }) => setComment(target.value)}
        onKeyDown={submitOnCommandEnter}
      />
      {comment && <SubmitButton variant="secondary">Add comment</SubmitButton>}
    </Form>
  );
}

export function FlagReview({ id: intent, flag }: Pick<Dossier, "id" | "flag">) {
  const refresh = useRefreshDossier(intent);
  if (!flag) return null;
  async function submit(data: FormData) {
    const note = String(data.get("note")).trim() || undefined;
    return (await addFlagReview({ intent, verdict: data.get("verdict"), note })) ?? refresh();
  }
  const { verdict, rules, obstacle } = flag;
  return (
    <Section title="Review after the fact">
      <p>
        Marked for review by {rules.join(" and ")}.{" "}
        {verdict === "in_order" && <Badge tone="good">In order</Badge>}
        {verdict === "concern" && <Badge tone="bad">Concern raised</Badge>}
      </p>
      {verdict === "open" && obstacle && <p className="text-muted">{obstacle}.</p>}
      {verdict === "open" && !obstacle && (
        <Form submit={submit} className="space-y-2">
          <TextareaField
            name="note"
            label="Note"
            hint="A concern needs one, and alerts the admins."
            rows={2}
            maxLength={2000}
          />
          <div className="flex gap-2">
            <SubmitButton name="verdict" value="in_order">
              In order
            </SubmitButton>
            <SubmitButton name="verdict" value="concern" variant="secondary">
              Raise a concern
            </SubmitButton>
          </div>
        </Form>
      )}
    </Section>
  );
}
