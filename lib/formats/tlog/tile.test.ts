import { expect, test } from "vitest";
import { nodePrimitives as crypto } from "../../adapters/keys/node-primitives";
import { openCheckpoint } from "../../kernel/tlog/checkpoint";
import { treeOf } from "../../kernel/tlog/testing/tree";
import { conformanceJson, describeConformance } from "../../testing/conformance";
import { joinEntryTile, parseTilePath, tilePath, tileWidth } from "./tile";

test.each([
  ["tile/0/000", { level: 0, index: 0, width: 256 }],
  ["tile/2/x001/x234/067.p/8", { level: 2, index: 1_234_067, width: 8 }],
  ["tile/entries/x001/000.p/255", { level: "entries", index: 1000, width: 255 }],
])("%s names one tile", (path, tile) => {
  expect(parseTilePath(path)).toEqual(tile);
  expect(tilePath(tile)).toBe(path);
});

test.each([
  "0/0",
  "0/x000/001",
  "00/001",
  "64/000",
  "0/000.p/0",
  "0/000.p/256",
  "0/000.p/01",
  "0/000/",
  "0/../000",
])("tile/%s names none", (path) => expect(parseTilePath(`tile/${path}`)).toBeUndefined());

test("a tree of 70,000 leaves has the tiles that the specification lists", () => {
  const widths = [
    [0, 272],
    [0, 273],
    [0, 274],
    [1, 0],
    [1, 1],
    [2, 0],
    [3, 0],
  ].map(([level, index]) => tileWidth({ level, index }, 70_000));
  expect(widths).toEqual([256, 112, 0, 256, 17, 1, 0]);
});

describeConformance("a log written by Tessera", () => {
  const { vkey, entries, checkpointBySize, tilesBase64 } = conformanceJson("checkpoints", "tessera-log.json");

  test("has the same root at every size", () => {
    for (const [size, note] of checkpointBySize.entries()) {
      expect(openCheckpoint(crypto, note, [vkey])).toMatchObject(treeOf(entries.slice(0, size)).head());
    }
  });

  test.each(Object.entries(tilesBase64))("has the same bytes at %s", async (path, expected) => {
    const tile = parseTilePath(path);
    const bytes =
      tile.level === "entries"
        ? joinEntryTile(entries.slice(0, tile.width))
        : Buffer.concat(await treeOf(entries).readTile(tile));
    expect(crypto.toBase64(bytes, "base64")).toBe(expected);
  });
});
