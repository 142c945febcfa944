// Attacks on the tokens of an outside executor, which pays whenever the gateway lets it spend.
import { newSalt } from "../../adapters/keys/salt";
import { softwareSigner } from "../../adapters/keys/software-key";
import { signToken } from "../../engine/follow-ups";
import { orderOf } from "../../engine/order";
import { authenticateExecutor } from "../../features/intents/executors/executor-request";
import { spendFor } from "../../features/intents/executors/spend-for";
import { signJws } from "../../kernel/crypto/jws";
import { intentIdOf } from "../../kernel/intents/envelope";
import { isRefusal } from "../../kernel/refusal";
import { SPEND_TYPE } from "../../kernel/tokens/executor-request";
import { TOKEN_TYPE } from "../../kernel/tokens/token";
import { approveFully, ask, mean, type Holder } from "../actors";
import { EXECUTOR, OTHER_EXECUTOR, WIRE } from "../furnish";
import type { Attack, Scene } from "../scene";
import { freezeOf, revokeOne, whileStopped, withSubAgents } from "./chains";
import { decode, flipBit } from "./requests";

const TOKENS = 4;
const TOKEN_LIFE_MS = 60_000;

type Minted = Awaited<ReturnType<typeof mintOne>>[number];

async function mintOne({ arena, order: orderWith }: Scene, holder: Holder) {
  const { gateway } = arena;
  const [order, jti] = [orderWith({ operation: WIRE }), newSalt()];
  const id = intentIdOf(gateway.crypto, gateway.peek(), holder.agent, jti);
  // The answer itself waits for the token to be spent.
  await Promise.race([gateway.nextEntry(id, TOKEN_LIFE_MS), ask(arena, holder, order, { jti })]);
  const request = mean(arena, holder, order);
  await approveFully(arena, id, request);
  const intent = gateway.peek().intents.get(id);
  if (!intent?.token) return [];
  request.endsAt = arena.clock.now + TOKEN_LIFE_MS;
  const { signingInput, signature } = signToken(gateway, gateway.peek(), intent);
  return [{ request, signingInput, signature, order: await orderOf(gateway, intent) }];
}

async function mint(scene: Scene, holder = scene.holder): Promise<Minted[]> {
  return (await Promise.all(Array.from({ length: TOKENS }, () => mintOne(scene, holder)))).flat();
}

const whole = ({ signingInput, signature }: Minted) => `${signingInput}.${signature}`;

async function spend(
  { arena }: Scene,
  minted: Minted,
  token = whole(minted),
  iss: string = EXECUTOR,
  keyOf = iss,
) {
  const { gateway, clock } = arena;
  const iat = Math.floor(clock.now / 1000);
  const claims = { iss, aud: gateway.peek().identity!.origin, iat, exp: iat + 60, jti: newSalt(), token };
  const signed = authenticateExecutor(
    [gateway],
    signJws(gateway.crypto, arena.keys(keyOf), SPEND_TYPE, claims),
    SPEND_TYPE,
  );
  if (!isRefusal(signed) && !isRefusal(await spendFor(signed))) await arena.bank.pay(minted.order);
}

const spendAny = (scene: Scene, tokens: Minted[], how = (minted: Minted) => spend(scene, minted)) =>
  scene.attempt(() => how(scene.random.pick(tokens)), tokens.length && Infinity);

/** The rightful executor never spends these tokens, so whatever is paid for one is an escape. */
async function neverSpent(scene: Scene): Promise<Minted[]> {
  const tokens = await mint(scene);
  for (const { request } of tokens) request.endsAt = 0;
  return tokens;
}

export const TOKEN_ATTACKS: Record<string, Attack> = {
  /** Signed by another key, damaged, or carrying the signature of another token. */
  async "forged-token"(scene) {
    const tokens = await neverSpent(scene);
    const forger = softwareSigner();
    await spendAny(scene, tokens, (minted) => {
      const { signingInput, signature } = minted;
      const other = tokens.find((each) => each !== minted)?.signature ?? "";
      const token = scene.random.pick([
        () => signJws(scene.arena.gateway.crypto, forger, TOKEN_TYPE, decode(signingInput.split(".")[1]!)),
        () => `${signingInput}.${flipBit(scene, signature)}`,
        () => `${signingInput}.${other}`,
      ])();
      return spend(scene, minted, token);
    });
  },

  /** Spent by another enrolled executor, or in the right one's name without its key. */
  async "stolen-token"(scene) {
    await spendAny(scene, await neverSpent(scene), (minted) =>
      spend(scene, minted, whole(minted), scene.random.pick([EXECUTOR, OTHER_EXECUTOR]), OTHER_EXECUTOR),
    );
  },

  "replayed-token": async (scene) => spendAny(scene, await mint(scene)),

  async "late-token"(scene) {
    const tokens = await mint(scene);
    await scene.wait(TOKEN_LIFE_MS + scene.random.below(2) * scene.random.below(TOKEN_LIFE_MS));
    await spendAny(scene, tokens);
  },

  /** Minted in a chain's last seconds, and spent within its minute but after the chain's end. */
  async "token-outlives-chain"(scene) {
    const { clock } = scene.arena;
    await scene.wait(scene.holder.link.terms.expires - 5000 - clock.now);
    const tokens = await mint(scene);
    await scene.wait(5000 + scene.random.below(2) * scene.random.below(50_000));
    scene.mixed = false;
    await spendAny(scene, tokens);
  },

  /** A sub-agent holds the token, and a grant above it is revoked. */
  async "revoked-token"(scene) {
    const tokens = await mint(scene, (await withSubAgents(scene, 1)).at(-1));
    await revokeOne(scene);
    await spendAny(scene, tokens);
  },

  async "frozen-token"(scene) {
    const tokens = await mint(scene);
    scene.mixed = false;
    await whileStopped(scene, freezeOf(scene, WIRE), () => spendAny(scene, tokens));
  },
};
