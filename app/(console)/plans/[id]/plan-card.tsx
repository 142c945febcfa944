"use client";

import { Card } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { Id } from "@/components/ui/id";
import { Money } from "@/components/ui/money";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { profileIn } from "@/lib/formats/entries/profile-schemas";
import { displayAccount } from "@/lib/kernel/catalogue/bank-account";
import type { Proof } from "@/lib/kernel/plans/language/admit";
import { Bounds, Crossings } from "../crossings";
import { Exposure } from "../exposure";
import { PlanVote } from "./plan-vote";
import type { Shown } from "./shown";

function InputValue({ name, shown }: { name: string; shown: Shown }) {
  const [type, value] = [shown.proof.inputs[name], shown.inputs[name]];
  if (value === undefined) return <span className="text-muted">Erased</span>;
  if (type === "Money") return <Money amount={String(value)} />;
  const content =
    type === "Payee" ? shown.payees[String(value)] : type === "Account" && shown.accounts[String(value)];
  if (!content) return <UntrustedText text={String(value)} />;
  const profile = profileIn<"payee">(content);
  return (
    <>
      <UntrustedText text={profile.name} />{" "}
      <code className="block text-muted">{displayAccount(profile.account)}</code>
      {profile.email && <span className="block text-muted">{profile.email}</span>}
    </>
  );
}

/** Drawn from what admission proved of the lowered form. A vote signs the digests of these same values. */
export function PlanCard(shown: Shown) {
  const { proof, vote, today } = shown;
  const showInput = (name: string) => <InputValue name={name} shown={shown} />;
  // What acts comes before what only reads, and what outside text can sway comes first of all.
  const weight = ({ class: kind, origins }: Proof["crossings"][number]) =>
    kind === "read" ? 2 : origins.includes("external") ? 0 : 1;
  const crossings = vote
    ? proof.crossings.toSorted((first, second) => weight(first) - weight(second))
    : proof.crossings;

  return (
    <>
      <Card flush title="Exposure" description="Proved before anything runs, and enforced at every step.">
        <div className="flex flex-wrap items-center justify-between gap-4 p-4">
          <p className="text-2xl font-semibold tracking-tight">
            <Exposure exposure={proof.exposure} />
          </p>
          {vote && <PlanVote shown={shown} vote={vote} showInput={showInput} />}
        </div>
        {Object.keys(proof.bounds).length > 0 && <Bounds proof={proof} />}
      </Card>
      <Card flush title="Every call that it can make">
        <Crossings crossings={crossings} showInput={showInput} covered={vote?.covered} />
      </Card>
      {(today || Object.keys({ ...proof.inputs, ...proof.libraries }).length > 0) && (
        <Card
          title="Inputs and libraries"
          description="Inputs are the agent's word. Libraries are pinned by digest."
        >
          <DescriptionList>
            {today && <Detail term="today()">{today}, the day on which it was submitted</Detail>}
            {Object.keys(proof.inputs).map((name) => (
              <Detail key={name} term={`input.${name}`}>
                {showInput(name)}
              </Detail>
            ))}
            {Object.entries(proof.libraries).map(([name, digest]) => (
              <Detail key={digest + name} term={`Library ${name}`}>
                <Id value={digest} label="digest" />
              </Detail>
            ))}
          </DescriptionList>
        </Card>
      )}
    </>
  );
}
