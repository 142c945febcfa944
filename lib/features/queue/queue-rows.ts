import { readEntriesAt } from "../../adapters/store/entries";
import type { Gateway } from "../../engine/gateway";
import { payeeName } from "../evidence/names";
import { beneficiaryNames } from "./beneficiary-names";
import { caseIn } from "./business-case";
import { readCautions, type Caution } from "./cautions";
import type { QueueEntry, QueueRow } from "./queue-entries";

const FIRST_LINE = /\S.{0,159}/u;

/** Adds to a page of the queue what only the database holds. */
export async function rowsOf(gateway: Gateway, entries: QueueEntry[]): Promise<QueueRow[]> {
  const rows = entries.map(({ row }) => row());
  const intents = entries.flatMap(({ waiting }) =>
    waiting?.kind === "intent" ? waiting.lines[0]!.intent : [],
  );
  const [beneficiaries, cautionsAbout, requests] = await Promise.all([
    beneficiaryNames(gateway, intents),
    readCautions(gateway),
    readEntriesAt(
      gateway.store.db,
      gateway.id,
      entries.map(({ request }) => request),
    ),
  ]);
  const cases = new Map(requests.map((stored) => [stored.index, caseIn(stored)]));
  const { freezes } = gateway.peek();
  const freezesOfPlan = (agent: string): Caution[] =>
    freezes.has("realm") ? ["realm_frozen"] : freezes.has(`agent ${agent}`) ? ["agent_frozen"] : [];

  return Promise.all(
    entries.map(async ({ waiting, request, agent }, position) => {
      const row = rows[position]!;
      const { summary, documents } = cases.get(request)!;
      return {
        ...row,
        payee: row.payee ? await payeeName(gateway, row.payee) : beneficiaries.get(row.id),
        firstLine: summary?.match(FIRST_LINE)?.[0],
        documents: documents.length,
        cautions: waiting ? cautionsAbout(waiting.lines.map(({ checked }) => checked)) : freezesOfPlan(agent),
      };
    }),
  );
}
