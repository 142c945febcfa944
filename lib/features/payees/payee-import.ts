import { z } from "zod";
import { newSalt } from "../../adapters/keys/salt";
import type { PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { inTurns, takingTurns } from "../../engine/in-turns";
import { profileIn } from "../../formats/entries/profile-schemas";
import { sealPayee } from "../../formats/entries/profiles";
import { FileProblems, quoted } from "../../formats/file-problems";
import type { PayeeRow } from "../../formats/tables/payee-list";
import { displayAccount } from "../../kernel/catalogue/bank-account";
import { idSchema } from "../../kernel/catalogue/names";
import { attach, attachedText, type Attachment } from "../../kernel/crypto/attachment";
import { canonical } from "../../kernel/crypto/canonical";
import { payeeTermsSchema, type PayeeTerms } from "../../kernel/payees/payee-terms";
import { isRefusal, parseWith, type ExplainedReason, type Refusal } from "../../kernel/refusal";
import type { Payee } from "../../kernel/state";
import { draftChange, type Draft } from "../changes/drafts";
import { checkKeeper } from "./keepers";
import { payeesByAccount } from "./payees-by-account";
import { payeesByName } from "./payees-by-name";
import { payeeDetails } from "./read-payee";

const requestSchema = z.object({
  file: z.instanceof(Uint8Array),
  /** How the account numbers in the file were confirmed, and the groups for new payees that name none. */
  verification: payeeTermsSchema.shape.verification,
  groups: payeeTermsSchema.shape.groups,
});

interface PreviewRow extends Pick<PayeeTerms, "id" | "groups"> {
  row: number;
  name: string;
  account: string;
  effect: "account_changed" | "changed" | "new" | "unchanged";
  /** What the register holds now. Its name and account are absent once erased. */
  before: { name: string | undefined; account: string | undefined; groups: string[] } | undefined;
}

export interface PayeePreview {
  rows: PreviewRow[];
  problems: ExplainedReason[];
  warnings: ExplainedReason[];
  /** Absent when the file has problems or would change nothing. */
  draft?: Draft;
}

/** A row's own id, or else that of the payee who has its account, or else a new one that tells nothing. */
function idOf(row: PayeeRow, account: string, holders: Payee[], namesake: string | undefined) {
  if (row.id !== undefined) {
    const id = idSchema.safeParse(row.id.toLowerCase());
    return id.data ?? { fault: `the id ${quoted(row.id)}. ${id.error!.issues[0]!.message}` };
  }
  const holder = holders.length === 1 ? holders[0] : holders.find(({ id }) => id === namesake);
  if (holder) return holder.id;
  if (holders.length > 0) return { fault: "several payees have this account. Say which in an Id column" };
  // Adding it quietly as a new payee would hide a change of bank details from approvers.
  return namesake
    ? {
        fault: `the payee ${namesake} has this name and another account. In an Id column, give that id to change its account, or a new id to add a payee`,
      }
    : `p-${account.slice(0, 12)}`;
}

/** What the file leaves out stays as it is, and unchanged details keep their digest. */
async function detailsOf(
  gateway: Gateway,
  { details }: PayeeRow,
  before: Payee | undefined,
  sameAccount: boolean,
): Promise<Attachment> {
  const content = before && (await gateway.profile(before.details));
  const held = content ? profileIn<"payee">(content) : undefined;
  const isAlike = sameAccount && held?.account.scheme === details.account.scheme;
  const text = canonical({
    ...held,
    ...details,
    account: { ...(isAlike && held.account), ...details.account },
  });
  return content && attachedText(content) === text
    ? { digest: before.details, content }
    : attach(gateway.crypto, newSalt(), text);
}

function effectOf(terms: PayeeTerms, before: Payee | undefined): PreviewRow["effect"] {
  if (!before) return "new";
  if (before.account !== terms.account) return "account_changed";
  const isSame =
    before.details === terms.details && before.groups.toSorted().join() === terms.groups.toSorted().join();
  return isSame ? "unchanged" : "changed";
}

/** Sets a list of payees against the register. */
export async function comparePayeeList(gateway: Gateway, request: z.infer<typeof requestSchema>) {
  const { payees: listed, problems, warnings } = await gateway.readList("payees", request.file);
  const { tag } = await gateway.sealer();
  const sealed = await inTurns(listed, ({ details }) => sealPayee(tag, details));
  const holders = await payeesByAccount(
    gateway,
    sealed.map(({ account }) => account),
  );
  const named = await payeesByName(
    gateway,
    listed.map(({ details }) => details.name),
  );
  const findings = new FileProblems();
  const rows = new Map<string, PreviewRow>();
  const changed: { terms: PayeeTerms; attachment: Attachment }[] = [];

  const giveWay = takingTurns();
  for (const [position, row] of listed.entries()) {
    await giveWay();
    const complain = (fault: string) => findings.problem("invalid_row", `Row ${row.row}: ${fault}`);
    const { account, country } = sealed[position]!;
    const id = idOf(row, account, holders.get(account) ?? [], named(row.details.name).at(-1));
    const badGroup = row.groups.find((group) => !idSchema.safeParse(group).success);
    if (typeof id !== "string") complain(id.fault);
    else if (rows.has(id))
      complain(`row ${rows.get(id)!.row} is already the payee ${id}. Give each its own Id`);
    else if (badGroup)
      complain(`the group ${quoted(badGroup)} may hold only letters, digits, hyphens and underscores`);
    else {
      const before = gateway.peek().payees.get(id);
      const sameAccount = before?.account === account;
      const attachment = await detailsOf(gateway, row, before, sameAccount);
      const groups = row.groups.length > 0 ? [...new Set(row.groups)] : (before ?? request).groups;
      const { verification } = sameAccount ? before : request;
      const terms = {
        id,
        details: attachment.digest,
        account,
        country,
        groups,
        verification,
        blocked: before?.blocked ?? false,
      };
      const effect = effectOf(terms, before);
      const held = before && (await payeeDetails(gateway, before.details));
      rows.set(id, {
        row: row.row,
        id,
        name: row.details.name,
        account: displayAccount(row.details.account),
        groups,
        effect,
        before: before && {
          name: held?.name,
          account: held && displayAccount(held.account),
          groups: before.groups,
        },
      });
      if (effect !== "unchanged") changed.push({ terms, attachment });
    }
  }

  return { rows: [...rows.values()], problems: [...problems, ...findings.problems], warnings, changed };
}

/** Drafts the one change that imports a list of payees. */
export async function previewPayeeImport(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<PayeePreview | Refusal> {
  const request = (await checkKeeper(gateway, caller)) ?? parseWith(requestSchema, input);
  if (isRefusal(request)) return request;
  const { changed, ...preview } = await comparePayeeList(gateway, request);
  if (preview.problems.length > 0 || changed.length === 0) return preview;
  const payees = changed.map(({ terms }) => terms);
  const change = { kind: "payees.set", payees };
  const draft = await draftChange(gateway, caller, change, {
    attachments: changed.map(({ attachment }) => attachment),
  });
  return isRefusal(draft) ? draft : { ...preview, draft };
}
