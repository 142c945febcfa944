import type { Channel } from "./channel";
import { linkOf, type Failure, type Message } from "./notice";
import { postJson } from "./post";

const LISTED = 10;

/** The three characters that Slack reads as markup for links and mentions. */
const escape = (text: string) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** One post for all of `messages`, in the `text` field that every Slack-compatible hook takes. */
export async function sendToSlack(
  channel: Channel<"slack">,
  hook: string,
  messages: Message[],
): Promise<Failure | undefined> {
  if (!URL.canParse(hook) || new URL(hook).origin !== channel.url)
    return { error: `The secret must be the hook's whole address, at ${channel.url}` };
  const paragraphs = messages.slice(0, LISTED).map(({ notice }) => {
    const link = linkOf(channel, notice);
    const words = [notice.title, ...(notice.lines ?? [])].map(escape);
    return [...words, ...(link ? [`<${escape(link)}|Open in Procura>`] : [])].join("\n");
  });
  if (messages.length > LISTED)
    paragraphs.push(`And ${messages.length - LISTED} more: <${channel.console}|Open Procura>`);
  return postJson(hook, JSON.stringify({ text: paragraphs.join("\n\n"), unfurl_links: false }));
}
