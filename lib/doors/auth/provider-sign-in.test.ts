import { expect, test } from "vitest";
import { addPerson } from "../../demo/set-up";
import { openRig } from "../../testing/rig";
import { personOfClaims } from "./provider-sign-in";

test("an address is a person's in any case, but not when a look-alike letter stands in it", async () => {
  const { gateway, cast } = await openRig();
  await addPerson(cast, "kim", { name: "Kim Example", email: "kim@bank.example" }, ["auditor"]);
  const signIn = (sub, email) =>
    personOfClaims(gateway, "https://id.example", { sub, email, email_verified: true });
  expect(await signIn("other", "\u212Aim@bank.example")).toMatchObject({ refused: "unauthenticated" });
  expect(await signIn("own", "Kim@Bank.example")).toBe("kim");
});
