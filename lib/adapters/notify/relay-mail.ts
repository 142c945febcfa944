import { isIP } from "node:net";
import { createTransport } from "nodemailer";
import mimeFuncs from "nodemailer/lib/mime-funcs/index.js";
import type { MailRelay } from "../../kernel/catalogue/mail-relay";
import { LOOPBACK } from "../../kernel/catalogue/outside-connector";
import { SEND_TIMEOUT_MS } from "./notice";

interface Mail {
  /** Becomes the Message-ID. */
  id: string;
  senderName?: string;
  to: string;
  subject: string;
  text: string;
}

/** It holds nothing that the server wrote but its numeric reply. */
export interface MailFault {
  /** The server said no; it never had the whole message; or it had it, and its answer was lost. */
  kind: "refused" | "unsent" | "unanswered";
  cause: string;
  /** The recipient's address is refused for good. */
  isBadAddress: boolean;
}

/**
 * The enhanced codes that blame the recipient's address (RFC 3463, 3.2; RFC 7505). A bare 550 does not, since a
 * relay that is set up wrongly gives it too, and that gets put right.
 */
const BAD_RECIPIENT = /^5\d\d[ -]5\.1\.(?:1|2|3|6|10)\b/;

/** One line that a mail program shows as it is. It would otherwise decode what looks like an RFC 2047 word. */
function subjectLine(subject: string): string {
  const line = subject.replace(/[\p{Cc}\u2028\u2029]+/gu, " ");
  return line.includes("=?") ? mimeFuncs.encodeWord(line, "B", 52) : line;
}

function transportTo({ server, user }: MailRelay, password: string | undefined) {
  const { protocol, hostname, port } = new URL(server);
  // Nodemailer asks DNS for any name, even `localhost`, so only an address is certain to be this machine.
  const isLocalhost = hostname === "localhost";
  const host = isLocalhost ? "127.0.0.1" : hostname.replace(/[[\]]/g, "");
  const local = LOOPBACK.test(hostname) && isIP(host) > 0;
  return createTransport({
    host,
    ...(isLocalhost && { servername: hostname }),
    port: Number(port),
    secure: protocol.toLowerCase() === "smtps:",
    requireTLS: !local,
    ignoreTLS: local,
    auth: user ? { user, pass: password } : undefined,
    connectionTimeout: SEND_TIMEOUT_MS,
    greetingTimeout: SEND_TIMEOUT_MS,
    socketTimeout: SEND_TIMEOUT_MS,
  });
}

/** Offers one plain-text message, once. Away from this machine it is sent over TLS or not at all. */
export async function relayMail(
  relay: MailRelay,
  password: string | undefined,
  { id, senderName = "", to, subject, text }: Mail,
): Promise<MailFault | undefined> {
  const transport = transportTo(relay, password);
  // A lost connection gives the same error at every stage. But a server accepts a message only at the line
  // that ends it (RFC 5321, 4.1.1.4), and that is written only once all of it has been read from here.
  let isWritten = false;
  transport.use("stream", ({ message }, done) => {
    message.processFunc((content) => content.once("end", () => (isWritten = true)));
    done();
  });
  try {
    await transport.sendMail({
      from: { name: senderName, address: relay.from },
      to: { name: "", address: to },
      subject: subjectLine(subject),
      // Some servers take a lone CR for the end of a line, and a dot after it for the end of the message.
      text: text.replace(/\r\n?/g, "\n"),
      messageId: `<${id}@${relay.from.split("@")[1]}>`,
      // RFC 3834, so that nobody's out-of-office reply comes back.
      headers: { "Auto-Submitted": "auto-generated" },
    });
    return undefined;
  } catch (error) {
    const {
      code,
      responseCode = 0,
      command,
      response = "",
    } = error as { code?: string; responseCode?: number; command?: string; response?: string };
    const isRefused = responseCode >= 400 && command !== "CONN";
    return {
      kind: isRefused ? "refused" : isWritten ? "unanswered" : "unsent",
      cause: [code, responseCode].filter(Boolean).join(" "),
      isBadAddress: command === "RCPT TO" && BAD_RECIPIENT.test(response),
    };
  }
}
