import { counted } from "@/components/ui/time-format";
import { keyCode } from "@/lib/features/people/browser";
import type { ChangeProps, ChangeViews } from "./change-view";
import { BeforeAfter } from "./before-after";

function DrafterChange({ change: { id, name, key }, gateway }: ChangeProps<"drafter.set">) {
  const held = gateway.peek().drafters.get(id);
  const factsOf = (drafter: { name: string; key: typeof key }) => ({
    Name: drafter.name,
    "Key code": keyCode(gateway.crypto, drafter.key),
    May: "Draft changes for admins to sign, and nothing else",
  });
  return <BeforeAfter title="Drafting key" before={held && factsOf(held)} after={factsOf({ name, key })} />;
}

export const CONFIG_VIEWS = {
  "config.apply": {
    // The page shows each part through the part's own view. `asOf` only says how their dates were chosen.
    shows: ["asOf", "parts"],
    title: ({ parts }) => `Apply the realm file: ${counted(parts.length, "part")}`,
  },
  "drafter.set": {
    shows: ["id", "name", "key"],
    title: ({ id }) => `Let the key ${id} draft changes`,
    Body: DrafterChange,
  },
  "drafter.remove": { shows: ["id"], title: ({ id }) => `Remove the drafting key ${id}` },
} satisfies Partial<ChangeViews>;
