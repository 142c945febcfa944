import { fieldsInOrder } from "@/lib/formats/param-values";
import type { Param } from "@/lib/kernel/catalogue/param";

/** A parameter as typed. It keeps what every type needs, so that changing the type loses nothing. */
export interface ParamDraft {
  name: string;
  type: Param["type"];
  label: string;
  description: string;
  optional: boolean;
  json: boolean;
  mayBeEmpty: boolean;
  maxLength: string;
  maxItems: string;
  min: string;
  max: string;
  values: string;
  items?: ParamDraft;
  fields?: ParamDraft[];
}

export const NEW_PARAM: ParamDraft = {
  name: "",
  type: "text",
  label: "",
  description: "",
  optional: false,
  json: false,
  mayBeEmpty: false,
  maxLength: "140",
  maxItems: "20",
  min: "1",
  max: "100",
  values: "",
};

export function paramDraft(name: string, param: Param): ParamDraft {
  const { type, label, description = "", optional = false } = param;
  return {
    ...NEW_PARAM,
    ...{ name, type, label, description, optional },
    ...(type === "text" && {
      maxLength: `${param.maxLength}`,
      json: param.json ?? false,
      mayBeEmpty: param.mayBeEmpty ?? false,
    }),
    ...(type === "integer" && { min: `${param.min}`, max: `${param.max}` }),
    ...(type === "choice" && { values: param.values.join("; ") }),
    ...(type === "list" && { maxItems: `${param.maxItems}`, items: paramDraft("", param.items) }),
    ...(type === "object" && { fields: fieldsInOrder(param.fields).map((field) => paramDraft(...field)) }),
  };
}

export const typedParams = (drafts: ParamDraft[]) =>
  Object.fromEntries(drafts.map((draft) => [draft.name, typedParam(draft)]));

/** In the shape of a parameter. It has not been validated. */
function typedParam(draft: ParamDraft): object {
  const { type, items = NEW_PARAM, fields = [NEW_PARAM] } = draft;
  const values = draft.values.trim().split(/\s*;\s*/);
  return {
    type,
    label: draft.label.trim(),
    description: draft.description.trim() || undefined,
    optional: draft.optional || undefined,
    ...(type === "text" && {
      maxLength: Number(draft.maxLength),
      json: draft.json || undefined,
      mayBeEmpty: draft.mayBeEmpty || undefined,
    }),
    ...(type === "integer" && { min: Number(draft.min), max: Number(draft.max) }),
    ...(type === "choice" && { values: [...new Set(values.filter(Boolean))] }),
    ...(type === "list" && { maxItems: Number(draft.maxItems), items: typedParam(items) }),
    ...(type === "object" && { fields: typedParams(fields) }),
  };
}

/** The path of a parameter or field whose name one of its neighbours has already. */
export function repeatedIn(drafts: ParamDraft[], at: string): string | undefined {
  const within = ({ type, items, fields = [] }: ParamDraft, path: string): string | undefined =>
    type === "list"
      ? items && within(items, `${path}.items`)
      : type === "object"
        ? repeatedIn(fields, `${path}.fields`)
        : undefined;
  return drafts
    .map((draft, place) =>
      drafts.findIndex(({ name }) => name === draft.name) < place
        ? `${at}.${draft.name}`
        : within(draft, `${at}.${draft.name}`),
    )
    .find(Boolean);
}

export const draftHoldsMoney = ({ type, items, fields = [] }: ParamDraft): boolean =>
  type === "money" ||
  (type === "list" && items !== undefined && draftHoldsMoney(items)) ||
  (type === "object" && fields.some(draftHoldsMoney));
