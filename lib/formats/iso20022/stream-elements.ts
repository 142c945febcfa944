import { SaxesParser } from "saxes";
import { textOf } from "../decode";
import { Unreadable, type Bytes, type FileProblems } from "../file-problems";
import type { Element } from "./element";

const MAX_DEPTH = 64;
const MAX_HELD_ELEMENTS = 200_000;
const MAX_BYTES_BETWEEN_TAGS = 4 * 1024 * 1024;

interface ElementVisitor {
  opened(element: Element): void;
  /** Returns true when it has finished with the element, which is then dropped from its parent. */
  closed(element: Element): boolean;
  /** Awaited after each slice, so that a slow consumer holds the reading back. */
  drain(bytesRead: number): void | Promise<void>;
}

/** What the parser has against a second document after the first, which is how some banks deliver several. */
const NEXT_DOCUMENT = /XML declaration must be at the start|expected (one of|the name)/;

function treeBuilder(visitor: ElementVisitor) {
  const parser = new SaxesParser();
  const heldAtOpening: number[] = [];
  let current: Element | undefined;
  let held = 0;
  let bytesSinceTag = 0;
  const tooLarge = (message: string) => new Unreadable("too_large", `Line ${parser.line}: ${message}`);
  const addText = (text: string) => {
    if (current && current.children.length === 0) current.text += text;
  };

  parser.on("error", ({ message }) => {
    if (message.includes("only one root") || (!current && NEXT_DOCUMENT.test(message))) return;
    const cause = message.replace(/^\d+:\d+: /, "").slice(0, 200);
    throw new Unreadable("malformed_xml", `Line ${parser.line}: the XML is damaged or cut short (${cause})`);
  });
  parser.on("doctype", () => {
    throw new Unreadable(
      "doctype",
      "The file has a DOCTYPE. Bank files need none, and none is ever processed",
    );
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("opentag", ({ name, attributes }) => {
    bytesSinceTag = 0;
    if (heldAtOpening.push(held++) > MAX_DEPTH) throw tooLarge(`elements nest more than ${MAX_DEPTH} deep`);
    if (held > MAX_HELD_ELEMENTS) throw tooLarge(`one record has more than ${MAX_HELD_ELEMENTS} elements`);
    const element: Element = {
      name: name.slice(name.indexOf(":") + 1),
      line: parser.line,
      text: "",
      currency: attributes.Ccy,
      parent: current,
      children: [],
    };
    current?.children.push(element);
    current = element;
    visitor.opened(element);
  });
  parser.on("closetag", () => {
    const element = current!;
    const heldBefore = heldAtOpening.pop()!;
    current = element.parent;
    if (!visitor.closed(element)) return;
    current?.children.pop();
    if (current) current.text = "";
    held = heldBefore;
  });

  let started = false;
  return {
    write(text: string, byteLength: number) {
      bytesSinceTag += byteLength;
      // Blank lines before the XML declaration are not well-formed, but are common and harmless.
      const content = (started ? text : text.trimStart()).replaceAll("\uFEFF", "");
      started ||= content !== "";
      parser.write(content);
      if (bytesSinceTag > MAX_BYTES_BETWEEN_TAGS) throw tooLarge("one tag or value is longer than 4 MB");
    },
    close: () => parser.close(),
  };
}

/** Parses XML of any size in bounded memory. Returns whether it reached the end of a well-formed file. */
export async function streamElements(bytes: Bytes, visitor: ElementVisitor, findings: FileProblems) {
  const builder = treeBuilder(visitor);
  let read = 0;
  const isWhole = await findings.catching(async () => {
    for await (const { text, bytesRead } of textOf(bytes, true)) {
      builder.write(text, bytesRead - read);
      await visitor.drain((read = bytesRead));
    }
    builder.close();
  });
  await visitor.drain(read);
  return isWhole;
}
