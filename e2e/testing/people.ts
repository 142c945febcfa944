import { expect } from "@playwright/test";

/** Typing or clicking before React has taken the page over would be lost, so navigation waits for that. */
export async function hydrated(page) {
  await page.waitForSelector("next-route-announcer", { state: "attached" });
}

export function waitForHydrationOnNavigation(page) {
  for (const method of ["goto", "reload"]) {
    const navigate = page[method].bind(page);
    page[method] = async (...args) => {
      const response = await navigate(...args);
      if ((await page.locator("script[src*='/_next/']").count()) > 0) await hydrated(page);
      return response;
    };
  }
  return page;
}

/** The demo's one-click sign-in. */
export async function signInAs(page, person, path = "/") {
  await page.goto(`/sign-in?${new URLSearchParams({ next: path })}`);
  await page.locator(`button[value="${person}"]`).click();
  await page.waitForURL((url) => url.pathname !== "/sign-in");
  await hydrated(page);
  return page;
}

/** Has `signer` countersign the change that `proposer` has just signed, or else the newest that waits. */
export async function countersignOn(signer, proposer) {
  if (proposer) {
    await proposer.waitForURL(/\/changes\/[0-9a-f]{64}/);
    await signer.goto(proposer.url());
  } else {
    await signer.goto("/changes?show=mine");
    await signer.getByRole("table").getByRole("link").last().click();
  }
  await signer.getByRole("button", { name: "Countersign", exact: true }).click();
  await expect(signer.getByText("The change has been made.")).toBeVisible();
}

/** Gives the page a device of its own that makes passkeys, and verifies its user without being asked. */
export async function withAuthenticator(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("WebAuthn.enable");
  await devtools.send("WebAuthn.addVirtualAuthenticator", {
    options: {
      protocol: "ctap2",
      transport: "internal",
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });
  return page;
}

/** Like Windows Hello, the page's device then makes RS256 keys or none. */
export async function withRsaOnly(page) {
  await page.addInitScript(() => {
    const create = navigator.credentials.create.bind(navigator.credentials);
    navigator.credentials.create = ({ publicKey }) => {
      const rsa = publicKey.pubKeyCredParams.find(({ alg }) => alg === -257);
      return create({ publicKey: { ...publicKey, pubKeyCredParams: [rsa] } });
    };
  });
  return page;
}

export async function signInWithPasskey(page, url) {
  await page.goto(`${url}/sign-in?next=/changes`);
  await page.getByRole("button", { name: "Sign in with a passkey" }).click();
  await page.waitForURL(`${url}/changes`);
  await hydrated(page);
}

/** Has the invitee make a passkey for the link on the admin's screen, and the admin propose it by its code. */
export async function answerAndPropose(admin, invitee) {
  await invitee.goto(await admin.getByRole("dialog").locator("code").innerText());
  await invitee.getByRole("button", { name: "Create a passkey" }).click();
  const code = await invitee.getByLabel("Key code").innerText();
  await admin.goto(new URL("/people", admin.url()).href);
  await admin.getByRole("button", { name: "Confirm key" }).click();
  await admin.getByLabel("Key code").fill(code);
  await admin.getByRole("button", { name: "Sign and propose" }).click();
  await expect(admin.getByRole("table").getByText(code)).toBeVisible();
}

/** Answers a founder's invitation. */
export async function takeSeat(page, link, name, id) {
  await page.goto(link);
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Short id").fill(id);
  await page.getByLabel("Email").fill(`${name.split(" ")[0].toLowerCase()}@bank.example`);
  await page.getByRole("button", { name: "Create a passkey" }).click();
}
