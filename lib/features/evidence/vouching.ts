import { rmSync } from "node:fs";
import { join } from "node:path";
import { readHead } from "../../adapters/store/entries";
import { readJsonFile, writeJsonFile } from "../../adapters/store/json-file";
import type { Gateway } from "../../engine/gateway";
import { forgetLoss } from "../../engine/seen-head";
import type { Evidence } from "../../kernel/evidence/state";
import type { WitnessStatus } from "./cosigned";
import { storedProver } from "./tiles";

// A database that has lost its latest entries looks like any other. Only something outside it can tell.

/** How many entries a witness must remember to vouch for the database. Zero if none is expected to. */
export function sizeToRemember(
  { witnessing, witnessedSize, successions }: Evidence,
  statuses: WitnessStatus[],
): number {
  const listed = statuses.filter((status) => witnessing.witnesses.some(({ vkey }) => vkey === status.vkey));
  const size = Math.min(witnessedSize, Math.max(0, ...listed.map((status) => status.size)));
  // To a witness, a successor is a new log.
  return witnessing.quorum === 0 || size <= (successions.at(-1)?.index ?? 0) ? 0 : size;
}

interface Voucher {
  size: number;
  root: string;
}

/** In the data folder, since one in the database would be copied to its standbys. */
const voucherPath = ({ folder, id }: Gateway) => join(folder, `vouched.${id}.json`);

/** The operator's word that the database is whole, for the server that uses this data folder. */
export async function leaveVoucher(gateway: Gateway): Promise<number> {
  const { size, checkpoint } = await readHead(gateway.store.db, gateway.id);
  writeJsonFile(voucherPath(gateway), { size, root: checkpoint.split("\n")[2]! } satisfies Voucher);
  forgetLoss(gateway.folder, gateway.id);
  return size;
}

/** A voucher holds only for the entries that it names, and only until later ones have been witnessed. */
export async function hasVoucher(gateway: Gateway): Promise<boolean> {
  const voucher = readJsonFile<Voucher>(voucherPath(gateway));
  if (!voucher) return false;
  const { size, witnessedSize } = await gateway.read((state) => ({ ...state.evidence, size: state.size }));
  if (voucher.size > size || voucher.size < witnessedSize) return false;
  const root = await storedProver(gateway, size).rootAt(voucher.size);
  return gateway.crypto.toBase64(root, "base64") === voucher.root;
}

export const dropVoucher = (gateway: Gateway) => rmSync(voucherPath(gateway), { force: true });
