import { Notice } from "@/components/ui/notice";
import { formatTime } from "@/components/ui/time-format";
import { personNames } from "@/lib/features/people";
import type { DeputyAssignment } from "@/lib/kernel/approvals/state";
import type { CheckService } from "@/lib/kernel/payees/check-service";
import { BeforeAfter } from "../changes/views/before-after";
import type { ChangeProps, ChangeViews } from "../changes/views/change-view";

async function CoverChange({ change, gateway, whole }: ChangeProps<"cover.set">) {
  const nameOf = await personNames(gateway);
  const { deputies, people, groups } = await gateway.read((state) => ({
    ...(whole ?? state),
    deputies: state.deputies,
  }));
  const before = deputies.get(change.absent);
  const lent = (people.get(change.absent)?.groups ?? []).map((id) => groups.get(id)?.name ?? id);
  const facts = ({ absent, deputy, from, until }: DeputyAssignment) => ({
    Away: nameOf(absent),
    "Covered by": nameOf(deputy),
    "With the authority of": lent.join(", "),
    From: formatTime(from),
    Until: formatTime(until),
  });
  return <BeforeAfter title="Cover" before={before && facts(before)} after={facts(change)} />;
}

async function EscalationChange({ change, gateway }: ChangeProps<"escalation.set">) {
  const [before, after] = await gateway.read(({ escalationGroup, groups }) =>
    [escalationGroup, change.group].map((id) => ({
      "May approve whatever is escalated": groups.get(id ?? "")?.name ?? id,
    })),
  );
  return <BeforeAfter title="Escalation" before={before} after={after!} />;
}

async function ChecksChange({ change, gateway }: ChangeProps<"checks.set">) {
  const facts = ({
    service,
    screenedElsewhere,
  }: {
    service?: CheckService;
    screenedElsewhere?: boolean;
  }) => ({
    "Payees’ details go to": service?.url,
    Secret: service?.secret && `PROCURA_SECRET_${service.secret}`,
    "Screening happens elsewhere": screenedElsewhere ? "Yes" : "No",
  });
  const before = await gateway.read((state) => facts({ ...state, service: state.checkService }));
  return (
    <>
      {change.screenedElsewhere && (
        <Notice tone="warn" title="You vouch that payees are screened outside Procura">
          Real money will go to payees whom Procura has not screened, and no rule about screening can stop it.
        </Notice>
      )}
      <BeforeAfter title="Name checks and screening" before={before} after={facts(change)} />
    </>
  );
}

export const APPROVAL_VIEWS = {
  "checks.set": {
    shows: ["service", "screenedElsewhere"],
    title: () => "Change who checks payees",
    Body: ChecksChange,
  },
  "cover.set": {
    shows: ["absent", "deputy", "from", "until"],
    title: async ({ absent, deputy }, nameOf) =>
      `Let ${await nameOf("person", deputy)} cover for ${await nameOf("person", absent)}`,
    Body: CoverChange,
  },
  "cover.end": {
    shows: ["absent"],
    title: async ({ absent }, nameOf) => `End the cover for ${await nameOf("person", absent)}`,
  },
  "escalation.set": {
    shows: ["group"],
    title: () => "Change the escalation group",
    Body: EscalationChange,
  },
} satisfies Partial<ChangeViews>;
