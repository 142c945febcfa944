"use client";

import type { ButtonProps } from "@/components/ui/button";
import { Form, SubmitButton } from "@/components/ui/form";
import type { Entrance } from "./sign-in-with-key";

/** Opens `entrance.next` as another of the demo's people. */
export function ContinueAs({
  person,
  entrance,
  ...button
}: ButtonProps & { person: string; entrance: Entrance }) {
  return (
    <Form submit={async () => (await import("./become")).become(person, entrance)} className="space-y-2">
      <SubmitButton {...button} />
    </Form>
  );
}
