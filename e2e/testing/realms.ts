import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileKeyring } from "../../lib/adapters/keys/keyring";
import { castOf, throwawayKeys } from "../../lib/demo/cast";
import { openDependencies } from "../../lib/engine/data-folder";
import { founderStage, signCharter, takeSeat } from "../../lib/features/people/founding";
import { openGateway } from "../../lib/features/realm/open-gateway";
import { orThrow } from "../../lib/kernel/refusal";
import { procura, sampleBankFolder } from "./server";

/** The sample bank's folder without the mark for which `procura start` refuses it, and its people's keys. */
export async function sampleBankToStart() {
  const data = sampleBankFolder();
  rmSync(join(data, "demo.json"));
  return { data, keys: fileKeyring(join(data, "demo-people")).ensure };
}

/** Scripted admins, ada and ben, on a realm that a server may be serving too. */
export async function scriptedAdmins(data, realm, { keys = throwawayKeys(), database = "" } = {}) {
  const dependencies = await openDependencies(data, database);
  const gateway = await openGateway(dependencies, realm, []);
  return {
    ...castOf(gateway, ["ada", "ben"], keys),
    close: () => gateway.close().then(dependencies.store.close),
  };
}

/** Runs `procura init`, and has scripted admins answer its invitations. */
export async function foundRealm(data, realm, env = {}) {
  const options = ["--data", data, "--realm", realm, "--name", `Fictional ${realm} bank`, "--browser-keys"];
  const { invitations } = await procura(["init", ...options], { env });
  const cast = await scriptedAdmins(data, realm, { database: env.DATABASE_URL });
  const { gateway } = cast;
  const seats = cast.admins.map((id, seat) => [id, invitations[seat].split(".").at(-1)]);
  for (const [id, secret] of seats) {
    const signature = cast.sign(id, (await founderStage(gateway, secret)).claim);
    orThrow(await takeSeat(gateway, secret, { id, name: `Founder ${id}`, key: cast.keyOf(id), signature }));
  }
  for (const [id, secret] of seats)
    orThrow(
      await signCharter(gateway, secret, cast.sign(id, (await founderStage(gateway, secret)).charter.claim)),
    );
  return cast;
}
