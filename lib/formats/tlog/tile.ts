import { concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { TILE_HEIGHT } from "../../kernel/tlog/frontier";
import { HASH_BYTES } from "../../kernel/tlog/merkle";

// c2sp.org/tlog-tiles

export const TILE_WIDTH = 2 ** TILE_HEIGHT;

/** The first `width` hashes of a tile, or at level "entries" the leaves under the same level-0 tile. */
export interface Tile<Level = number> {
  level: Level;
  index: number;
  width: number;
}

type AnyTile = Tile<number | "entries">;

const TILE_PATH = /^tile\/(entries|[1-5]?\d|6[0-3])\/((?:x\d{3}\/){0,4}\d{3})(?:\.p\/([1-9]\d{0,2}))?$/;

/** How much of a tile exists in a tree of `size` leaves. */
export function tileWidth({ level, index }: Omit<AnyTile, "width">, size: number): number {
  const nodes = level === "entries" ? size : Math.floor(size / TILE_WIDTH ** level);
  return Math.max(0, Math.min(TILE_WIDTH, nodes - index * TILE_WIDTH));
}

export function tilePath({ level, index, width }: AnyTile): string {
  const digits = String(index);
  const groups = digits.padStart(Math.ceil(digits.length / 3) * 3, "0").replace(/(\d{3})(?=\d)/g, "x$1/");
  return `tile/${level}/${groups}${width < TILE_WIDTH ? `.p/${width}` : ""}`;
}

/** Undefined unless `path` is the one spelling of a tile's path. */
export function parseTilePath(path: string): AnyTile | undefined {
  const [, level, groups, width] = TILE_PATH.exec(path) ?? [];
  if (!level || !groups) return undefined;
  const tile: AnyTile = {
    level: level === "entries" ? level : Number(level),
    index: Number(groups.replace(/\D/g, "")),
    width: width ? Number(width) : TILE_WIDTH,
  };
  return tilePath(tile) === path ? tile : undefined;
}

export function splitHashTile(bytes: Uint8Array): Uint8Array[] {
  return Array.from({ length: Math.floor(bytes.length / HASH_BYTES) }, (_, position) =>
    bytes.subarray(position * HASH_BYTES, (position + 1) * HASH_BYTES),
  );
}

/** Each leaf follows its length as a big-endian uint16. */
export function joinEntryTile(leaves: string[]): Uint8Array {
  const parts = leaves.flatMap((leaf) => {
    const bytes = utf8ToBytes(leaf);
    return [Uint8Array.of(bytes.length >> 8, bytes.length & 0xff), bytes];
  });
  return concatBytes(...parts);
}
