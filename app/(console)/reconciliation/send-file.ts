import type { Imported, ImportProgress } from "@/lib/features/bank";
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from "@/lib/formats/file-problems";
import { refuse, type Refusal } from "@/lib/kernel/refusal";

export type Progress = ImportProgress | { stage: "uploading"; fraction: number };

const unanswered = refuse(
  "unavailable",
  "no_answer",
  "No answer came back. Import the file again: nothing in it can count twice.",
);

/** `fetch` cannot say how much of a body it has sent. */
export function sendFile(file: File, onProgress: (progress: Progress) => void): Promise<Imported | Refusal> {
  if (file.size > MAX_FILE_BYTES) return Promise.resolve({ refused: "too_large", ...FILE_TOO_LARGE });
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    function lastLine(): { progress?: Progress; result?: Imported | Refusal } {
      const isOurs = request.getResponseHeader("content-type") === "application/jsonl";
      return JSON.parse((isOurs && request.responseText.split("\n").at(-2)) || "{}");
    }
    request.upload.onprogress = ({ loaded, total }) =>
      onProgress({ stage: "uploading", fraction: loaded / total });
    request.onprogress = () => {
      const { progress } = lastLine();
      if (progress) onProgress(progress);
    };
    request.onloadend = () => resolve(lastLine().result ?? unanswered);
    request.open("POST", `/reconciliation/upload?${new URLSearchParams({ name: file.name })}`);
    request.setRequestHeader("content-type", "application/octet-stream");
    request.send(file);
  });
}
