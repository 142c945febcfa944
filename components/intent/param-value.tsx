import { clsx } from "clsx";
import { Money } from "@/components/ui/money";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { fieldsInOrder, valueText } from "@/lib/formats/param-values";
import { isStructure, type Param, type Params, type ParamValue } from "@/lib/kernel/catalogue/param";

const MAX_COLUMNS = 5;

/** A value that fits in a line of text. */
export function ParamText({ type, value }: { type: Param["type"]; value: ParamValue }) {
  if (type === "money") return <Money amount={String(value)} className="font-medium" />;
  if (type === "boolean") return value ? "Yes" : "No";
  return <UntrustedText text={type === "bills" ? [value].flat().join(", ") : valueText(value)} />;
}

function Rows({ label, fields, items }: { label: string; fields: Record<string, Param>; items: Params[] }) {
  const columns = fieldsInOrder(fields).filter(([name]) => items.some((item) => name in item));
  const cell = ({ type }: Param) =>
    clsx(
      "py-1 pl-3 align-baseline first:pl-0",
      type === "money" || type === "integer" ? "text-right" : "text-left",
    );
  return (
    <table aria-label={label} className="w-full">
      <thead>
        <tr>
          {columns.map(([name, field]) => (
            <th
              key={name}
              scope="col"
              className={clsx(cell(field), "text-xs font-normal wrap-normal text-muted")}
            >
              {field.label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {items.map((item, position) => (
          <tr key={position} className="border-t">
            {columns.map(([name, field]) => (
              <td key={name} className={cell(field)}>
                {name in item && <ParamText type={field.type} value={item[name]!} />}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A value in full: a list of plain objects as a table, and anything else nested under its labels. */
export function ParamValueView({ param, value }: { param: Param; value: ParamValue }) {
  if (!isStructure(param)) return <ParamText type={param.type} value={value} />;
  if (param.type === "object") {
    const given = fieldsInOrder(param.fields).filter(([name]) => name in (value as Params));
    return (
      <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] items-baseline gap-x-3 gap-y-0.5">
        {given.map(([name, field]) => (
          <div key={name} className="contents">
            <dt className="text-muted">{field.label}</dt>
            <dd>
              <ParamValueView param={field} value={(value as Params)[name]!} />
            </dd>
          </div>
        ))}
      </dl>
    );
  }
  const { items, label } = param;
  const fields = items.type === "object" ? Object.values(items.fields) : [];
  if (items.type === "object" && fields.length <= MAX_COLUMNS && !fields.some(isStructure))
    return <Rows label={label} fields={items.fields} items={value as Params[]} />;
  return (
    <ol className="list-decimal space-y-1 pl-7 marker:text-muted">
      {(value as ParamValue[]).map((item, position) => (
        <li key={position}>
          <ParamValueView param={items} value={item} />
        </li>
      ))}
    </ol>
  );
}
