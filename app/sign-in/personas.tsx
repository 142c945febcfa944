"use client";

import { Badge } from "@/components/ui/badge";
import { Form } from "@/components/ui/form";
import type { Persona } from "@/lib/demo/sample-bank";
import { become } from "./become";
import type { Entrance } from "./sign-in-with-key";

export function Personas({ personas, entrance }: { personas: Persona[]; entrance: Entrance }) {
  return (
    <Form submit={(data) => become(String(data.get("person")), entrance)}>
      <ul className="divide-y overflow-clip rounded-lg border bg-surface shadow-card">
        {personas.map(({ id, name, about, roles }) => (
          <li key={id}>
            <button
              name="person"
              value={id}
              className="flex w-full items-center gap-3 px-4 py-2.5 text-left -outline-offset-2 hover:bg-sunken"
            >
              <span className="min-w-0 flex-1">
                <span className="block font-medium">{name}</span>
                <span className="block text-sm text-muted">{about}</span>
              </span>
              <Badge>{roles.join(", ")}</Badge>
            </button>
          </li>
        ))}
      </ul>
    </Form>
  );
}
