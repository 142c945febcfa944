import { Document, isScalar, visit, type YAMLMap, type YAMLSeq } from "yaml";
import type { Gateway } from "../../engine/gateway";
import { sections } from "./all-sections";
import { readRealm } from "./read-realm";
import type { Fields } from "./section";
import { withoutVariables } from "./variables";

const FLOW_CHARACTERS = 80;

/** The realm as the value of a realm file. An empty section is kept, so that what joins it later is a difference. */
export async function configOf(gateway: Gateway): Promise<Fields> {
  const realm = await readRealm(gateway);
  const written = sections.map(([name, section]) => [name, section.write(realm)]);
  return withoutVariables(JSON.parse(JSON.stringify(Object.fromEntries(written))) as Fields);
}

/** As a person would write it: a short list or mapping on one line, and a blank line between sections. */
export function configText(config: Fields): string {
  const document = new Document(config, { aliasDuplicateObjects: false, merge: true });
  function shorten(_key: unknown, node: YAMLMap | YAMLSeq, path: readonly unknown[]) {
    // The path starts with the document, its mapping and a section's heading.
    if (path.length <= 3) return;
    const text = JSON.stringify(node);
    node.flow = text.length <= FLOW_CHARACTERS && !text.includes("\\n");
  }
  visit(document, { Map: shorten, Seq: shorten });
  for (const { key } of (document.contents as YAMLMap).items.slice(1))
    if (isScalar(key)) key.spaceBefore = true;
  return document.toString({ lineWidth: 0, blockQuote: "literal" });
}
