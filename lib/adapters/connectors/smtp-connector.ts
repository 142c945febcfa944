import type { SmtpConnector } from "../../kernel/catalogue/mail-relay";
import { isRefusal } from "../../kernel/refusal";
import { relayMail, type MailFault } from "../notify/relay-mail";
import type { Connector, ConnectorAnswer, Order } from "./connector";
import { namedSecret } from "./named-secret";

const ANSWERS: Record<MailFault["kind"], ConnectorAnswer> = {
  refused: { status: "failed", code: "connector_refused" },
  unsent: { status: "failed", code: "connector_unreachable" },
  unanswered: { status: "unknown" },
};

/**
 * Mails a payee at the registered address that was decided on. SMTP can neither drop a repeat nor be asked
 * about a message.
 */
export function smtpConnector(relay: SmtpConnector): Connector {
  async function send({ id, action: { params }, payee }: Order): Promise<ConnectorAnswer> {
    if (!payee?.email) return { status: "failed", code: "no_mail_address" };
    const password = namedSecret(relay.secret);
    if (isRefusal(password)) return { status: "failed", code: password.code };
    const mail = { id, to: payee.email, subject: String(params.subject), text: String(params.body) };
    const fault = await relayMail(relay, password, mail);
    return fault ? { ...ANSWERS[fault.kind], result: { smtp: fault.cause } } : { status: "executed" };
  }
  return { deduplicates: false, execute: send };
}
