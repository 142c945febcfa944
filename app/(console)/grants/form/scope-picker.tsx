"use client";

import { useState } from "react";
import { Input } from "@/components/ui/control";
import { Checkbox, Fieldset } from "@/components/ui/field";
import type { Allowed } from "@/lib/kernel/grants/terms";
import { toggled } from "./draft";
import type { Choosable } from "./offer";

const SHOWN = 6;

interface ScopePickerProps extends Choosable {
  label: string;
  name: string;
  value: Allowed;
  onChange: (value: "any" | string[]) => void;
  /** For options that are too many to hold: whoever gives it also does the searching. */
  onSearch?: (text: string) => void;
}

export function ScopePicker({ label, name, options, any, value, onChange, onSearch }: ScopePickerProps) {
  const [search, setSearch] = useState("");
  // What was chosen stays at the top, and ticking a box does not move it from under the pointer.
  const [pinned, setPinned] = useState(value);
  const chosen = Array.isArray(value) ? value : [];
  const unlisted = chosen.filter((id) => !options.some((option) => option.value === id));
  const all: Choosable["options"] = [...unlisted.map((id) => ({ value: id, label: id })), ...options];
  const isPinned = (id: string) => Array.isArray(pinned) && pinned.includes(id);
  const matches = all.filter(
    (option) => onSearch || `${option.label} ${option.value}`.toLowerCase().includes(search.toLowerCase()),
  );
  const others = matches.filter((option) => !isPinned(option.value) && (search || !option.rare));
  const shown = [...matches.filter((option) => isPinned(option.value)), ...others.slice(0, SHOWN)];

  return (
    <Fieldset
      label={label}
      name={name}
      hint={value === "any" ? undefined : `${chosen.length || "None"} chosen`}
    >
      {(any || value === "any") && (
        <Checkbox
          label="Any, now or added later"
          checked={value === "any"}
          onChange={({ target }) => onChange(target.checked ? "any" : [])}
        />
      )}
      {value !== "any" && (all.length > SHOWN || all.some(({ rare }) => rare) || search) && (
        <Input
          type="search"
          aria-label={`Search ${label.toLowerCase()}`}
          placeholder="Search for more"
          maxLength={140}
          value={search}
          onChange={({ target }) => {
            setSearch(target.value);
            setPinned(value);
            onSearch?.(target.value);
          }}
          onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
          className="my-1"
        />
      )}
      {value !== "any" && (
        <div className="-mx-1 max-h-52 overflow-y-auto px-1">
          {shown.map((option) => (
            <Checkbox
              key={option.value}
              label={option.label}
              checked={chosen.includes(option.value)}
              onChange={() => onChange(toggled(value, option.value))}
            />
          ))}
        </div>
      )}
    </Fieldset>
  );
}
