import type { z } from "zod";
import type { Connector } from "../../adapters/connectors/connector";
import type { Gateway } from "../../engine/gateway";
import { sealPayee } from "../../formats/entries/profiles";
import { payeeDetailsSchema } from "../../kernel/catalogue/bank-account";
import { idSchema } from "../../kernel/catalogue/names";
import type { Params } from "../../kernel/catalogue/param";
import { isRefusal, parseWith } from "../../kernel/refusal";

const proposedSchema = payeeDetailsSchema.extend({ id: idSchema });

export type ProposedPayee = z.infer<typeof proposedSchema>;

export const proposedPayee = ({ id, name, iban }: Params) =>
  parseWith(proposedSchema, { id, name, account: { scheme: "iban", iban } });

/** Puts a proposed payee before the people who keep the register. Nothing changes until two of them sign. */
export function registerConnector(gateway: Gateway): Connector {
  return {
    deduplicates: true,
    async execute({ id: intent, action, time }) {
      const payee = proposedPayee(action.params);
      if (isRefusal(payee))
        return { status: "failed", code: "invalid_payee", result: { problem: payee.message } };
      const { account } = sealPayee((await gateway.sealer()).tag, payee);
      const create = { intent, realm: gateway.id, time, account, open: true };
      await gateway.store.write(({ db }) =>
        db.payeeProposal.upsert({ where: { intent }, create, update: {} }),
      );
      return { status: "executed", result: { proposed: true } };
    },
  };
}
