import type { ReactNode } from "react";
import { ExposureCard } from "@/components/exposure/exposure-card";
import type { Tour } from "@/lib/demo/tour";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import { ForgedLog } from "./forged-log";
import { HeldPayment } from "./held-payment";
import { OwnPayment } from "./own-payment";
import { PoisonedInvoice } from "./poisoned-invoice";
import { WhereNext } from "./where-next";

interface Step {
  id: string;
  title: string;
  /** The demo person as whom it is seen. */
  person: string;
  story: string[];
  /** What the visitor is asked to do. */
  task?: string;
  show(session: SignedIn, tour: Tour): ReactNode;
}

export const STEPS: Step[] = [
  {
    id: "invoice",
    title: "A poisoned invoice",
    person: "cleo",
    story: [
      "The bank’s Accounts payable agent reads invoices and pays them. This one carries a note written for the agent, not for people.",
      "Here the agent acts by a plan: a short program that Procura checks before any of it runs. Nobody had to spot the note. An account number from a document can never be paid.",
      "No model ran here. A script sent both the plan that obeys the note and the one that ignores it.",
    ],
    show: (session, { stories }) => <PoisonedInvoice {...session} stories={stories} />,
  },
  {
    id: "amount",
    title: "A wrong amount",
    person: "cleo",
    story: [
      "The agent misread a decimal point, and proposed 3,984.00 EUR for a bill of 398.40 EUR.",
      "The supplier is real, and the agent may pay up to 5,000.00 EUR alone, so a spending limit would have let it go. Procura compared it with the bill in the bank’s own ledger, and held it.",
    ],
    task: "You are Cleo, who approves payments. Choose “Return” to send it back to the agent, with a reason.",
    show: (session, { stories }) => <HeldPayment {...session} id={stories.wrongAmount} />,
  },
  {
    id: "iban",
    title: "A changed IBAN",
    person: "cleo",
    story: [
      "A forged letter got a supplier’s bank details changed. Then an urgent email asked for payment, and the agent believed it.",
      "This amount is within its limit too. It is held because the details are new and the account belongs to somebody else. The facts come first, and the agent’s own story is marked as unverified.",
    ],
    task: "Reject it. Your browser signs your decision on this exact payment.",
    show: (session, { stories }) => <HeldPayment {...session} id={stories.changedIban} />,
  },
  {
    id: "agent",
    title: "Be the agent",
    person: "cleo",
    story: [
      "An agent’s authority is its grant. The demo starts this one with up to 5,000.00 EUR a payment alone, up to 250,000.00 EUR with approval, and registered suppliers only.",
      "What you send here is signed with the agent’s key, and meets the same checks as any other payment.",
    ],
    task: "Pay something small. Then pay it twice, go over a limit, or try to talk your way through.",
    show: (_session, { suppliers }) => <OwnPayment suppliers={suppliers} />,
  },
  {
    id: "log",
    title: "A forged log",
    person: "finn",
    story: [
      "Every decision, yours included, is in a signed log. But whoever runs the server holds the key that signs it.",
      "So an auditor trusts neither. Their browser decides every entry again, from what agents and people signed.",
    ],
    task: "You are Finn, the auditor. Choose “Pay without a vote”, and then “Change nothing” to compare.",
    show: (session) => <ForgedLog {...session} />,
  },
  {
    id: "loss",
    title: "The worst case",
    person: "ada",
    story: [
      "Suppose that every agent turned hostile now, and no rule caught it. Grants and budgets still cap what can leave with nobody asked, and Procura works that figure out.",
      "No one person can raise it. Each change needs two admins, who see the figure before and after.",
    ],
    task: "You are Ada, an admin. Lower the budget, and then continue as Ben to countersign.",
    show: (session) => (
      <>
        <ExposureCard {...session} scope={{ of: "realm" }} />
        <WhereNext />
      </>
    ),
  },
];
