import type { CheckParseAnswer } from "@cedar-policy/cedar-wasm/nodejs";
import type { Cedar } from "../../kernel/policy/cedar";

interface Exports extends Omit<Cedar, "preparsePolicySet"> {
  preparsePolicySet(idPointer: number, idLength: number, policies: unknown): CheckParseAnswer;
  memory: WebAssembly.Memory;
  __wbindgen_externrefs: WebAssembly.Table;
  __wbindgen_malloc(length: number, alignment: number): number;
  __wbindgen_start(): void;
}

/**
 * A new instance of cedar-wasm's module. The package's own loader for the web makes one instance and
 * never another, which leaves no way back from an exception; these are the imports that it supplies.
 */
export function instantiateCedar(compiled: WebAssembly.Module): Cedar {
  const textAt = (pointer: number, length: number) =>
    new TextDecoder("utf-8", { ignoreBOM: true }).decode(
      new Uint8Array(wasm.memory.buffer, pointer >>> 0, length),
    );

  function store(text: string): [pointer: number, length: number] {
    const bytes = new TextEncoder().encode(text);
    const pointer = wasm.__wbindgen_malloc(bytes.length, 1) >>> 0;
    new Uint8Array(wasm.memory.buffer).set(bytes, pointer);
    return [pointer, bytes.length];
  }

  const supplied: Record<string, (...args: never[]) => unknown> = {
    __wbg___wbindgen_is_undefined: (value: unknown) => value === undefined,
    __wbg___wbindgen_string_get(resultAt: number, text: string) {
      const place = store(text);
      new Uint32Array(wasm.memory.buffer, resultAt >>> 0, 2).set(place);
    },
    __wbg___wbindgen_throw(pointer: number, length: number) {
      throw new Error(textAt(pointer, length));
    },
    __wbg_parse: (pointer: number, length: number) => JSON.parse(textAt(pointer, length)),
    __wbg_stringify: (value: unknown) => JSON.stringify(value),
    __wbindgen_init_externref_table() {
      const offset = wasm.__wbindgen_externrefs.grow(4);
      wasm.__wbindgen_externrefs.set(0, undefined);
      [undefined, null, true, false].forEach((value, index) =>
        wasm.__wbindgen_externrefs.set(offset + index, value),
      );
    },
  };

  const imports: Record<string, WebAssembly.ModuleImports> = {};
  for (const { module, name } of WebAssembly.Module.imports(compiled)) {
    (imports[module] ??= {})[name] = supplied[name.replace(/_[0-9a-f]{16}$/, "")]!;
  }
  const wasm = new WebAssembly.Instance(compiled, imports).exports as unknown as Exports;
  wasm.__wbindgen_start();
  return { ...wasm, preparsePolicySet: (id, policies) => wasm.preparsePolicySet(...store(id), policies) };
}
