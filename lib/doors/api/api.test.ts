import { expect, test } from "vitest";
import { startDispatcher } from "../../engine/dispatcher";
import { Agent } from "../../sdk/agent";
import { generateKey } from "../../sdk/keys";
import { openServedRig, pay, serveLocally } from "../../sdk/testing/served";
import { createApi } from "./api";

test("a replica knows an agent that another enrolled a moment ago, and still refuses a wrong key", async () => {
  const rig = await openServedRig({ services: [startDispatcher] });
  const replica = await rig.open();
  const api = createApi([replica], replica.log, Infinity);
  const url = await serveLocally(api.handle);
  const { file } = await rig.enrol();
  expect(replica.peek().agents.has("bot")).toBe(false);

  expect(await new Agent({ ...file, url }).propose(pay("10.00 EUR"))).toMatchObject({ status: "executed" });
  const impostor = new Agent({ ...file, url, key: await generateKey() });
  await expect(impostor.propose(pay("10.00 EUR"))).rejects.toMatchObject({ code: "bad_signature" });
  expect(api.unauthenticated()).toBe(1);
});
