import { Snowflake } from "lucide-react";
import type { ButtonLook } from "@/components/ui/button";
import type { FreezeScope } from "@/lib/kernel/stops/freezes";
import { ChangeButton } from "./change-button";

export const scopeName = (scope: FreezeScope) =>
  scope.of === "realm" ? "the whole realm" : `the ${scope.of} ${scope.id}`;

/** Freezes the scope, or proposes lifting its freeze if it is `frozen`. */
export function FreezeButton({
  scope,
  frozen,
  ...look
}: { scope: FreezeScope; frozen?: boolean } & ButtonLook) {
  const name = scopeName(scope);
  if (frozen) {
    return (
      <ChangeButton
        {...look}
        change={{ kind: "freeze.lift", scope }}
        label="Unfreeze"
        title={`Unfreeze ${name}?`}
        confirm="Sign and propose"
      >
        <p>Once two admins have signed, it can act again. Stop here whatever should not go.</p>
      </ChangeButton>
    );
  }
  return (
    <ChangeButton
      variant="danger"
      {...look}
      withReason
      change={{ kind: "freeze.set", scope }}
      label={
        <>
          <Snowflake aria-hidden /> {scope.of === "realm" ? "Freeze everything" : "Freeze"}
        </>
      }
      title={`Freeze ${name}?`}
      confirm="Sign and freeze"
    >
      <p>
        From the moment that you sign, new intents are denied and nothing more is handed to a connector.
        Unfreezing takes two admins.
      </p>
    </ChangeButton>
  );
}
