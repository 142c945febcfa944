import { Notice } from "@/components/ui/notice";
import { counted } from "@/components/ui/time-format";
import { readOperation } from "@/lib/features/connectors";
import { isRefusal } from "@/lib/kernel/refusal";
import { BeforeAfter } from "../changes/views/before-after";
import type { ChangeProps, ChangeViews } from "../changes/views/change-view";
import { operationFacts } from "./wording";

async function Definition({ change: { operation }, gateway, caller }: ChangeProps<"operation.define">) {
  const found = await readOperation(gateway, caller, operation.name);
  const before = isRefusal(found) ? undefined : found;
  return (
    <>
      {before && before.grants > 0 && (
        <Notice tone="warn" title={`${counted(before.grants, "grant")} will allow the new version`} />
      )}
      <BeforeAfter
        title="Operation"
        before={before && operationFacts(before.versions.at(-1)!.definition)}
        after={operationFacts(operation)}
      />
    </>
  );
}

export const OPERATION_VIEWS = {
  "operation.define": {
    shows: ["operation"],
    title: ({ operation }) => `Define the operation “${operation.title}” (${operation.name})`,
    Body: Definition,
  },
} satisfies Partial<ChangeViews>;
