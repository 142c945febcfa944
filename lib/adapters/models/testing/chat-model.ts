import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/**
 * A local OpenAI-compatible endpoint. `answer(messages, request)` gives the completion's text, or
 * `{ status, headers, body }` for any other reply. It may be async, and one that never settles is a hung model.
 */
export async function mockChatModel(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const sent = {
      ...(await json(request)),
      path: request.url,
      authorization: request.headers.authorization,
    };
    requests.push(sent);
    const content = await answer(sent.messages, sent);
    const choices = [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }];
    const { status = 200, headers, body } = typeof content === "string" ? { body: { choices } } : content;
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    endpoint: { url: `http://127.0.0.1:${server.address().port}/v1`, model: "scripted" },
    requests,
    close: () => server.close().closeAllConnections(),
  };
}
