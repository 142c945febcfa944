import { Card } from "@/components/ui/card";
import { TextDiff } from "@/components/ui/text-diff";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listLibraries } from "@/lib/features/plans";
import { printModule } from "@/lib/formats/plans/print";
import { readLibrary } from "@/lib/kernel/plans/language/form-schema";
import type { ChangeViews } from "../../changes/views/change-view";

export const LIBRARY_VIEWS = {
  "library.publish": {
    shows: ["name", "form"],
    title: ({ name }) => `Publish the library ${name}`,
    async Body({ gateway, caller, change }) {
      const current = unwrapOrRedirect(await listLibraries(gateway, caller)).find(
        ({ name }) => name === change.name,
      );
      return (
        <Card title="Code" description="Printed from the form that plans will import, so it has no comments.">
          <TextDiff
            before={current?.code ?? ""}
            after={printModule(unwrapOrRedirect(readLibrary(change.form)))}
          />
        </Card>
      );
    },
  },
} satisfies Partial<ChangeViews>;
