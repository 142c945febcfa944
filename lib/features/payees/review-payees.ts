import type { PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { profileIn } from "../../formats/entries/profile-schemas";
import type { Contents } from "../../kernel/crypto/attachment";
import type { PayeeTerms } from "../../kernel/payees/payee-terms";
import { isRefusal } from "../../kernel/refusal";
import { readRegister } from "./keepers";
import { payeeDetails, sharedAccounts } from "./read-payee";

const ROWS_SHOWN = 200;

/** What a change would do to the register, with the most dangerous rows first. */
export async function reviewPayees(
  gateway: Gateway,
  caller: PersonCaller,
  entries: PayeeTerms[],
  attachments: Contents,
) {
  const all = await readRegister(gateway, caller, (state) => {
    const shared = sharedAccounts(state, entries);
    return entries.map((after) => {
      const before = state.payees.get(after.id);
      const content = attachments[after.details];
      return {
        after,
        before,
        details: content ? profileIn<"payee">(content) : undefined,
        redirected: before !== undefined && before.account !== after.account,
        remailed: false,
        sharesWith: shared.get(after.id),
      };
    });
  });
  if (isRefusal(all)) return all;
  for (const row of all) {
    const { before, after, details } = row;
    if (!before || !details?.email || before.details === after.details) continue;
    const was = (await payeeDetails(gateway, before.details))?.email;
    row.remailed = was !== details.email;
  }
  const danger = ({ redirected, sharesWith, remailed, before, after }: (typeof all)[number]) =>
    (redirected ? 16 : 0) +
    (before?.blocked && !after.blocked ? 8 : 0) +
    (sharesWith ? 4 : 0) +
    (remailed ? 2 : 0) +
    (before ? 1 : 0);
  const shown = all.toSorted((left, right) => danger(right) - danger(left)).slice(0, ROWS_SHOWN);
  return {
    added: all.filter(({ before }) => !before).length,
    redirected: all.filter(({ redirected }) => redirected).length,
    remailed: all.filter(({ remailed }) => remailed).length,
    blocked: all.filter(({ before, after }) => after.blocked && !before?.blocked).length,
    unblocked: all.filter(({ before, after }) => before?.blocked && !after.blocked).length,
    shared: all.filter(({ sharesWith }) => sharesWith).length,
    rows: await Promise.all(
      shown.map(async (row) => ({
        ...row,
        was: row.before && (await payeeDetails(gateway, row.before.details)),
      })),
    ),
  };
}
