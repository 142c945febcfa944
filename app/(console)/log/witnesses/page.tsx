import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { EmptyState } from "@/components/ui/empty-state";
import { CopyButton, Id } from "@/components/ui/id";
import { Live } from "@/components/ui/live";
import { Notice } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readWitnessing } from "@/lib/features/evidence";
import { LogHeader } from "../log-header";
import { EditWitnesses } from "./edit-witnesses";
import { limitFacts, witnessName } from "./facts";
import { AcknowledgeOutage, StartSuccessor } from "./remedies";

export const metadata = { title: "Witnesses" };

export default async function WitnessesPage() {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const {
    mayEdit,
    witnessing,
    version,
    witnesses,
    origin,
    vkeys,
    halt,
    divergence,
    successions,
    outages,
    setBacks,
  } = unwrapOrRedirect(await readWitnessing(gateway, caller));
  const successor = `${successions.length > 0 ? origin.replace(/\/\d+$/, "") : origin}/${successions.length + 2}`;

  return (
    <>
      <LogHeader at="/log/witnesses" />
      {halt && (
        <Notice
          tone="bad"
          title="The realm is halted"
          action={
            mayEdit && divergence && <StartSuccessor origin={successor} checkpoint={divergence.checkpoint} />
          }
        >
          {halt.message}.
        </Notice>
      )}
      {outages.map((outage) => (
        <Notice
          key={outage.first}
          tone="warn"
          title={
            outage.first === outage.last && setBacks.includes(outage.first)
              ? `The realm's clock was set back at entry ${outage.first}`
              : `No quorum of these witnesses saw the spends in entries ${outage.first} to ${outage.last} in time`
          }
          action={mayEdit && <AcknowledgeOutage {...outage} />}
        >
          The log verifies as incomplete until two admins acknowledge this.
        </Notice>
      ))}
      {witnesses.length > 0 && witnesses.every(({ url }) => url === undefined) && (
        <Notice title="No witness is independent yet">
          The one inside the gateway notices a restored database, but whoever runs the gateway holds its key.
          Add one that somebody else runs.
        </Notice>
      )}
      <Card
        flush
        title="Witnesses"
        description="Each cosigns the log as it grows, so that it cannot be rolled back or forked unseen."
        actions={mayEdit && <EditWitnesses witnessing={witnessing} version={version} />}
      >
        <Table
          label="Witnesses"
          rows={witnesses}
          rowKey={({ vkey }) => vkey}
          columns={[
            {
              header: "Witness",
              cell: ({ vkey }) => (
                <>
                  {witnessName(vkey)} <CopyButton value={vkey} label="verifier key" />
                </>
              ),
            },
            {
              header: "Address",
              secondary: true,
              cell: ({ url }) => url ?? <Badge tone="warn">Inside the gateway</Badge>,
            },
            {
              header: "Status",
              cell: ({ fault, time }) =>
                fault ? (
                  <span className="text-bad">{fault}</span>
                ) : time ? (
                  <Badge tone="good">Cosigning</Badge>
                ) : (
                  <Badge>Not asked yet</Badge>
                ),
            },
            {
              header: "Last cosigned",
              secondary: true,
              cell: ({ time }) => time && <Time at={time} format="seconds" />,
            },
            { header: "Entries behind", numeric: true, cell: ({ behind }) => behind.toLocaleString("en") },
          ]}
          empty={
            <EmptyState title="The log has no witness">
              Add one. Until then a rollback or a shifted clock cannot be detected.
            </EmptyState>
          }
        />
      </Card>
      <Card title="Terms">
        <DescriptionList>
          {Object.entries(limitFacts(witnessing)).map(([term, value]) => (
            <Detail key={term} term={term}>
              {value}
            </Detail>
          ))}
          {vkeys.map((vkey) => (
            <Detail key={vkey} term="Key to follow">
              <Id full value={vkey} label="log key" />
            </Detail>
          ))}
          {successions.map(({ index, origin: name }) => (
            <Detail key={index} term="Successor log">
              {name}, from <TextLink href={`/log/${index}`}>entry {index}</TextLink>
            </Detail>
          ))}
        </DescriptionList>
      </Card>
      <Live seconds={2} />
    </>
  );
}
