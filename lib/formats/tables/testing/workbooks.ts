import { strToU8, zipSync } from "fflate";

const RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** Styles by number: 1 is a date, 2 an amount in euros, 3 a number of six digits. */
const STYLES = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="#,##0.00\\ [$€-407];[Red]\\-#,##0.00"/><numFmt numFmtId="165" formatCode="000000"/></numFmts>
<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>`;

/** A cell is text, a number, null for none, or `{ xml }` for what follows its address. */
export function workbookOf(sheets, { hidden = [] as string[], properties = "" } = {}) {
  const strings: string[] = [];
  const restOf = (cell) =>
    cell.xml ?? (typeof cell === "number" ? `><v>${cell}</v>` : `t="s"><v>${strings.push(cell) - 1}</v>`);
  const rowOf = (cells, row) =>
    `<row r="${row + 1}">${cells.map((cell, at) => (cell === null ? "" : `<c r="${"ABCDEFGHIJ"[at]}${row + 1}" ${restOf(cell)}</c>`)).join("")}</row>`;
  const names = Object.keys(sheets);
  const relation = (id, type) => `<Relationship Id="${id}" Type="${RELATION}/${type}" Target="${id}.xml"/>`;
  const parts = {
    ...Object.fromEntries(
      names.map((name) => [
        `xl/${name}.xml`,
        `<worksheet><sheetData>${sheets[name].map(rowOf).join("")}</sheetData></worksheet>`,
      ]),
    ),
    "xl/workbook.xml": `<workbook xmlns:r="${RELATION}"><workbookPr ${properties}/><sheets>${names.map((name) => `<sheet name="${name}" state="${hidden.includes(name) ? "hidden" : "visible"}" r:id="${name}"/>`).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${names.map((name) => relation(name, "worksheet")).join("")}${relation("styles", "styles")}${relation("strings", "sharedStrings")}</Relationships>`,
    "xl/styles.xml": STYLES,
    "xl/strings.xml": `<sst>${strings.map((text) => `<si><r><t>${text.slice(0, 1)}</t></r><r><t>${text.slice(1)}</t></r><rPh><t>x</t></rPh></si>`).join("")}</sst>`,
  };
  return zipSync(
    Object.fromEntries(Object.entries<string>(parts).map(([path, text]) => [path, strToU8(text)])),
  );
}
