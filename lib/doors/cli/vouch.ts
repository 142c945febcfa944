import { leaveVoucher } from "../../features/evidence/vouching";
import { checkAgainstWitnesses } from "../../features/upkeep/witness-check";
import { withRealm, type RealmOptions } from "./with-realm";

export async function vouch(options: RealmOptions & { json?: boolean }): Promise<void> {
  const size = await withRealm(options, async (gateway) => {
    const objector = (await checkAgainstWitnesses(gateway)).find(({ standing }) => standing === "ahead");
    if (!objector) return leaveVoucher(gateway);
    throw new Error(
      `The witness ${objector.witness} objects. ${objector.detail} Find the database that holds them, or have two admins start a successor log`,
    );
  });
  console.log(
    options.json
      ? JSON.stringify({ size })
      : `The server that uses this folder will take these ${size.toLocaleString("en")} entries for the whole log.`,
  );
}
