import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { Logo } from "@/components/ui/logo";
import { ContinueAs } from "./continue-as";
import type { Entrance } from "./sign-in-with-key";

const POINTS = [
  ["An agent only proposes.", "Fixed rules decide whether a payment goes, waits for a person or is refused."],
  [
    "People approve what is risky.",
    "They see the facts beside the agent’s story, and sign the exact payment.",
  ],
  ["An auditor can check afterwards.", "Their own browser decides every payment again from the log."],
];

/** The demo's front page: what Procura is, beside the ways in. */
export function Welcome({
  bank,
  entrance,
  children,
}: {
  bank: string;
  entrance: Entrance;
  children: ReactNode;
}) {
  return (
    <main className="mx-auto grid min-h-dvh max-w-5xl content-center items-center gap-x-16 gap-y-10 px-4 py-10 md:grid-cols-2">
      <div className="space-y-5">
        <Logo className="size-9" />
        <h1 className="text-2xl font-semibold tracking-tight text-balance">
          Procura stands between AI agents and a bank’s money
        </h1>
        <p className="text-muted">An agent that reads invoices and email can be fooled by them.</p>
        <ul className="space-y-3">
          {POINTS.map(([point, detail]) => (
            <li key={point}>
              <strong className="block font-medium">{point}</strong>
              <span className="text-muted">{detail}</span>
            </li>
          ))}
        </ul>
        <ContinueAs person="cleo" entrance={{ ...entrance, next: "/tour" }}>
          Take the five-minute tour <ArrowRight aria-hidden />
        </ContinueAs>
      </div>
      <div className="space-y-4">
        <div>
          <h2 className="font-semibold">Or sign in to {bank}</h2>
          <p className="mt-1 text-sm text-muted">
            Its people are invented, its agents are scripts and its money is play money. Choose a person, and
            this browser gets a signing key in their name.
          </p>
        </div>
        {children}
      </div>
    </main>
  );
}
