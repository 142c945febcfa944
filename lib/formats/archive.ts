import { Uint8ArrayReader, ZipReader, type FileEntry } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { MAX_FILE_BYTES, quoted, Unreadable, type Bytes } from "./file-problems";

const MAX_MEMBERS = 5000;

/** What a desktop adds to a folder that it packs. */
const CLUTTER = /(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/i;

const damaged = (error: unknown) =>
  new Unreadable(
    "malformed_zip",
    `The ZIP archive or Excel workbook is damaged or cut short (${(error as Error).message})`,
  );

/** The library stops a member that outgrows its declared size, so those sizes bound the whole. */
async function* unpacked(member: FileEntry): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const reader = readable.getReader();
  let failure: Unreadable | undefined;
  const writing = member.getData(writable, { checkCrc32: true }).catch((error: unknown) => {
    failure = damaged(error);
    return reader.cancel().catch(() => undefined);
  });
  try {
    for (;;) {
      const { value } = await reader.read().catch((error: unknown) => Promise.reject(damaged(error)));
      if (!value) break;
      yield value;
    }
    await writing;
    if (failure) throw failure;
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

export interface Member {
  name: string;
  size: number;
  open(): Bytes;
}

/** An archive's files in order of name. Its limits are checked before anything is unpacked. */
export async function membersOf(archive: Uint8Array): Promise<Member[]> {
  const members: Member[] = [];
  let [count, total] = [0, 0];
  try {
    const zip = new ZipReader(new Uint8ArrayReader(archive), { useWebWorkers: false });
    for await (const entry of zip.getEntriesGenerator()) {
      const { filename: name, uncompressedSize: size } = entry;
      if (++count > MAX_MEMBERS) throw new Unreadable("too_large", "An archive holds at most 5,000 files");
      if (entry.directory || CLUTTER.test(name)) continue;
      if ((total += size) > MAX_FILE_BYTES)
        throw new Unreadable("too_large", "An archive unpacks to at most 200 MB");
      if (entry.encrypted)
        throw new Unreadable("encrypted", `${quoted(name)} has a password. Unpack the archive first`);
      members.push({ name, size, open: () => unpacked(entry) });
    }
  } catch (error) {
    throw error instanceof Unreadable ? error : damaged(error);
  }
  return members.sort((one, other) => (one.name < other.name ? -1 : 1));
}

export const isOfficeDocument = (members: Member[]) =>
  members.some(
    ({ name }) => name === "[Content_Types].xml" || name === "xl/workbook.xml" || name === "mimetype",
  );
