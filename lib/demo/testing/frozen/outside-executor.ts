import { newSalt } from "../../../adapters/keys/salt";
import { deliveryOf } from "../../../engine/outside-dispatcher";
import { authenticateExecutor } from "../../../features/intents/executors/executor-request";
import { settleFor } from "../../../features/intents/executors/settle-for";
import { spendFor } from "../../../features/intents/executors/spend-for";
import { orThrow } from "../../../kernel/refusal";
import { SETTLE_TYPE, SPEND_TYPE } from "../../../kernel/tokens/executor-request";
import { payment, signingInProcess } from "../../scripted-agent";
import { defineLikePayment, enrol, permission } from "./furnish";

/** A spend that carries an executor's own signature. Nothing dispatches here, so its address is never called. */
export async function playOutsideExecutor(stage) {
  const { gateway, cast, change } = stage;
  const signer = cast.signerOf("executor hub");
  const connector = {
    type: "executor",
    id: "hub",
    url: "https://hub.bank.example/procura",
    key: signer.publicKey,
  };
  await change({ kind: "connector.set", connector });
  await defineLikePayment(stage, "payments.hub", () => ({ connector: "hub" }));
  const agent = await enrol(stage, "hub-payer", [permission("payments.hub")]);
  const { id } = await agent.act({
    ...payment("main", "echo", "45.00 EUR", "HUB-1"),
    operation: "payments.hub",
  });

  const request = (type, claims) =>
    orThrow(authenticateExecutor([gateway], signingInProcess(gateway, "hub", signer)(type, claims), type));
  const { token } = await deliveryOf(gateway, gateway.peek().intents.get(id));
  orThrow(await spendFor(request(SPEND_TYPE, { jti: newSalt(), token })));
  orThrow(await settleFor(request(SETTLE_TYPE, { intent: id, status: "executed" })));
}
