import { getCountrySpecifications } from "ibantools";
import { plainWords } from "./header";

let codeByName: Map<string, string> | undefined;

function namesOfCountries() {
  const codes = Object.keys(getCountrySpecifications());
  const named = ["en", "de", "fr", "nl", "es", "it"].flatMap((language) => {
    const names = new Intl.DisplayNames(language, { type: "region" });
    return codes.map((code) => [plainWords(names.of(code)!), code] as const);
  });
  return new Map([...named, ["uk", "GB"], ["usa", "US"], ["unitedstatesofamerica", "US"]]);
}

/** The ISO 3166 code for a country's name. Anything else stays as it is. */
export const countryCodeOf = (text: string) =>
  (codeByName ??= namesOfCountries()).get(plainWords(text)) ?? text;
