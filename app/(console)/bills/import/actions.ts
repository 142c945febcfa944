"use server";

import { signedIn } from "@/lib/doors/auth/signed-in";
import { importInvoices, previewInvoices } from "@/lib/features/records";

export async function previewBills(request: unknown) {
  const { gateway, caller } = await signedIn();
  return previewInvoices(gateway, caller, request);
}

export async function replaceLedger(request: unknown) {
  const { gateway, caller } = await signedIn();
  return importInvoices(gateway, caller, request);
}
