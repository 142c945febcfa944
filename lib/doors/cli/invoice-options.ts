import { Option } from "commander";

export const currencyOption = () =>
  new Option(
    "--currency <code>",
    "the currency of invoices for which the file names none, or only a sign such as $",
  );

export const datesOption = () =>
  new Option("--dates <order>", "how to read 03/04/2027, if no date in the file shows it").choices([
    "day-first",
    "month-first",
  ]);
