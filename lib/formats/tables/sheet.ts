export interface SheetRow {
  /** As a spreadsheet numbers it. */
  row: number;
  /** Trimmed. A workbook's rows have holes where cells are empty. */
  values: string[];
  /** The places of the cells that a workbook holds as numbers, each with the currency that its format shows. */
  numbers?: Map<number, string | undefined>;
  hasOpenQuote?: boolean;
}

/** A sheet of a workbook, or a CSV file as one separator divides it. */
export interface Sheet {
  /** Only a workbook's sheets have one. */
  name?: string;
  /** Gives rows in order, for as long as `onRow` returns true. */
  read(onRow: (row: SheetRow) => boolean): void;
}
