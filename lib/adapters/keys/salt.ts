import { randomUUID } from "node:crypto";

/** 122 random bits. Node draws these from a pool, which is far quicker than `randomBytes` each time. */
export const newSalt = (): string => randomUUID();
