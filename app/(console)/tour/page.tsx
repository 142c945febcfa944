import { ArrowRight } from "lucide-react";
import { ContinueAs } from "@/app/sign-in/continue-as";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { Tabs } from "@/components/ui/tabs";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { currentHost } from "@/lib/doors/server/host";
import { STEPS } from "./steps";

export const metadata = { title: "Tour" };

const hrefOf = ({ id }: { id: string }) => `/tour?step=${id}`;

export default async function TourPage({ searchParams }: { searchParams: SearchParams }) {
  const session = await signedIn("admin", "approver", "auditor");
  const { gateway, caller } = session;
  const { demo } = currentHost();
  if (!demo?.tour) {
    return (
      <>
        <PageHeader title="Tour" />
        <EmptyState title="Only the demo has a tour">Run procura demo to take it.</EmptyState>
      </>
    );
  }
  const query = await readQuery(searchParams);
  const step = STEPS.find(({ id }) => id === query.step) ?? STEPS[0]!;
  const next = STEPS[STEPS.indexOf(step) + 1];
  const nameIn = ({ person }: typeof step) => demo.personas.find(({ id }) => id === person)!.name;
  const entering = (to: typeof step) => ({
    person: to.person,
    entrance: { realm: gateway.id, host: gateway.peek().settings.host, next: hrefOf(to) },
  });

  return (
    <>
      <PageHeader title="Tour" />
      <Tabs
        label="Steps"
        tabs={STEPS.map((each, position) => ({
          href: hrefOf(each),
          label: `${position + 1}. ${each.title}`,
          current: each === step,
        }))}
      />
      <div className="grid items-start gap-x-8 gap-y-5 lg:grid-cols-[18rem_minmax(0,1fr)]">
        <div className="space-y-3 lg:sticky lg:top-7">
          <h2 className="text-lg font-semibold">{step.title}</h2>
          {step.story.map((paragraph) => (
            <p key={paragraph}>{paragraph}</p>
          ))}
          {step.task && caller.person === step.person && <Notice tone="accent">{step.task}</Notice>}
          {next &&
            (next.person === caller.person ? (
              <ButtonLink variant="primary" href={hrefOf(next)}>
                Next <ArrowRight aria-hidden />
              </ButtonLink>
            ) : (
              <ContinueAs {...entering(next)}>
                Next, as {nameIn(next)} <ArrowRight aria-hidden />
              </ContinueAs>
            ))}
        </div>
        <div key={step.id} className="min-w-0 space-y-5">
          {caller.person === step.person ? (
            step.show(session, demo.tour)
          ) : (
            <Notice action={<ContinueAs {...entering(step)}>Continue as {nameIn(step)}</ContinueAs>}>
              Each person sees and signs only what their role allows, so this step is {nameIn(step)}’s.
            </Notice>
          )}
        </div>
      </div>
    </>
  );
}
