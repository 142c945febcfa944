import { readCosigned } from "../../features/evidence/cosigned";
import { localWitnessing } from "../../features/evidence/local-witness";
import { witnessRound } from "../../features/evidence/witnessing";
import { orThrow } from "../../kernel/refusal";
import { openRig } from "../../testing/rig";
import { bundleOf, verifyText } from "../../testing/verified";

/** A rig under the witness inside its gateway, which cosigns only when `bundle` or `witnessRound` is called. */
export async function witnessedRig(options) {
  const rig = await openRig(options);
  const { gateway } = rig;
  orThrow(await rig.cast.change({ kind: "witnessing.set", ...localWitnessing(gateway) }));
  return {
    ...rig,
    bot: await rig.agent(),
    async bundle(part) {
      await witnessRound(gateway);
      await witnessRound(gateway);
      return bundleOf(gateway, await readCosigned(gateway), part);
    },
    verify: (text, options = {}) =>
      verifyText(gateway, text, { ...options, trust: { quorum: 1, ...options.trust } }),
  };
}

/** One payment of each sort: unattended, approved, rejected with a note, and denied. */
export async function playPayments({ bot, cast, settled }) {
  const paid = await bot.pay("80.00 EUR");
  const approved = await bot.pay("900.00 EUR");
  orThrow(await cast.vote("cleo", approved.id));
  await settled(approved.id);
  const rejected = await bot.pay("700.00 EUR", { payee: "globex" });
  orThrow(await cast.vote("dev", rejected.id, "reject", "Not our invoice"));
  return { paid, approved, rejected, denied: await bot.pay("20000.00 EUR") };
}

export const codesOf = ({ findings }) => findings.map(({ code }) => code);
