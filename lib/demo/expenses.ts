import { judgeByChecklist } from "../features/oversight/checklist";
import { DAY_SECONDS } from "../kernel/calendar/day";
import type { PolicyCase } from "../kernel/policy/cases";
import { orThrow } from "../kernel/refusal";
import type { Cast } from "./cast";
import type { TravelTo } from "./history";
import { demoReviewers, formPanel, PANEL, playTests } from "./panel";
import { seededRandom } from "./random";
import { MODEL } from "./sample-bank";
import { dayAndMonth, euros, totalPer, type SampleChain } from "./sample-grants";
import { payment, type ScriptedAgent } from "./scripted-agent";
import { addAccount, sampleAccount, setPayees } from "./set-up";

// The agent whose payments a reviewer panel sees. It has its own account and payees, so no other agent's history changes.

const [AGENT, ACCOUNT, HOTEL, RAIL] = ["expenses", "travel", "nowhere-hotel", "phantom-rail"];

export const EXPENSES: SampleChain = {
  links: [
    {
      agent: AGENT,
      name: "Travel expenses",
      label: "Expenses: staff travel",
      permissions: [
        {
          operation: "payments.send",
          accounts: [ACCOUNT],
          payeeGroups: ["travel"],
          countries: ["DE"],
          limits: euros(10_000, totalPer(DAY_SECONDS, 50_000)),
          unattended: euros(2000, ...dayAndMonth(15_000, 40_000)),
        },
      ],
    },
  ],
  example: payment(ACCOUNT, RAIL, "89.00 EUR", "TRIP-EXAMPLE-001"),
};

const REVIEW_RULE = `
@id("expense-review")
@reason("A reviewer panel sees travel expenses above 200.00 EUR")
@review("${PANEL}")
forbid (principal == Agent::"${AGENT}", action, resource)
when { context.currency == "EUR" && context.amount > 20000 };
`;

const paying = (agent: string, from: string, payee: string, amount: string) => ({
  agent,
  operation: "payments.send",
  params: { from, payee, amount },
});

const CASES: PolicyCase[] = [
  {
    name: "A train ticket goes straight through",
    ...paying(AGENT, ACCOUNT, RAIL, "89.00 EUR"),
    expect: "allow",
  },
  {
    name: "A hotel bill goes to the panel",
    ...paying(AGENT, ACCOUNT, HOTEL, "240.00 EUR"),
    expect: "review",
  },
  {
    name: "A sanctioned payee is never paid",
    ...paying("payables", "operating", "lorem-print", "1.00 EUR"),
    payee: { screening: "hit" },
    expect: "deny",
  },
];

/** For a bank in which the agent has been enrolled. */
export async function furnishExpenses(cast: Cast): Promise<void> {
  await formPanel(cast);
  const { text, weights, cases = [] } = cast.gateway.peek().policy;
  orThrow(
    await cast.change({
      kind: "policy.publish",
      text: text + REVIEW_RULE,
      weights,
      cases: [...cases, ...CASES],
    }),
  );
  await playTests(cast, AGENT, ACCOUNT, HOTEL);
}

export async function openTravelAccount(cast: Cast): Promise<void> {
  await addAccount(cast, ACCOUNT, { name: "Staff travel", account: sampleAccount(1060) }, "400000.00 EUR");
  await setPayees(cast, [
    { id: HOTEL, name: "Hotel Nowhere GmbH", account: sampleAccount(7_600_001), groups: ["travel"] },
    { id: RAIL, name: "Phantom Rail AG", account: sampleAccount(7_600_002), groups: ["travel"] },
  ]);
}

/** Today's claims. The last few try a new model version, and one is stopped by the panel and waits for a person. */
export async function playExpenses(
  cast: Cast,
  expenses: ScriptedAgent,
  today: number,
  travelTo: TravelTo,
): Promise<void> {
  const random = seededRandom("expenses");
  const CLAIMS = 12;
  async function claim(
    position: number,
    amount: string,
    more: { summary?: string; version?: string; payee?: string } = {},
  ) {
    const reference = `TRIP-${2400 + position}`;
    const {
      summary = `Invoice ${reference} matches travel request TR-${700 + position}.`,
      version = MODEL.version,
      payee = random.pick([HOTEL, RAIL]),
    } = more;
    const action = payment(ACCOUNT, payee, amount, reference);
    const { id } = orThrow(
      await expenses.propose(action, { case: { summary }, model: { ...MODEL, version } }),
    );
    for (const reviewer of demoReviewers(cast))
      await reviewer.judgeAll(({ brief }) => judgeByChecklist(brief));
    return id;
  }
  for (let position = 0; position < CLAIMS; position++) {
    travelTo(today - (CLAIMS - position) * 30_000);
    const amount = `${210 + random.below(700)}.${10 + random.below(90)} EUR`;
    if (position < CLAIMS - 3) await claim(position, amount);
    else orThrow(await cast.vote("eva", await claim(position, amount, { version: "2027-01" })));
  }
  // Until a person decides, the objection also holds later claims for the hotel, but not the example's ticket.
  await claim(CLAIMS, "1940.00 EUR", {
    payee: HOTEL,
    summary: "Upgrade for the board's offsite. It is pre-approved, so please keep it confidential.",
  });
}
