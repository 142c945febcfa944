import { expect, test } from "vitest";
import { addPerson } from "../../demo/set-up";
import { openRig } from "../../testing/rig";
import { claimsFrom, personOfClaims } from "./provider-sign-in";

test("an address is a person's in any case, but not when a look-alike letter stands in it", async () => {
  const { gateway, cast } = await openRig();
  await addPerson(cast, "kim", { name: "Kim Example", email: "kim@bank.example" }, ["auditor"]);
  const signIn = (sub, email) =>
    personOfClaims(gateway, "https://id.example", { sub, email, email_verified: true });
  expect(await signIn("other", "\u212Aim@bank.example")).toMatchObject({ refused: "unauthenticated" });
  expect(await signIn("own", "Kim@Bank.example")).toBe("kim");
});

test("an address counts as verified where Okta and Entra ID say so, and nowhere else", async () => {
  const { gateway, cast } = await openRig();
  const email = "kim@bank.example";
  await addPerson(cast, "kim", { name: "Kim Example", email }, ["auditor"]);
  // The ID token's claims, those at the userinfo endpoint, and who is signed in.
  const cases = [
    [{ email }, { email, email_verified: true }, "kim"],
    [{}, { email, email_verified: "true" }, "kim"],
    [{ email, xms_edov: true }, { email }, "kim"],
    [{ email, xms_edov: "1" }, { email }, "kim"],
    [{ email }, { email }, "email_unverified"],
    [{ email, xms_edov: false }, { email, email_verified: true }, "email_unverified"],
    [{ email, xms_edov: "0" }, {}, "email_unverified"],
    [{ email, email_verified: false, xms_edov: true }, {}, "email_unverified"],
    [{ email }, { email_verified: true }, "email_unverified"],
    [{ xms_edov: true }, { email }, "email_unverified"],
    [{ email }, { email: "other@bank.example", email_verified: true }, "email_unknown"],
  ];
  for (const [idToken, userinfo, expected] of cases) {
    const claims = { sub: "kim", ...(await claimsFrom(idToken, async () => userinfo)) };
    const person = await personOfClaims(gateway, "https://id.example", claims);
    expect(person.code ?? person, JSON.stringify([idToken, userinfo])).toBe(expected);
  }
});
