import { factsSchema } from "../../kernel/intents/proposal";
import type { CheckService } from "../../kernel/payees/check-service";
import { isRefusal } from "../../kernel/refusal";
import type { Connector } from "./connector";
import { bodyOf } from "./http-answer";
import { secretsOf } from "./outside";

export const CHECK_TIMEOUT_MS = 5000;

export type PayeeChecker = Pick<Connector, "checkPayee">;

const answerSchema = factsSchema.shape.payee.unwrap().pick({ nameCheck: true, screening: true }).strip();

/** Asks the bank's own service. Anything but a 200 with both answers throws, and so counts as down. */
export function checkService({ url, secret }: CheckService): PayeeChecker {
  return {
    async checkPayee({ name, account, address }) {
      const secrets = secretsOf({ headers: secret ? { authorization: `Bearer \${secrets.${secret}}` } : {} });
      if (isRefusal(secrets)) throw new Error(secrets.message);
      const response = await fetch(url, {
        method: "POST",
        headers: { "content-type": "application/json", ...secrets.headers },
        body: JSON.stringify({ name, account, address }),
        redirect: "manual",
        signal: AbortSignal.timeout(CHECK_TIMEOUT_MS),
      });
      const answer = answerSchema.safeParse(await bodyOf(response)).data;
      if (response.status === 200 && answer) return answer;
      throw new Error(
        `The check service answered ${response.status}${answer ? "" : ", without both results"}`,
      );
    },
  };
}
