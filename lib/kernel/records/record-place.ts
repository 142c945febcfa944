import type { Operation } from "../catalogue/operation";
import type { RealmState } from "../state";

const addressOf = ({ connector, record }: Operation) =>
  record && `${connector} ${record.path?.replaceAll(`\${params.${record.key}}`, "*") ?? record.tool?.name}`;

/**
 * Operations that look a record up at the same address share its total. A new version that looks elsewhere, as
 * under a service's next API, keeps the totals that it had, or every record could be paid once more.
 */
export function recordPlaceOf({ operations }: RealmState, definition: Operation): string | undefined {
  const address = addressOf(definition);
  if (address === undefined) return undefined;
  const latestFirst = (name: string) => operations.get(name)?.toReversed() ?? [];
  const own = latestFirst(definition.name);
  const sharing = [...own, ...[...operations.keys()].sort().flatMap(latestFirst)].find(
    (version) => addressOf(version.definition) === address,
  );
  return (sharing ?? own.find(({ recordPlace }) => recordPlace))?.recordPlace ?? address;
}
