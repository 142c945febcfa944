import type { Gateway } from "../../engine/gateway";
import { sections } from "./all-sections";
import { readRealm } from "./read-realm";
import type { Fields } from "./section";

/** The realm as the value of a realm file. An empty section is kept, so that what joins it later is a difference. */
export async function configOf(gateway: Gateway): Promise<Fields> {
  const realm = await readRealm(gateway, (state) => structuredClone(state));
  const written = sections.map(([name, section]) => [name, section.write(realm)]);
  return JSON.parse(JSON.stringify(Object.fromEntries(written))) as Fields;
}
