import { readEntriesAt, type StoredEntry } from "../../adapters/store/entries";
import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { termsSetBy, type TermsSet } from "../../formats/entries/grant-terms";
import type { Entry } from "../../kernel/all-commands";
import { chainOf, grantNamed } from "../../kernel/lookup";
import { isRefusal, type Refusal } from "../../kernel/refusal";
import { entriesOfIntent } from "./bundle";
import { findIntentId } from "./find-ids";
import { READERS } from "./readers";

interface Source {
  index: number;
  time: number;
  leaf: string;
}

/** The entries from which an intent had its authority, as they stood from its first ruling to its last. */
export interface AuthorityTrail {
  intent: string;
  /** From the root down. A link that was renewed while the intent waited appears twice. */
  grants: (Source & TermsSet & { holder: string })[];
  policies: (Source & { signers: string[] })[];
}

const entryOf = ({ leaf }: StoredEntry) => JSON.parse(leaf) as Entry;
const sourceOf = (stored: StoredEntry): Source => ({
  index: stored.index,
  time: entryOf(stored).time,
  leaf: stored.leaf,
});

/** Every entry before `end` that could have given terms to one of the grants, in order. */
async function candidatesFor({ store: { db }, id: realm }: Gateway, grants: string[], end: number) {
  const where = { realm, type: { in: ["grant.renewed", "config.applied"] }, entry: { lt: end } };
  const rows: { entry: bigint }[] = await db.landmark.findMany({ where });
  // The first of these to name a grant issues it. Later ones narrow it, and there can be very many.
  for (const grant of grants) {
    rows.push(
      ...(await db.$queryRaw<{ entry: bigint }[]>`SELECT "entry" FROM "Landmark"
        JOIN "Entry" ON "Entry"."realm" = "Landmark"."realm" AND "index" = "entry"
        WHERE "Landmark"."realm" = ${realm} AND "type" = 'grant.issued' AND "entry" < ${end}
          AND "leaf" LIKE ${`%${grant}%`} ORDER BY "entry" LIMIT 1`),
    );
  }
  return readEntriesAt(
    db,
    realm,
    rows.map(({ entry }) => Number(entry)),
  );
}

async function termsGiven(gateway: Gateway, grants: string[], end: number) {
  return (await candidatesFor(gateway, grants, end)).flatMap((stored) =>
    termsSetBy(gateway.crypto, entryOf(stored), stored.objects).map((set) => ({
      ...sourceOf(stored),
      ...set,
    })),
  );
}

/** Gives each link the label and the signers that it had at entry `at`, before any later renewal. */
export async function chainAsAt<Link extends { id: string; label: string; issuers: string[] }>(
  gateway: Gateway,
  chain: Link[],
  at: number,
): Promise<Link[]> {
  const changed = chain.filter(({ id }) => (gateway.peek().versions.get(`grant ${id}`) ?? 0) > at);
  if (changed.length === 0) return chain;
  const given = await termsGiven(
    gateway,
    changed.map(({ id }) => id),
    at,
  );
  return chain.map((link) => {
    const own = changed.includes(link) ? given.filter(({ grant }) => grant === link.id) : [];
    const issuers = [...new Set(own.flatMap(({ signers }) => signers))];
    return own.length === 0 ? link : { ...link, label: own.at(-1)!.terms.label, issuers };
  });
}

function signersOf({ command, outcome }: Entry): string[] {
  if (command.kind === "realm.found") return command.signatures.map(({ person }) => person);
  return "signers" in outcome ? outcome.signers : [];
}

export async function readAuthorityTrail(
  gateway: Gateway,
  caller: PersonCaller,
  typed: string,
): Promise<AuthorityTrail | Refusal> {
  const intent = (await checkRole(gateway, caller, READERS)) ?? (await findIntentId(gateway, typed));
  if (isRefusal(intent)) return intent;
  const entries = (await entriesOfIntent(gateway, intent)).map(entryOf);
  const { command, index: first } = entries[0] as Entry<"intent.propose">;
  const versions = entries.flatMap(({ outcome }) => ("policy" in outcome ? (outcome.policy as number) : []));
  const last =
    entries.findLast(({ type, outcome }) => type === "token.spent" || "policy" in outcome)?.index ?? first;

  const chain = await gateway.read((state) => {
    const leaf = grantNamed(state, command.grant);
    const links = leaf?.agent === command.agent ? chainOf(state, leaf.id) : [];
    return links.map(({ id, agent }) => ({ id, holder: state.agents.get(agent)!.name }));
  });
  const given = await termsGiven(
    gateway,
    chain.map(({ id }) => id),
    last,
  );
  const grants = chain.flatMap(({ id, holder }) => {
    const own = given.filter(({ grant }) => grant === id).map((set) => ({ ...set, holder }));
    return own.slice(
      Math.max(
        0,
        own.findLastIndex(({ index }) => index < first),
      ),
    );
  });
  const policies = (await readEntriesAt(gateway.store.db, gateway.id, versions)).map((stored) => ({
    ...sourceOf(stored),
    signers: signersOf(entryOf(stored)),
  }));
  return { intent, grants, policies };
}
