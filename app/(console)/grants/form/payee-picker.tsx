"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Allowed } from "@/lib/kernel/grants/terms";
import { isRefusal } from "@/lib/kernel/refusal";
import { findPayeesToGrant } from "../actions";
import type { Offer } from "./offer";
import { ScopePicker } from "./scope-picker";
import { useSettled } from "./use-settled";

interface PayeePickerProps {
  offer: Pick<Offer, "parent" | "payees">;
  name: string;
  value: Allowed;
  onChange: (value: Allowed) => void;
}

/** The register may hold more payees than a page can, so the server does the searching. */
export function PayeePicker({ offer, value, onChange, name }: PayeePickerProps) {
  const [typed, setTyped] = useState("");
  const [chosen, setChosen] = useState(offer.payees.options);
  const search = { q: useSettled(typed), within: offer.parent };
  const { data = [] } = useQuery({
    queryKey: ["payees", search],
    queryFn: () => findPayeesToGrant(search),
    placeholderData: keepPreviousData,
    enabled: value !== "any",
  });
  const found = isRefusal(data) ? [] : data;
  const isIn = (list: Allowed, id: string) => Array.isArray(list) && list.includes(id);
  const options = [
    ...chosen.filter(
      (option) => isIn(value, option.value) && !found.some((other) => other.value === option.value),
    ),
    ...found,
  ];

  return (
    <ScopePicker
      label="Payees"
      name={name}
      any={offer.payees.any}
      options={options}
      value={value}
      onSearch={setTyped}
      onChange={(next) => {
        setChosen(options.filter((option) => isIn(next, option.value)));
        onChange(next);
      }}
    />
  );
}
