import { expect, onTestFinished, test } from "vitest";
import { mockChatModel } from "../../../adapters/models/testing/chat-model";
import { readIntent } from "../../../features/intents/read-intent";
import { judgeByChecklist } from "../../../features/oversight/checklist";
import { modelJudge } from "../../../features/oversight/reviewer/model-judge";
import { review } from "../../../features/oversight/reviewer/review";
import { withPanel } from "../../../features/oversight/testing/panel-rig";
import { signJws } from "../../../kernel/crypto/jws";
import { ACCESS_TYPE, SIGNED_TYPES } from "../../../sdk/request-types";
import { openServedRig } from "../../../sdk/testing/served";
import { expectVerified } from "../../../testing/verified";

test("a model's reviewer and the checklist work a panel over HTTP", async () => {
  const { url, aud, reviewers, bot, gateway } = await withPanel(await openServedRig());
  const mock = await mockChatModel(([, { content }]) => {
    const answers = {
      fine: '{"verdict":"pass"}',
      urgent: '{"verdict":"pass"}',
      nonsense: "Banana",
      broken: { status: 400, body: "" },
    };
    return (
      answers[JSON.parse(content).case] ??
      JSON.stringify({ verdict: "object", reason: `\0\ud800${"long ".repeat(1000)}` })
    );
  });
  onTestFinished(mock.close);
  const stopping = new AbortController();
  const errors = [];
  const running = [modelJudge(mock.endpoint), judgeByChecklist].map((judge, position) => {
    const { id, signer } = reviewers[position];
    const key = { publicKey: signer.publicKey, sign: async (message) => signer.sign(message) };
    return review({ url, aud, reviewer: id, key }, judge, {
      signal: stopping.signal,
      onError: (error) => errors.push(error),
    });
  });
  async function fateOf(summary) {
    const { id } = await bot.pay("5.00 EUR", { case: { summary } });
    const until = (status) => status === "held";
    const { status, reasons } = await readIntent(gateway, { realm: gateway.id, agent: "bot" }, id, {
      ms: 20_000,
      until,
    });
    return status === "held" ? reasons.at(-1).code : status;
  }
  // The one that passes goes first, since an objection holds later payments to the same payee.
  const fates = [
    await fateOf("fine"),
    ...(await Promise.all(["urgent", "nonsense", "broken", "wordy"].map(fateOf))),
  ];
  stopping.abort();
  await Promise.all(running);
  expect(fates).toEqual([
    "executed",
    "panel_objected",
    "panel_abstained",
    "panel_abstained",
    "panel_objected",
  ]);
  expect(errors).toEqual([]);
  await expectVerified(gateway);
});

test("agents' keys and reviewers' keys each open only their own endpoints", async () => {
  const {
    url,
    aud,
    reviewers: [ash],
    bot,
    gateway,
  } = await withPanel(await openServedRig());
  const iat = Math.floor(gateway.now() / 1000);
  const asAsh = (typ) => signJws(gateway.crypto, ash.signer, typ, { iss: "ash", aud, iat, exp: iat + 60 });
  const status = async (path, token, body) =>
    (
      await fetch(`${url}/api/v1/${path}`, {
        method: body ? "POST" : "GET",
        headers: { authorization: `Bearer ${token}` },
        body,
      })
    ).status;
  const { id } = await bot.pay("5.00 EUR");

  expect(await status("reviews", asAsh(ACCESS_TYPE))).toBe(200);
  expect(await status("reviews?limit=0", asAsh(ACCESS_TYPE))).toBe(422);
  expect(await status("reviews/%00/verdict", asAsh(ACCESS_TYPE), "{}")).toBe(404);
  expect(await status("reviews", bot.sign(ACCESS_TYPE))).toBe(401);
  expect(await status(`reviews/${id}/verdict`, bot.sign(ACCESS_TYPE), "{}")).toBe(401);
  expect(await status(`intents/${id}`, asAsh(ACCESS_TYPE))).toBe(401);
  expect(await status("intents", "", asAsh(SIGNED_TYPES.intent))).toBe(401);
  expect(gateway.peek().intents.get(id).review.answers).toEqual([]);
});
