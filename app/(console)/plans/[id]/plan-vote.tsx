import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { Digest } from "@/components/intent/shown";
import { useSignVote } from "@/components/intent/use-vote";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { TextareaField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import { Time } from "@/components/ui/time";
import { canonical } from "@/lib/kernel/crypto/canonical";
import { isRefusal } from "@/lib/kernel/refusal";
import { castPlanVote } from "../actions";
import { Exposure } from "../exposure";
import type { Shown } from "./shown";

interface Props {
  shown: Shown;
  vote: NonNullable<Shown["vote"]>;
  showInput: (name: string) => ReactNode;
}

/** The ballot, with every part that the card draws taken from the card's own values. */
function ballotFrom({ proof, payees, inputs }: Shown, { ballot }: Props["vote"], digest: Digest) {
  const plainInputs = Object.entries(inputs).filter(([name]) => proof.inputs[name] !== "Text");
  return {
    ...ballot,
    proof: digest(canonical(proof)),
    inputs: { ...ballot.inputs, ...Object.fromEntries(plainInputs) },
    payees: Object.fromEntries(Object.entries(payees).map(([id, content]) => [id, digest(content ?? "")])),
  };
}

export function PlanVote({ shown, vote, showInput }: Props) {
  const router = useRouter();
  const signVote = useSignVote("plan");
  if (vote.bar) return <p className="text-sm text-muted">{vote.bar}.</p>;

  async function cast(decision: "approve" | "reject", close: () => void, text?: string) {
    const signed = await signVote(decision, (digest) => ballotFrom(shown, vote, digest), vote.replaces, text);
    const result = isRefusal(signed) ? signed : await castPlanVote({ ...signed, plan: vote.ballot.plan });
    if (isRefusal(result)) return result;
    close();
    router.refresh();
  }

  const { inputs, exposure } = shown.proof;
  return (
    <div className="flex flex-wrap items-center gap-2">
      <span className="mr-2 text-sm text-muted">
        Expires <Time at={vote.ballot.deadline} format="relative" />
      </span>
      <DialogButton label="Reject" title="Reject this plan" description="None of it will run.">
        {(close) => (
          <Form submit={(data) => cast("reject", close, String(data.get("note.text")))}>
            <TextareaField name="note.text" label="Reason" required maxLength={2000} />
            <DialogActions>
              <SubmitButton variant="danger">Sign and reject</SubmitButton>
            </DialogActions>
          </Form>
        )}
      </DialogButton>
      <DialogButton
        variant="primary"
        label="Approve"
        title="Approve this plan"
        description="It starts at once. Covered calls may pass the agent's unattended limits; hard limits and rules still apply."
      >
        {(close) => (
          <Form submit={() => cast("approve", close)}>
            <DescriptionList>
              <Detail term="At most">
                <Exposure exposure={exposure} />
              </Detail>
              {Object.keys(inputs)
                .filter((name) => inputs[name] === "Payee")
                .map((name) => (
                  <Detail key={name} term="Payee">
                    {showInput(name)}
                  </Detail>
                ))}
            </DescriptionList>
            <DialogActions>
              <SubmitButton>Sign and approve</SubmitButton>
            </DialogActions>
          </Form>
        )}
      </DialogButton>
    </div>
  );
}
