import { z } from "zod";
import type { Gateway } from "../../engine/gateway";
import type { Profile, ProfileKind } from "../../formats/entries/profile-schemas";
import type { Change } from "../../kernel/all-changes";
import type { BankAccount } from "../../kernel/catalogue/bank-account";
import { canonical } from "../../kernel/crypto/canonical";
import type { PublicKey } from "../../kernel/crypto/public-key";
import type { PartKind } from "../../kernel/signing/parts";
import type { RealmState } from "../../kernel/state";

/** A place in the file, below the section's own heading. A number after a `|` block is a line of it. */
export type Path = (string | number)[];

/** The realm, as sections read it. */
export interface Realm {
  gateway: Gateway;
  /** A copy of the state. While a file is compared, it holds every part that has been added so far. */
  state: RealmState;
  time: number;
  /** Undefined once erased. */
  profile<K extends ProfileKind>(kind: K, digest: string | undefined): Profile<K> | undefined;
}

export type KeyHolder = "agent" | "executor";

/** Where what a file leaves out can be made up. */
export interface StandIns {
  keyOf?: ((holder: KeyHolder, id: string) => PublicKey) | undefined;
  accountOf?: ((id: string) => BankAccount) | undefined;
}

/** A file being set against a realm. */
export interface Comparison extends Realm, StandIns {
  /** The time from which dates that the file leaves open are counted. */
  asOf: number;
  /** Checks a change and adds it to the difference. A refusal becomes a fault at `path`. Gives the part's id. */
  add(change: Change<PartKind>, path: Path | ((field: string[]) => Path)): string;
  /** The digest of a profile: `held` if that says the same, since a new one cancels what waits on the old. */
  attach<K extends ProfileKind>(kind: K, profile: Profile<K>, held: string | undefined): string;
  /** To throw. */
  fault(path: Path, message: string): Error;
  /** Something worth knowing that is no difference. */
  note(message: string): void;
}

/** One heading of the realm file. A file that leaves the heading out leaves that part of the realm alone. */
export interface Section<Value, Others = unknown> {
  schema: z.ZodType<Value>;
  /** Adds the changes that bring the realm into line. `file` is the whole file, for a section that reads another. */
  compare(wanted: Value, realm: Comparison, file: Others): void | Promise<void>;
  /** What `compare` would find no different. Undefined leaves the heading out. */
  write(realm: Realm): unknown;
}

export function defineSection<Value, Others = unknown>(section: Section<Value, Others>) {
  return section;
}

export const isSame = (held: unknown, wanted: unknown) =>
  canonical({ it: held }) === canonical({ it: wanted });

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Changes each member of a mapping. Anything else is left for the schema to refuse. */
export const mapFields = (value: unknown, change: (member: Fields, name: string) => Fields) =>
  isFields(value)
    ? Object.fromEntries(
        Object.entries(value).map(([name, member]) => [
          name,
          isFields(member ?? {}) ? change((member ?? {}) as Fields, name) : member,
        ]),
      )
    : value;

/** A mapping from names to things, with `fill` supplying what need not be typed. An empty heading is null in YAML. */
export const named = <Item extends z.ZodType>(
  name: z.ZodString,
  item: Item,
  fill = (member: Fields, _name: string) => member,
) => z.preprocess((value) => mapFields(value ?? {}, fill), z.record(name, item));

/** Things under their ids, as the file has them. */
export function byId<Item extends { id: string }>(
  items: Iterable<Item>,
  write: (item: Item) => object = (item) => item,
): Record<string, object> {
  return Object.fromEntries([...items].map((item) => [item.id, { ...write(item), id: undefined }]));
}

/** The ids that the realm has and the file does not. */
export const unlisted = (ids: Iterable<string>, wanted: object) =>
  [...ids].filter((id) => !Object.hasOwn(wanted, id));

/** For what a realm never forgets. */
export function noteKept(realm: Comparison, things: string, ids: string[]): void {
  if (ids.length === 0) return;
  const more = ids.length > 10 ? ` and ${ids.length - 10} more` : "";
  realm.note(
    `These ${things} are not in the file, and stay in the realm: ${ids.slice(0, 10).join(", ")}${more}`,
  );
}
