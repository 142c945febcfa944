import { expect, it, onTestFinished } from "vitest";
import { chatModel, endpointFromEnvironment } from "./chat-model";
import { mockChatModel } from "./testing/chat-model";

async function ask(answer, settings = {}) {
  const mock = await mockChatModel(answer);
  onTestFinished(mock.close);
  const reply = await chatModel({ ...mock.endpoint, ...settings })([{ role: "user", content: "Hello" }]);
  return { reply, sent: mock.requests[0] };
}

it("sends the messages with its key and no tools", async () => {
  const { reply, sent } = await ask(() => "Hi", { apiKey: "key" });
  expect(reply).toBe("Hi");
  expect(sent).toEqual({
    model: "scripted",
    messages: [{ role: "user", content: "Hello" }],
    path: "/v1/chat/completions",
    authorization: "Bearer key",
  });
});

it.each([
  ["model_refused", { status: 401, body: "CANARY" }],
  ["model_malformed", { body: "CANARY" }],
  ["model_truncated", { body: { choices: [{ message: { content: "CANARY" }, finish_reason: "length" }] } }],
  ["model_empty", ""],
])("refuses with %s, quoting nothing (%#)", async (code, answer) => {
  const { reply } = await ask(() => answer);
  expect(reply.code).toBe(code);
  expect(reply.message).not.toContain("CANARY");
});

it("reads an answer of 1 MB and no more", async () => {
  const completion = JSON.stringify({ choices: [{ message: { content: "Hi" }, finish_reason: "stop" }] });
  const replyOf = async (bytes) => (await ask(() => ({ body: completion.padEnd(bytes) }))).reply;
  expect(await replyOf(2 ** 20)).toBe("Hi");
  expect(await replyOf(2 ** 20 + 1)).toMatchObject({
    code: "model_malformed",
    message: expect.stringContaining("1 MB"),
  });
});

it("does without JSON mode where that is refused, and from then on asks only once", async () => {
  const refusal = { status: 400, body: { error: "'response_format.type' must be 'json_schema' or 'text'" } };
  const mock = await mockChatModel((_messages, { response_format }) => (response_format ? refusal : "{}"));
  onTestFinished(mock.close);
  const reply = () => chatModel(mock.endpoint)([{ role: "user", content: "JSON, please" }], { json: true });
  expect([await reply(), await reply()]).toEqual(["{}", "{}"]);
  expect(mock.requests.map(({ response_format }) => response_format?.type)).toEqual([
    "json_object",
    undefined,
    undefined,
  ]);
});

it("keeps JSON mode after a refusal that had another cause", async () => {
  const mock = await mockChatModel(([{ content }]) => (content === "Too long" ? { status: 400 } : "{}"));
  onTestFinished(mock.close);
  const reply = (content) =>
    chatModel({ ...mock.endpoint, model: "strict" })([{ role: "user", content }], { json: true });
  expect([(await reply("Too long")).code, await reply("Short")]).toEqual(["model_refused", "{}"]);
  expect(mock.requests.at(-1).response_format).toEqual({ type: "json_object" });
});

it("gives up on a model that hangs", async () => {
  expect((await ask(() => new Promise(() => {}), { timeoutMs: 50 })).reply.code).toBe("model_timeout");
});

it("refuses half a setting", () => {
  expect(endpointFromEnvironment({})).toBeUndefined();
  expect(endpointFromEnvironment({ PROCURA_MODEL: "a" }).code).toBe("model_setting");
});
