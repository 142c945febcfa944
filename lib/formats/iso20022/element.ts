/** An XML element under its local name. Prefixes and namespaces differ by bank and country and say nothing. */
export interface Element {
  name: string;
  line: number;
  text: string;
  /** The `Ccy` attribute, the only one that these messages use. */
  currency: string | undefined;
  parent: Element | undefined;
  children: Element[];
}

export function childrenNamed(element: Element | undefined, name: string): Element[] {
  return element?.children.filter((child) => child.name === name) ?? [];
}

/** Follows child names down from an element. The order of siblings does not matter. */
export function find(element: Element | undefined, ...path: string[]): Element | undefined {
  for (const name of path) element = element?.children.find((child) => child.name === name);
  return element;
}

/** The text at a path with its white space collapsed, or undefined when there is none. */
export function textAt(element: Element | undefined, ...path: string[]): string | undefined {
  return (
    find(element, ...path)
      ?.text.trim()
      .replace(/\s+/g, " ") || undefined
  );
}

/** The text of a code that some versions give directly and others as a choice of `Cd` or `Prtry`. */
export function codeAt(element: Element | undefined, ...path: string[]): string | undefined {
  const code = find(element, ...path);
  return textAt(code, "Cd") ?? textAt(code, "Prtry") ?? textAt(code);
}
