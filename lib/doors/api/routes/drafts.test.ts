import { hash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { calculateJwkThumbprint } from "jose";
import { expect, test } from "vitest";
import { applying } from "../../../features/config/testing/applying";
import { orThrow } from "../../../kernel/refusal";
import { generateKey, publicKeyOf, signingAs } from "../../../sdk/keys";
import { ACCESS_TYPE, DRAFT_TYPE } from "../../../sdk/request-types";
import { openServedRig } from "../../../sdk/testing/served";
import { expectVerified } from "../../../testing/verified";
import { sendDraft } from "../../cli/send-draft";

const config = { groups: { night: { signingLimits: "any" } } };

async function withPipeline() {
  const rig = await openServedRig();
  const key = await generateKey();
  const remote = { url: rig.url, realm: "main", key: join(rig.folder, "pipeline.jwk") };
  writeFileSync(remote.key, JSON.stringify(key));
  orThrow(await rig.cast.change({ kind: "drafter.set", id: "pipeline", name: "CI", key: publicKeyOf(key) }));
  const sign = signingAs(await calculateJwkThumbprint(publicKeyOf(key)), rig.aud, key);
  return {
    ...rig,
    ...applying(rig),
    send: (body, path = "/drafts/config") => sendDraft(path, body, remote),
    sign,
  };
}

test("a drafting key drafts files and lists, until one admin removes it", async () => {
  const { gateway, cast, send, read, signBoth } = await withPipeline();
  expect((await send({ config, check: true })).draft).toBeUndefined();
  expect(await send({ config: { settings: { approverGroup: "nobody" } } })).toMatchObject({
    code: "invalid_config",
    field: "/settings/approverGroup",
  });
  expect((await send({ config: { agents: { bot: {} } } })).message).toContain("public `key`");
  const file = Buffer.from("Name,IBAN\nExample Taxis,DE89370400440532013000").toString("base64");
  await signBoth((await send({ file }, "/drafts/payees")).draft.id);
  expect(gateway.peek().payees.size).toBe(3);

  const { id } = (await send({ config })).draft;
  expect((await read(id)).pending).toMatchObject({
    proposer: undefined,
    author: { of: "key", id: "pipeline" },
  });
  orThrow(await cast.change({ kind: "drafter.remove", id: "pipeline" }));
  expect((await read(id)).pending.lapse).toBe("author_untrusted");
  await expect(send({ config })).rejects.toThrow("not one of this realm's drafting keys");
  await expectVerified(gateway);
});

test("its token serves for one body and nothing else, and an agent's drafts nothing", async () => {
  const { url, aud, gateway, sign, enrol } = await withPipeline();
  const body = JSON.stringify({ config });
  const claims = { body: hash("sha256", body) };
  const statusOf = async (token, path = "drafts/config", init = { method: "POST", body }) =>
    (await fetch(`${url}/api/v1/${path}`, { ...init, headers: { authorization: `Bearer ${await token}` } }))
      .status;
  const { file } = await enrol();
  expect([
    await statusOf(sign(DRAFT_TYPE, { body: hash("sha256", "{}") })),
    await statusOf(sign(ACCESS_TYPE, claims)),
    await statusOf(sign(ACCESS_TYPE), "authority", {}),
    await statusOf(signingAs(file.agent, aud, file.key)(DRAFT_TYPE, claims)),
  ]).toEqual([401, 401, 401, 401]);
  expect(gateway.peek().pending.size).toBe(0);
  expect(await statusOf(sign(DRAFT_TYPE, claims))).toBe(200);
});
