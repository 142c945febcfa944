import { join } from "node:path";
import { z } from "zod";
import { readJsonFile, writeJsonFile } from "../adapters/store/json-file";
import type { ClockMark } from "./clock";
import type { Dependencies } from "./gateway";

const markSchema = z.object({
  time: z.number(),
  uptime: z.number(),
  boot: z.string().optional(),
  setBacks: z.number(),
});

const markPath = (folder: string, realm: string) => join(folder, `clock.${realm}.json`);

// A mark only spares a server the wait for a second clock, so nothing fails for want of one.

export function readMark({ folder, log }: Dependencies, realm: string): ClockMark | undefined {
  try {
    return markSchema.optional().parse(readJsonFile(markPath(folder, realm)));
  } catch (error) {
    return void log.warn({ err: error }, "The clock's mark could not be read");
  }
}

export function writeMark({ folder, log }: Dependencies, realm: string, mark: ClockMark | undefined): void {
  try {
    if (mark) writeJsonFile(markPath(folder, realm), mark);
  } catch (error) {
    log.warn({ err: error }, "The clock's mark could not be written");
  }
}
