import { expect } from "vitest";
import { readHead } from "../adapters/store/entries";
import { bundleText } from "../features/evidence/bundle";
import { trustOf } from "../verify/trust";
import { verifyBundle } from "../verify/verify";

/** The gateway's whole log as a bundle, under its head or the one given. It logs nothing. */
export async function bundleOf(gateway, head, options) {
  let text = "";
  for await (const page of bundleText(
    gateway,
    head ?? (await readHead(gateway.store.db, gateway.id)),
    options,
  ))
    text += page;
  return text;
}

/** Verifies a bundle against the gateway's founding keys. It requires no witness unless `trust` does. */
export async function verifyText(gateway, text, { trust = {}, ...options } = {}) {
  const { crypto, policy } = gateway;
  const pinned = { ...trustOf(crypto, gateway.peek()), quorum: 0, ...trust };
  return (await verifyBundle({ crypto, policy, trust: pinned }, [Buffer.from(text)], options)).report;
}

/** Asserts that an auditor would find the gateway's log valid. */
export async function expectVerified(gateway) {
  const report = await verifyText(gateway, await bundleOf(gateway));
  expect(report.findings).toEqual([]);
  return report;
}
