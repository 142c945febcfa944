import { createHash, randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { describeDatabases } from "../../../testing/databases";
import { openRig } from "../../../testing/rig";
import { mediaTypeOf } from "./media-type";
import { readDocument } from "./read-document";
import { storeDocument } from "./store-document";

describeDatabases("documents", (dialect) => {
  test("a file comes back whole, to its own agent only, and a broken or repeated upload leaves nothing", async () => {
    const { gateway, agent } = await openRig({ dialect });
    await Promise.all([agent("bot"), agent("other")]);
    const { db } = gateway.store;
    const store = (chunks) => storeDocument(gateway, { realm: gateway.id, agent: "bot" }, chunks);
    const chunks = [randomBytes(700_000), randomBytes(700_000), randomBytes(9)];
    const whole = Buffer.concat(chunks);
    const digest = createHash("sha256").update(whole).digest("hex");

    expect(await store(chunks)).toEqual({ digest, bytes: whole.length, type: "application/octet-stream" });
    expect((await store([whole])).digest).toBe(digest);
    expect((await store([])).code).toBe("empty_document");
    function* cutOff() {
      yield whole;
      throw new Error("aborted");
    }
    await expect(store(cutOff())).rejects.toThrow("aborted");
    expect([await db.document.count(), await db.documentPart.count()]).toEqual([1, 2]);

    expect((await readDocument(gateway, "bot", digest, whole.length)).equals(whole)).toBe(true);
    expect((await readDocument(gateway, "bot", digest, 100)).code).toBe("too_large");
    expect((await readDocument(gateway, "other", digest, whole.length)).code).toBe("document_unknown");

    const edited = { where: { position: 1 }, data: { content: randomBytes(9) } };
    await gateway.store.write((tx) => tx.db.documentPart.updateMany(edited));
    await expect(readDocument(gateway, "bot", digest, whole.length)).rejects.toThrow("does not match");

    await gateway.store.write((tx) => tx.db.document.updateMany({ data: { bytes: 2 ** 31 - 1 } }));
    expect((await store([Buffer.from("a")])).bytes).toBe(1);
    expect(await store([Buffer.from("b")])).toMatchObject({
      code: "too_many_documents",
      message: expect.stringContaining("2 GB"),
    });
  });
});

test.each([
  ["%PDF-1.7", "application/pdf"],
  ["<html><script>alert(1)</script>", "text/plain"],
  ['<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>', "text/plain"],
  ["MZ\0\0", "application/octet-stream"],
])("%j is %s", (start, type) => expect(mediaTypeOf(Buffer.from(start))).toBe(type));
