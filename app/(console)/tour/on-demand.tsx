"use client";

import dynamic from "next/dynamic";

// The tour is one page. These load only with the step that shows them.
export const TamperBench = dynamic(async () => (await import("../log/tamper/tamper-bench")).TamperBench);
export const OwnPayment = dynamic(async () => (await import("./own-payment")).OwnPayment);
