interface Currency {
  /** ISO 4217's minor unit. It is 0 for gold and the other codes that have none. */
  decimals: number;
  /** The first version of the rules that knew the code. */
  since: number;
}

/**
 * ISO 4217 list one, up to amendment 180. Old evidence is decided again with this table, so a code that is
 * withdrawn stays (ANG, BGN and CUC have been), decimals never change, and a new code needs a new rules version.
 */
const TABLE = [
  {
    since: 1,
    decimals: 0,
    codes: `BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XAG XAU XBA XBB XBC XBD XDR XOF XPD XPF
      XPT XSU XTS XUA XXX`,
  },
  {
    since: 1,
    decimals: 2,
    codes: `AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BMD BND BOB BOV BRL BSD BTN BWP BYN BZD CAD
      CDF CHE CHF CHW CNY COP COU CRC CUC CUP CVE CZK DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP
      GMD GTQ GYD HKD HNL HTG HUF IDR ILS INR IRR JMD KES KGS KHR KPW KYD KZT LAK LBP LKR LRD LSL MAD MDL
      MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MXV MYR MZN NAD NGN NIO NOK NPR NZD PAB PEN PGK PHP PKR PLN
      QAR RON RSD RUB SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SVC SYP SZL THB TJS TMT TOP TRY TTD
      TWD TZS UAH USD USN UYU UZS VED VES WST XCD YER ZAR ZMW ZWG`,
  },
  { since: 1, decimals: 3, codes: "BHD IQD JOD KWD LYD OMR TND" },
  { since: 1, decimals: 4, codes: "CLF UYW" },
  { since: 2, decimals: 2, codes: "XAD XCG" },
];

export const CURRENCIES: ReadonlyMap<string, Currency> = new Map(
  TABLE.flatMap(({ codes, ...currency }) => codes.split(/\s+/).map((code) => [code, currency] as const)),
);
