import type { Author } from "@/lib/kernel/state";

export const authorName = ({ of, id }: Author) =>
  ({
    operator: "the operator",
    key: `the key ${id}`,
    agent: `the agent ${id}`,
    directory: "the company directory",
  })[of];
