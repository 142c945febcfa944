import { browserKeys, createBrowserKey } from "@/components/signing/browser-key";
import { enrolVisitor } from "./actions";
import { signInWithKey, type Entrance } from "./sign-in-with-key";

/** Signs in as one of the demo's people, with a key that this browser makes and keeps for them. */
export async function become(person: string, entrance: Entrance) {
  const key =
    (await browserKeys()).find((held) => held.person === person) ?? (await createBrowserKey(person));
  return (await enrolVisitor(person, key.key)) ?? signInWithKey(entrance, key);
}
