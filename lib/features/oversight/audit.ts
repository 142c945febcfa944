import { z } from "zod";
import { readLogged } from "../../adapters/store/entries";
import { checkRole, readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { profileIn } from "../../formats/entries/profile-schemas";
import type { Params } from "../../kernel/catalogue/param";
import { intentIdSchema } from "../../kernel/intents/proposal";
import { formatMoney } from "../../kernel/money/money";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import { READERS } from "../policy/read-policy";
import { businessCaseAt } from "../queue/business-case";
import { requestIndexOf } from "../queue/dossier";

const SHOWN = 20;

/** An intent to be labelled. The verdicts and its fate are left out, so that they do not sway the label. */
export interface Unlabelled {
  id: string;
  time: number;
  agent: string;
  operation: string;
  params: Params;
  payee: string | undefined;
  amount: string | undefined;
  risk: number;
  businessCase: string | undefined;
}

async function summaryAt(gateway: Gateway, index: number): Promise<string | undefined> {
  const { command } = await readLogged<"intent.propose">(gateway.store.db, gateway.id, index);
  return (await businessCaseAt(gateway, await requestIndexOf(gateway, command, index))).summary;
}

/** The oldest intents that the audit drew. */
export async function listUnlabelled(
  gateway: Gateway,
  caller: PersonCaller,
): Promise<Unlabelled[] | Refusal> {
  const ids = await readAs(gateway, caller, READERS, ({ oversight }) =>
    [...oversight.audit.keys()].slice(0, SHOWN),
  );
  if (isRefusal(ids)) return ids;
  const rows = await gateway.store.db.intent.findMany({
    where: { id: { in: ids } },
    orderBy: { entry: "asc" },
  });
  return Promise.all(
    rows.map(async ({ id, entry, time, agent, operation, params, payee, currency, amountMinor, risk }) => {
      const registered = gateway.peek().payees.get(payee ?? "");
      const profile = registered && (await gateway.profile(registered.details));
      return {
        id,
        time: Number(time),
        agent,
        operation,
        params: JSON.parse(params) as Params,
        payee: profile ? profileIn<"payee">(profile).name : (payee ?? undefined),
        amount: currency ? formatMoney({ currency, minor: BigInt(amountMinor!) }) : undefined,
        risk: Number(risk),
        businessCase: await summaryAt(gateway, Number(entry)),
      };
    }),
  );
}

const labelSchema = z.object({ intent: intentIdSchema, harmful: z.boolean() });

export async function labelIntent(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<Refusal | undefined> {
  const label = (await checkRole(gateway, caller, READERS)) ?? parseWith(labelSchema, input);
  if (isRefusal(label)) return label;
  const committed = await gateway.submit({ command: { kind: "review.label", ...label, by: caller.person } });
  return isRefusal(committed) ? committed : undefined;
}
