import { MAX_MINOR, type Money } from "./money";
import { convert, type RateTable } from "./rates";

/**
 * Roughly what one unit is worth in euros. It only lets a rule tell a large amount from a small one in a realm that
 * has signed no rate. Old evidence is decided again with it, so it changes only with the version of the rules.
 */
const ROUGHLY = {
  "3": "KWD",
  "2.5": "BHD OMR",
  "1.2": "FKP GBP GIP JOD KYD SHP XDR",
  "1": "CHE CHF CHW",
  "0.9": "BMD BSD CUC PAB USD USN",
  "0.7": "BND SGD",
  "0.6": "AUD CAD",
  "0.5": "ANG AWG AZN BAM BBD BGN BZD NZD XCG",
  "0.4": "FJD TOP",
  "0.3": "BYN GEL ILS TMT TND WST XCD",
  "0.25": "AED PEN PLN QAR SAR",
  "0.2": "BRL LYD MYR PGK RON",
  "0.13": "BOB CNY DKK GTQ HKD MOP TTD",
  "0.09": "MAD NOK SBD SEK SVC TJS",
  "0.07": "BWP ERN GHS MVR SCR",
  "0.05": "LSL MDL MXN NAD SZL ZAR",
  "0.04": "CUP CZK HNL SLE STN ZMW",
  "0.03": "NIO SRD THB TWD ZWG",
  "0.02": "EGP MRU MUR TRY UAH UYU",
  "0.015": "AFN DOP GMD MKD MZN PHP",
  "0.01": "ALL BTN CVE INR KGS RUB VED VES",
  "0.008": "BDT DZD ETB HTG ISK KES NPR RSD VUV XPF",
  "0.006": "DJF JMD JPY LRD",
  "0.004": "GYD YER",
  "0.003": "AMD HUF LKR PKR",
  "0.002": "CRC KMF KZT",
  "0.0015": "SDG SOS XAF XOF",
  "0.001": "AOA CLP KPW",
  "0.0007": "ARS IQD KRW NGN RWF",
  "0.0004": "BIF CDF MMK MWK TZS",
  "0.00025": "COP KHR MGA MNT SSP UGX",
  "0.0001": "GNF PYG SYP UZS",
  "0.00005": "IDR LAK VND",
  "0.00002": "IRR LBP",
};

const ROUGH_RATES: RateTable = {
  base: "EUR",
  rates: Object.fromEntries(
    Object.entries(ROUGHLY).flatMap(([rate, codes]) => codes.split(" ").map((code) => [code, rate])),
  ),
};

/** In cents, by the realm's rates if they reach both currencies. Gold and the like count as the most there can be. */
export const inEuros = (rates: RateTable | undefined, amount: Money): bigint =>
  convert(rates, amount, "EUR") ?? convert(ROUGH_RATES, amount, "EUR") ?? MAX_MINOR;
