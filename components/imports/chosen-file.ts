import { refuse, type Refusal } from "@/lib/kernel/refusal";

/** The bytes of the form's field `file`. They go to a server action, which takes only so much. */
export async function chosenFile(data: FormData, maxMegabytes: number): Promise<Uint8Array | Refusal> {
  const file = data.get("file") as File;
  if (file.size > maxMegabytes * 2 ** 20)
    return refuse("too_large", "too_large", `At most ${maxMegabytes} MB. Split the file`, "file");
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    return refuse(
      "invalid",
      "file_changed",
      "The file has changed since you chose it. Choose it again",
      "file",
    );
  }
}
