import { once } from "node:events";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { onTestFinished } from "vitest";

export const smtpReply = (responseCode) =>
  Object.assign(new Error("The server's own words"), { responseCode });

/**
 * A real SMTP server on loopback, whose password is "pw". It has no mailbox that starts with "gone".
 * `answer` is how it responds to a whole message, and `hangUpAt` a command at which it drops the connection.
 */
export async function mailServer() {
  const sockets = new Set();
  const mailer = {
    mails: [],
    answer: (done) => done(),
    hangUpAt: "",
    hangUp: () => sockets.forEach((socket) => socket.destroy()),
  };
  const smtp = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    authOptional: true,
    allowInsecureAuth: true,
    disableReverseLookup: true,
    onAuth: ({ username, password }, _session, done) =>
      password === "pw" ? done(null, { user: username }) : done(smtpReply(535)),
    onRcptTo: ({ address }, _session, done) =>
      mailer.hangUpAt === "RCPT"
        ? mailer.hangUp()
        : done(address.startsWith("gone") ? smtpReply(550) : undefined),
    async onData(stream, { envelope, user }, done) {
      mailer.mails.push({ to: envelope.rcptTo.map(({ address }) => address), user, raw: await text(stream) });
      mailer.answer(done);
    },
  });
  smtp.server.on("connection", (socket) => sockets.add(socket));
  await once(smtp.listen(0, "127.0.0.1"), "listening");
  const close = () => new Promise((resolve) => smtp.server.close(resolve));
  onTestFinished(close);
  return Object.assign(mailer, { close, server: `smtp://127.0.0.1:${smtp.server.address().port}` });
}
