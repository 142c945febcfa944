import { expect, test, vi } from "vitest";
import { ACCESS_TYPE } from "../../sdk/request-types";
import { openServedRig } from "../../sdk/testing/served";
import { agentTools } from "../../sdk/tools";

async function asking() {
  const rig = await openServedRig();
  const bot = await rig.agent();
  const headers = { authorization: `Bearer ${bot.sign(ACCESS_TYPE)}` };
  return { ...rig, bot, get: async (path) => (await fetch(`${rig.url}/api/v1/${path}`, { headers })).json() };
}

test("a page holds at most 200 items", async () => {
  const { get } = await asking();
  expect(await get("intents?limit=200")).toEqual({ items: [], next: null });
  expect(await get("intents?limit=201")).toMatchObject({
    status: 422,
    detail: expect.stringContaining("200"),
  });
});

test("a request waits at most 60 seconds", async () => {
  const { gateway, bot, get } = await asking();
  const { id } = await bot.pay("500.00 EUR");
  const waited = vi.spyOn(gateway, "nextEntry").mockResolvedValue(undefined);
  expect(await get(`intents/${id}?wait=3600`)).toMatchObject({ status: "held" });
  expect(waited.mock.lastCall[1]).toBeLessThanOrEqual(60_000);
});

test("a tool waits at most 45 seconds", async () => {
  const { agent } = await (await openServedRig()).enrol();
  const waited = vi.spyOn(agent, "wait").mockResolvedValue({ id: "1", status: "held", reasons: [] });
  const tool = (await agentTools(agent)).find(({ name }) => name === "procura_wait");
  await tool.call({ id: "1", seconds: 3600 }, {});
  expect(waited.mock.lastCall[1].timeoutSeconds).toBe(45);
});
