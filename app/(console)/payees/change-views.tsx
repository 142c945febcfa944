import { attributesText } from "@/components/attributes/wording";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import { counted } from "@/components/ui/time-format";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { reviewPayees } from "@/lib/features/payees";
import { describeAccount, type PayeeDetails } from "@/lib/kernel/catalogue/bank-account";
import type { PayeeTerms } from "@/lib/kernel/payees/payee-terms";
import { BeforeAfter } from "../changes/views/before-after";
import type { ChangeProps, ChangeViews } from "../changes/views/change-view";
import { NowAndBefore } from "./now-and-before";
import { VerificationBadge } from "./verification-badge";
import { addressText, VERIFIED_BY } from "./wording";

const factsOf = (
  { groups, verification, blocked, attributes }: PayeeTerms,
  details: PayeeDetails | undefined,
) => ({
  Name: details?.name,
  Account: details && describeAccount(details.account),
  Address: details?.address && addressText(details.address),
  Email: details?.email,
  "Verified by": VERIFIED_BY[verification],
  Groups: groups.join(", "),
  Attributes: attributesText(attributes),
  Blocked: blocked ? "Yes" : "No",
});

async function PayeesChange({ change, attachments, gateway, caller }: ChangeProps<"payees.set">) {
  const { added, redirected, remailed, blocked, unblocked, shared, rows } = unwrapOrRedirect(
    await reviewPayees(gateway, caller, change.payees, attachments),
  );
  const total = change.payees.length;
  const { before, was, after, details, sharesWith } = rows[0]!;
  return (
    <>
      {redirected > 0 && (
        <Notice
          tone="warn"
          title={`This changes where ${total === 1 ? "the payee is" : `${counted(redirected, "payee")} will be`} paid`}
        >
          Confirm it yourself, through a contact that you had before the request came. You will not be able to
          approve payments to the new account.
        </Notice>
      )}
      {remailed > 0 && (
        <Notice
          tone="warn"
          title={`This changes where ${total === 1 ? "the payee is" : `${counted(remailed, "payee")} will be`} mailed`}
        >
          Agents can send to that address whatever their grants let them tell the payee.
        </Notice>
      )}
      {total > 1 && blocked > 0 && <Notice tone="warn" title={`This blocks ${counted(blocked, "payee")}`} />}
      {total > 1 && unblocked > 0 && (
        <Notice tone="warn" title={`This unblocks ${counted(unblocked, "payee")}`} />
      )}
      {shared > 0 && (
        <Notice
          tone="warn"
          title={
            total === 1
              ? `The same account is registered as ${sharesWith!.join(", ")}`
              : `${counted(shared, "payee")} would share an account with another`
          }
        >
          This may be one supplier, registered twice. Each entry has its own bills, limits and history.
        </Notice>
      )}
      {total === 1 ? (
        <BeforeAfter
          title="Payee"
          before={before && factsOf(before, was)}
          after={factsOf({ attributes: before?.attributes, ...after }, details)}
        />
      ) : (
        <Card
          flush
          title={`${added.toLocaleString("en")} new, ${(total - added).toLocaleString("en")} already registered`}
          description={
            rows.length < total &&
            `The first ${rows.length}, with changed accounts and emails first. All are under “Exactly what is signed”.`
          }
        >
          <Table
            label="Payees"
            rows={rows}
            rowKey={(row) => row.after.id}
            columns={[
              {
                header: "Payee",
                cell: (row) => (
                  <>
                    <UntrustedText text={row.details?.name ?? row.after.id} />{" "}
                    {!row.before && <Badge tone="accent">New</Badge>}{" "}
                    {row.sharesWith && <Badge tone="warn">Shared account</Badge>}
                    {row.was && row.was.name !== row.details?.name && (
                      <p className="text-xs text-warn">
                        was <UntrustedText text={row.was.name} />
                      </p>
                    )}
                    {row.details?.address && (
                      <UntrustedText
                        text={addressText(row.details.address)}
                        className="block text-xs text-muted"
                      />
                    )}
                    {row.was?.address &&
                      addressText(row.was.address) !==
                        (row.details?.address && addressText(row.details.address)) && (
                        <p className="text-xs text-warn">
                          address was <UntrustedText text={addressText(row.was.address)} />
                        </p>
                      )}
                    {row.details?.email && <p className="text-xs text-muted">{row.details.email}</p>}
                    {row.was && row.was.email !== row.details?.email && (
                      <p className="text-xs text-warn">email was {row.was.email ?? "not set"}</p>
                    )}
                  </>
                ),
              },
              {
                header: "Account",
                cell: (row) => (
                  <div className="font-mono text-xs">
                    {row.details && describeAccount(row.details.account)}
                    {row.redirected && (
                      <p className="text-warn">
                        was {row.was ? describeAccount(row.was.account) : "another"}
                      </p>
                    )}
                  </div>
                ),
              },
              {
                header: "Groups",
                cell: ({ before, after }) => (
                  <NowAndBefore now={after.groups.join(", ")} before={before?.groups.join(", ")} />
                ),
              },
              ...(rows.some((row) => row.after.attributes)
                ? [
                    {
                      header: "Attributes",
                      cell: (row: (typeof rows)[number]) => (
                        <NowAndBefore
                          now={attributesText(row.after.attributes ?? row.before?.attributes)}
                          before={row.before && attributesText(row.before.attributes)}
                        />
                      ),
                    },
                  ]
                : []),
              {
                header: "Verified by",
                cell: (row) => (
                  <>
                    <VerificationBadge {...row.after} />{" "}
                    {row.before?.blocked && !row.after.blocked && <Badge tone="warn">Unblocked</Badge>}
                  </>
                ),
              },
            ]}
          />
        </Card>
      )}
    </>
  );
}

const DEEDS = {
  registers: "Register",
  renumbers: "Change the bank account of",
  blocks: "Block",
  unblocks: "Unblock",
  edits: "Edit",
};

export const PAYEE_VIEWS = {
  "payees.set": {
    shows: ["payees"],
    async title({ payees }, nameOf, editOf) {
      if (payees.length > 1) return `Register or change ${counted(payees.length, "payee")}`;
      const { id, details, blocked } = payees[0]!;
      const edit = await editOf({ kind: "payee", id, digest: details, blocked });
      return `${DEEDS[edit]} the payee ${await nameOf("payee", id)}`;
    },
    Body: PayeesChange,
  },
} satisfies Partial<ChangeViews>;
