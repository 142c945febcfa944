import type { Command } from "../../kernel/all-commands";
import { NOTHING_NEW } from "../../kernel/bank/bank-file";
import type { BankLine } from "../../kernel/bank/bank-line";
import type { BankStatus } from "../../kernel/bank/judge-status";
import { isRefusal } from "../../kernel/refusal";
import { newId } from "./agents";
import { adminsOf } from "./changes";
import { OWN_ACCOUNT, type Act, type BankWord } from "./model/acts";
import { accountTag, ANY_DIGEST, deed, eurosText, short, submit, tell, type Deed, type Realm } from "./realm";

/** What the connector answers. It may be wrong, and files may say otherwise later. */
export function answer(id: string, status: "executed" | "failed" | "unknown"): Deed[] {
  const settlement = status === "executed" ? "submitted" : undefined;
  return [
    deed(
      `the connector answers ${status} for ${short(id)}`,
      { intent: id, kind: "intent.settle", settlement, status },
      () => (status === "failed" ? [{ is: "reported", id, word: "refused", uploader: undefined }] : []),
    ),
  ];
}

/** The connector did not perform this attempt, and asks for another. */
export const putOff = (id: string, attempt: number): Deed[] => [
  deed(
    `the connector puts off attempt ${attempt} of ${short(id)}`,
    { attempt, code: "http_429", intent: id, kind: "intent.defer", waitSeconds: 1 },
    () => [{ is: "put off", id, attempt }],
  ),
];

export const accept = (id: string): Deed[] => [
  deed(`the connector accepts ${short(id)}`, { intent: id, kind: "intent.accept" }, () => [
    { is: "reported", id, word: "accepted", uploader: undefined },
  ]),
];

/** The model hears the bank even when the kernel finds nothing new in it, or ignoring the bank would be safe. */
function file(says: string, command: Command<"bank.book" | "bank.status">, act: Act): Deed[] {
  const delivering: Deed["do"] = (realm) => {
    const entry = submit(realm, command);
    if (!isRefusal(entry) || entry.code === NOTHING_NEW) tell(realm, act);
    return entry;
  };
  return [{ says: command.uploadedBy ? `${command.uploadedBy} uploads that ${says}` : says, do: delivering }];
}

const sourceOf = (realm: Realm, uploadedBy: string | undefined) => ({
  file: ANY_DIGEST,
  owner: adminsOf(realm)[0]!,
  uploadedBy,
});

type Booking = Pick<BankLine, "booking" | "direction" | "intent" | "isReturn" | "reverses"> & {
  euros: number;
  account: string;
};

function book(realm: Realm, uploader: string | undefined, { euros, account, ...booking }: Booking) {
  const day = new Date(realm.time).toISOString().slice(0, 10);
  const line = {
    part: 0,
    parts: 1,
    day,
    amount: eurosText(euros),
    counterparty: accountTag(account),
    ...booking,
  };
  return {
    kind: "bank.book" as const,
    account: OWN_ACCOUNT,
    lines: [line],
    texts: ANY_DIGEST,
    ...sourceOf(realm, uploader),
  };
}

export const REPORTS = {
  ACCP: ["accepted", { settlement: "accepted" }],
  ACSC: ["paid", { settlement: "accepted", isPaid: true }],
  "RJCT AC04": ["rejected", { settlement: "rejected", reason: "AC04" }],
  "RJCT NARR": ["rejected vaguely", { settlement: "rejected", reason: "NARR" }],
} satisfies Record<string, [BankWord, Omit<BankStatus, "intent">]>;

export function report(realm: Realm, id: string, code: keyof typeof REPORTS, uploader?: string): Deed[] {
  const [word, status] = REPORTS[code];
  return file(
    `the bank reports ${code} for ${short(id)}`,
    { kind: "bank.status", statuses: [{ intent: id, ...status }], ...sourceOf(realm, uploader) },
    { is: "reported", id, word, uploader, isInFile: true },
  );
}

/** The debit of a payment on a statement, or its coming back. */
export function bookPayment(realm: Realm, id: string, word: "paid" | "returned", uploader?: string): Deed[] {
  const { euros, account } = realm.model.requests.get(id)!;
  const way =
    word === "paid"
      ? { direction: "DBIT" as const }
      : { direction: "CRDT" as const, isReturn: true as const };
  const booking = { booking: realm.stage.tag(`${word} ${id}`), intent: id, euros, account, ...way };
  return file(`a statement shows ${short(id)} as ${word}`, book(realm, uploader, booking), {
    is: "reported",
    id,
    word,
    uploader,
    isInFile: true,
  });
}

export function credit(
  realm: Realm,
  euros: number,
  account: string,
  uploader?: string,
  booking = newId(realm),
): Deed[] {
  const command = book(realm, uploader, { booking, direction: "CRDT", euros, account });
  const says = `${account} pays in ${euros} EUR as ${short(booking)}`;
  return [
    deed(uploader ? `${uploader} uploads that ${says}` : says, command, () => [
      { is: "credited", id: `${booking}-0`, euros, account, uploader },
    ]),
  ];
}

export function recall(realm: Realm, id: string, euros: number): Deed[] {
  const { account } = realm.model.credits.get(id)!;
  const booking = realm.stage.tag(`recall ${id}`);
  const command = book(realm, undefined, {
    booking,
    direction: "DBIT",
    isReturn: true,
    reverses: id,
    euros,
    account,
  });
  return [
    deed(`the payer recalls ${euros} EUR of ${short(id)}`, command, () => [{ is: "recalled", id, euros }]),
  ];
}
