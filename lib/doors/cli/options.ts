import { InvalidArgumentError, Option } from "commander";

export function wholeNumber(max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 0 to ${max}.`);
  };
}

export const dataOption = (fallback = ".procura/data") =>
  new Option("--data <dir>", "the data folder").default(fallback);

export const realmOption = () => new Option("--realm <id>", "the realm").default("main");

export const portOption = (fallback = 3000) =>
  new Option("--port <n>", "the port; 0 takes a free one").argParser(wholeNumber(65_535)).default(fallback);

export const jsonOption = () => new Option("--json", "print one JSON value and nothing else");
