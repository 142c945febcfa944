import { SaxesParser } from "saxes";
import { FILE_TOO_LARGE, MAX_FILE_BYTES, type Bytes, type FileProblems } from "../file-problems";
import type { Element } from "./element";

const SLICE_BYTES = 64 * 1024;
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

/** Stops the parser from inside one of its callbacks. */
export class Unreadable extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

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
      const content = started ? text : text.trimStart();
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
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const decode = (slice: Uint8Array) => {
    try {
      return decoder.decode(slice, { stream: true });
    } catch {
      throw new Unreadable("not_utf8", "The file is not UTF-8, which ISO 20022 requires. Save it as UTF-8");
    }
  };
  let bytesRead = 0;
  try {
    for await (const piece of bytes) {
      if (bytesRead + piece.length > MAX_FILE_BYTES)
        throw new Unreadable(FILE_TOO_LARGE.code, FILE_TOO_LARGE.message);
      for (let start = 0; start < piece.length; start += SLICE_BYTES) {
        const slice = piece.subarray(start, start + SLICE_BYTES);
        builder.write(decode(slice), slice.length);
        await visitor.drain((bytesRead += slice.length));
      }
    }
    builder.close();
    return true;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    findings.problem(error.code, error.message);
    await visitor.drain(bytesRead);
    return false;
  }
}
