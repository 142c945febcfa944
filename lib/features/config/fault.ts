import { refuse } from "../../kernel/refusal";

/** A mistake in the file. Its `field` is the place, with a slash before each step, since names hold dots. */
export const faultIn = (path: readonly PropertyKey[], message: string) =>
  refuse("invalid", "invalid_config", message, ["", ...path].join("/"));
