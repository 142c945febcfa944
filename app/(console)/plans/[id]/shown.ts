import type { PlanDetail } from "@/lib/features/plans";
import type { Proof } from "@/lib/kernel/plans/language/admit";

export type Shown = Pick<PlanDetail, "inputs" | "payees" | "accounts" | "vote" | "today"> & { proof: Proof };
