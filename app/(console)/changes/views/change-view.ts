import type { ReactNode } from "react";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import type { EditOf, NameOf } from "@/lib/features/changes";
import type { Change, ChangeKind } from "@/lib/kernel/all-changes";
import type { Contents } from "@/lib/kernel/crypto/attachment";
import type { RealmState } from "@/lib/kernel/state";

export interface ChangeProps<K extends ChangeKind = ChangeKind> extends SignedIn {
  change: Change<K>;
  /** The profiles that the change names, by digest. */
  attachments: Contents;
  /** For a part of a larger change: the realm with all the parts made. What the part names may exist only there. */
  whole?: RealmState | undefined;
}

/** How one kind of change is put before its second signer. */
export interface ChangeView<K extends ChangeKind> {
  /** The fields that the title and the body show. The page lists any other itself, so none is signed unseen. */
  shows: (keyof Change<K>)[];
  /** One line, such as "Enrol the agent Payables". */
  title(change: Change<K>, nameOf: NameOf, editOf: EditOf): string | Promise<string>;
  /** A server component with before and after. It is placed on the page as it is, so it draws its own cards. */
  Body?(props: ChangeProps<K>): ReactNode | Promise<ReactNode>;
}

/** A kind of change that has no view does not compile. */
export type ChangeViews = { [K in ChangeKind]: ChangeView<K> };
