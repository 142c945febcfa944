import type { Gateway } from "../../engine/gateway";
import { takingTurns } from "../../engine/in-turns";
import { profileIn } from "../../formats/entries/profile-schemas";
import { partsOf, type Change } from "../../kernel/all-changes";
import type { Contents } from "../../kernel/crypto/attachment";
import { canonical } from "../../kernel/crypto/canonical";
import { refuse, type Refusal } from "../../kernel/refusal";

// The kernel cannot read details, so a change says when new ones matter to no payment, and the door holds it to that.

/** The one field of each kind of profile that no payment depends on. */
const INCIDENTAL = { payees: "email", accounts: "name" };

interface Edit {
  of: keyof typeof INCIDENTAL;
  terms: { id: string; details: string; amends?: string | undefined };
}

const editsIn = (change: Change) =>
  partsOf(change).flatMap((part): Edit[] => {
    if (part.kind === "payees.set") return part.payees.map((terms) => ({ of: "payees", terms }));
    return part.kind === "account.set" ? [{ of: "accounts", terms: part }] : [];
  });

async function isAmendment(gateway: Gateway, { of, terms }: Edit, former: string, profiles: Contents) {
  const [was, is] = [await gateway.profile(former), profiles[terms.details]].map(
    (content) => content && canonical({ ...profileIn(content), [INCIDENTAL[of]]: undefined }),
  );
  return was !== undefined && was === is;
}

/** Sets `amends` wherever it is true, so that the change cancels nothing for it. */
export async function markAmendments(gateway: Gateway, change: Change, profiles: Contents): Promise<void> {
  const giveWay = takingTurns();
  for (const edit of editsIn(change)) {
    await giveWay();
    const former = gateway.peek()[edit.of].get(edit.terms.id)?.details;
    if (former && former !== edit.terms.details && (await isAmendment(gateway, edit, former, profiles)))
      edit.terms.amends = former;
  }
}

export async function checkAmendments(
  gateway: Gateway,
  change: Change,
  profiles: Contents,
): Promise<Refusal | undefined> {
  const giveWay = takingTurns();
  for (const edit of editsIn(change)) {
    await giveWay();
    const { id, amends } = edit.terms;
    if (amends && !(await isAmendment(gateway, edit, amends, profiles)))
      return refuse("invalid", "invalid_profile", `More than the ${INCIDENTAL[edit.of]} of ${id} changes`);
  }
  return undefined;
}
