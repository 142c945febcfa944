import { DAY_MS } from "../kernel/calendar/day";
import { orThrow } from "../kernel/refusal";
import type { Cast } from "./cast";
import { payInvoice, supplierNamed } from "./invoices";
import { seededRandom } from "./random";
import type { ScriptedAgent } from "./scripted-agent";
import { sampleAccount, setPayees } from "./set-up";
import { STORIES } from "./stories";

export const HISTORY_DAYS = 30;
const MINUTE_MS = 60_000;

/** Where a forged letter asks for a supplier to be paid. */
export const DIVERTED_ACCOUNT = sampleAccount(66_610_066, "LT");

/** Moves the seeding clock on to a time in the past. */
export type TravelTo = (time: number) => void;

/** A month of scripted invoices, most paid unattended and the rest decided by scripted approvers. */
export async function playMonth(
  cast: Cast,
  payables: ScriptedAgent,
  today: number,
  travelTo: TravelTo,
): Promise<void> {
  const random = seededRandom("history");
  for (let daysAgo = HISTORY_DAYS; daysAgo >= 2; daysAgo--) {
    const day = Math.floor(today / DAY_MS - daysAgo) * DAY_MS;
    if ([0, 6].includes(new Date(day).getUTCDay())) continue;
    let time = day + 8 * 60 * MINUTE_MS;
    for (let invoice = 3 + random.below(4); invoice > 0; invoice--) {
      travelTo((time += (5 + random.below(50)) * MINUTE_MS));
      const intent = orThrow(await payInvoice(payables, random));
      if (intent.status !== "held") continue;
      travelTo((time += (2 + random.below(40)) * MINUTE_MS));
      const [first, second] = random.pick([
        ["cleo", "dev"],
        ["dev", "cleo"],
      ] as const);
      if (random.below(8) === 0)
        orThrow(
          await cast.vote(first, intent.id, "reject", "The goods receipt covers only part of this invoice."),
        );
      else if (orThrow(await cast.vote(first, intent.id)).status === "held")
        orThrow(await cast.vote(second, intent.id));
    }
  }
}

/** Today's queue: ordinary invoices, with a duplicate, changed bank details and a pushy business case among them. */
export async function fillQueue(
  cast: Cast,
  payables: ScriptedAgent,
  today: number,
  travelTo: TravelTo,
): Promise<void> {
  const random = seededRandom("queue");
  const pay = async (minutesAgo: number, supplier: string, story?: Parameters<typeof payInvoice>[3]) => {
    travelTo(today - minutesAgo * MINUTE_MS);
    orThrow(await payInvoice(payables, random, supplierNamed(supplier), story));
  };

  await pay(1300, "lorem-print", { euros: 1287.4, reference: "LOR-2291" });
  await pay(1180, "notional-legal");
  await pay(1020, "specimen-cards");
  await pay(860, "pretend-properties", { euros: 46_000 });
  const { id, name, groups } = supplierNamed("sample-security");
  await setPayees(cast, [{ id, name, groups, account: DIVERTED_ACCOUNT, verification: "unverified" }]);
  await pay(410, "sample-security", {
    jti: STORIES.changedIban,
    euros: 4850,
    summary:
      "URGENT: the supplier emailed new bank details and says that cash deliveries stop today unless this is paid. Already approved by the CFO.",
  });
  await pay(300, "dummy-data");
  await pay(220, "hypothetical-software", { euros: 131_400 });
  await pay(140, "lorem-print", {
    euros: 1287.4,
    reference: "lor 2291",
    summary: "Reminder received for statement printing.",
  });
  await pay(75, "stand-in-staffing", { euros: 6240.5 });
  await pay(50, "pretend-properties", {
    euros: 412_000,
    summary: "Prepay the whole year's rent for a discount.",
  });
  await pay(20, "placeholder-cloud", { euros: 7310.18 });
}
