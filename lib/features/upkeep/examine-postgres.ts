import type { Db } from "../../adapters/store/store";
import { allTables } from "../../adapters/store/tables";
import { diagnosis, type Diagnosis } from "./examine-realm";

interface Server {
  isSynced: boolean;
  isStandby: boolean;
  waitsForStandby: boolean;
  standbys: number;
}

function durability({ isSynced, isStandby }: Server): Diagnosis {
  if (isStandby) return diagnosis("database", "failed", "This is a standby. Connect to the primary");
  return isSynced
    ? diagnosis("database", "ok", "PostgreSQL, which syncs each commit")
    : diagnosis("database", "failed", "PostgreSQL runs with fsync off, so a power cut would lose payments");
}

function replication({ waitsForStandby, standbys }: Server): Diagnosis {
  if (waitsForStandby) {
    return standbys > 0
      ? diagnosis("replication", "ok", "Commits wait for a standby. Fail over only to a synchronous one")
      : diagnosis("replication", "failed", "Commits wait for a synchronous standby, and none is connected");
  }
  return standbys > 0
    ? diagnosis(
        "replication",
        "warning",
        "No standby is synchronous, so a failover could lose payments. Set synchronous_standby_names",
      )
    : diagnosis("replication", "ok", "No standby is connected. Replication below PostgreSQL cannot be seen");
}

async function privileges(db: Db): Promise<Diagnosis> {
  const lacking = await db.$queryRaw<{ lack: string }[]>`
    SELECT privilege || ' on ' || name AS lack
    FROM unnest(${allTables().map(({ name }) => name)}::text[]) AS name,
      unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE']) AS privilege
    WHERE NOT has_table_privilege(quote_ident(name), privilege) ORDER BY name, privilege`;
  return lacking.length === 0
    ? diagnosis("privileges", "ok", "The role can read and write every table")
    : diagnosis("privileges", "failed", `The role lacks ${lacking.map(({ lack }) => lack).join(", ")}`);
}

/** What a role without special privileges can learn of how safely PostgreSQL keeps a commit. */
export async function examinePostgres(db: Db): Promise<Diagnosis[]> {
  const [server] = await db.$queryRaw<Server[]>`
    SELECT current_setting('fsync') = 'on' AS "isSynced", pg_is_in_recovery() AS "isStandby",
      current_setting('synchronous_standby_names') <> '' AS "waitsForStandby",
      (SELECT count(*)::int FROM pg_stat_replication) AS standbys`;
  return [durability(server!), replication(server!), await privileges(db)];
}
