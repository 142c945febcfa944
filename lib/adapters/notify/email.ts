import type { Channel } from "./channel";
import { linkOf, type Failure, type Message } from "./notice";
import { relayMail } from "./relay-mail";

const FOOTER = "Nothing can be approved by email. Sign in to the console to see the details and decide.";

/** One email for all of `messages`. */
export async function sendEmail(
  channel: Channel<"email">,
  password: string | undefined,
  to: string,
  messages: Message[],
): Promise<Failure | undefined> {
  const [{ id, notice: first }] = messages as [Message];
  const paragraphs = messages.map(({ notice }) =>
    [notice.title, ...(notice.lines ?? []), linkOf(channel, notice)].filter(Boolean).join("\n"),
  );
  const fault = await relayMail(channel, password, {
    // A later attempt may gather more messages, and must then not be dropped as a repeat.
    id: `${id}.${messages.length}`,
    senderName: "Procura",
    to,
    subject: messages.length > 1 ? `${first.title} (and ${messages.length - 1} more)` : first.title,
    text: [...paragraphs, FOOTER].join("\n\n"),
  });
  return (
    fault && { error: `The mail server did not take it (${fault.cause})`, permanent: fault.isBadAddress }
  );
}
