import fc from "fast-check";
import { expect, test } from "vitest";
import { nodePolicyEngine } from "../adapters/cedar/node";
import { nodePrimitives as crypto } from "../adapters/keys/node-primitives";
import { softwareSigner } from "../adapters/keys/software-key";
import { openYaml } from "../features/policy/files";
import { bankAccountSchema } from "../kernel/catalogue/bank-account";
import { faultOfText } from "../kernel/catalogue/template";
import { readJson } from "../kernel/crypto/json";
import { readJws, signJws } from "../kernel/crypto/jws";
import { parseMoney } from "../kernel/money/money";
import { isRefused } from "../kernel/plans/language/diagnostics";
import { parseStages } from "../kernel/policy/annotations";
import { isRefusal } from "../kernel/refusal";
import { openCheckpoint, signCheckpoint } from "../kernel/tlog/checkpoint";
import { parseVkey, vkeyOf } from "../kernel/tlog/note";
import { readPublicKey } from "../sdk/key-text";
import { parseHeader, parseLine } from "../verify/bundle";
import { parseTrust } from "../verify/trust";
import { readHeaderLines } from "./header-lines";
import { inspect } from "./inspect";
import { booking, payment, statementOf } from "./iso20022/testing/files";
import { writeTransfers } from "./iso20022/write-transfers";
import { PAY_INVOICES_DUE } from "./plans/examples";
import { lowerPlan } from "./plans/lower/file";
import { standardOperations } from "./standard-operations";
import { readInvoiceList } from "./tables/invoice-list";
import { formatReceipt, parseReceipt } from "./tlog/receipt";
import { parseTilePath } from "./tlog/tile";

const signer = softwareSigner();
const origin = "bank.example/log";
const vkey = vkeyOf(crypto, origin, signer.publicKey);
const root = crypto.sha256("root");
const checkpoint = signCheckpoint(crypto, { origin, size: 7, root }, [signer]);
const trust = { origin, genesis: crypto.toBase64(root, "base64"), log: vkey, witnesses: [], quorum: 0 };
const entry = JSON.stringify({
  index: 0,
  prev: null,
  v: 1,
  time: 0,
  type: "x",
  command: { kind: "x" },
  outcome: {},
});
const policy = nodePolicyEngine();

const unrefused = (read) => async (text) => !isRefusal(await read(text));
const importable = async (text) => (await inspect(() => [Buffer.from(text)])).problems.length === 0;
const listsInvoices = async (text) => (await readInvoiceList([Buffer.from(text)], {})).problems.length === 0;

/** For each format, a sample and whether its reader accepts a text. */
const FORMATS = {
  amount: ["1250.00 EUR", unrefused(parseMoney)],
  IBAN: [
    "DE89 3704 0044 0532 0130 00",
    (iban) => bankAccountSchema.safeParse({ scheme: "iban", iban }).success,
  ],
  JSON: ['{"a":[1,{"b":"c"}]}', unrefused(readJson)],
  JWS: [signJws(crypto, signer, "t", { iss: "a" }), unrefused((text) => readJws(crypto, text, "t"))],
  "public key": [JSON.stringify(signer.publicKey), unrefused(readPublicKey)],
  "verifier key": [vkey, unrefused((text) => parseVkey(crypto, text, "log"))],
  checkpoint: [checkpoint, unrefused((text) => openCheckpoint(crypto, text, [vkey]))],
  receipt: [
    formatReceipt(crypto, { extra: root, index: 3, proof: [root, root], checkpoint }),
    unrefused((text) => parseReceipt(crypto, text)),
  ],
  "tile path": ["tile/0/x001/234.p/5", (text) => parseTilePath(text) !== undefined],
  "trust file": [JSON.stringify(trust), unrefused((text) => parseTrust(crypto, text))],
  "bundle header": [JSON.stringify({ format: "procura-evidence/1", checkpoint }), unrefused(parseHeader)],
  "bundle line": [JSON.stringify({ entry }), unrefused(parseLine)],
  "header lines": [
    "Accept: text/plain\nX-Team: payables",
    unrefused((text) => readHeaderLines(text.split("\n"))),
  ],
  template: ["Fee ${id}", (text) => !faultOfText(text, new Map([["id", { freeText: false }]]))],
  YAML: ["a:\n  - b: &c 1\n  - *c\n", unrefused((text) => openYaml("a.yaml", Buffer.from(text)))],
  "approval stages": ["treasury:2 > board", (text) => parseStages(text) !== undefined],
  policy: [
    '@id("a") @hold("approvers:2") forbid (principal, action, resource) when { context.amount > 5 }; // "b";',
    (text) => policy.validate(text, standardOperations("bank")).length === 0,
  ],
  plan: [PAY_INVOICES_DUE, (text) => !isRefused(lowerPlan(text))],
  "payee list": ['name;iban\r\n"Müller; Hans";DE89370400440532013000\r\n', importable],
  "invoice list": [
    'Payee;Invoice;Amount;Currency;Due\r\nacme;"A;1";1.250,50;EUR;1.3.2027\r\nacme;B;20.00 EUR;;2027-03-02\r\n',
    listsInvoices,
  ],
  statement: [statementOf([booking("10.00 EUR")]), importable],
  "booking notice": [
    `<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.054.001.08"><BkToCstmrDbtCdtNtfctn>
      <GrpHdr><MsgId>N1</MsgId><CreDtTm>2027-01-04T09:00:00Z</CreDtTm></GrpHdr>
      <Ntfctn><Id>N1</Id><Acct><Id><IBAN>DE89370400440532013000</IBAN></Id></Acct>
      <Ntry><Amt Ccy="EUR">10.00</Amt><CdtDbtInd>CRDT</CdtDbtInd><Sts><Cd>BOOK</Cd></Sts>
      <BookgDt><Dt>2027-01-04</Dt></BookgDt><BkTxCd><Prtry><Cd>NTRF</Cd></Prtry></BkTxCd>
      <NtryDtls><TxDtls><Refs><EndToEndId>E1</EndToEndId></Refs><RmtInf><Ustrd>INV-1</Ustrd></RmtInf></TxDtls></NtryDtls>
      </Ntry></Ntfctn></BkToCstmrDbtCdtNtfctn></Document>`,
    importable,
  ],
  "status report": [
    `<Document xmlns="urn:iso:std:iso:20022:tech:xsd:pain.002.001.10"><CstmrPmtStsRpt>
      <GrpHdr><MsgId>R1</MsgId><CreDtTm>2027-01-04T09:00:00Z</CreDtTm></GrpHdr>
      <OrgnlGrpInfAndSts><OrgnlMsgId>M1</OrgnlMsgId><OrgnlMsgNmId>pain.001.001.09</OrgnlMsgNmId><GrpSts>PART</GrpSts></OrgnlGrpInfAndSts>
      <OrgnlPmtInfAndSts><OrgnlPmtInfId>P1</OrgnlPmtInfId>
      <TxInfAndSts><OrgnlEndToEndId>E1</OrgnlEndToEndId><TxSts>RJCT</TxSts><StsRsnInf><Rsn><Cd>AC04</Cd></Rsn></StsRsnInf></TxInfAndSts>
      </OrgnlPmtInfAndSts></CstmrPmtStsRpt></Document>`,
    importable,
  ],
  "payment file": [
    writeTransfers({ version: "pain.001.001.09", messageId: "M1", createdAtMs: 0, payments: [payment(1)] }),
    importable,
  ],
};

const AWKWARD = [
  "",
  "\0",
  "\ud800",
  "\u202e",
  "\n",
  "\n\n",
  '"',
  "\\",
  "-",
  "1e999",
  "9".repeat(30),
  "<",
  "&x;",
  "${",
  "__proto__",
];

/** Up to three stretches of the sample, each replaced or repeated. */
const garbled = (sample) =>
  fc
    .array(
      fc.tuple(
        fc.nat(sample.length),
        fc.nat(12),
        fc.oneof(fc.constantFrom(...AWKWARD), fc.string(), fc.nat(200)),
      ),
      { minLength: 1, maxLength: 3 },
    )
    .map((edits) =>
      edits.reduce((text, [at, length, put]) => {
        const stretch = typeof put === "number" ? text.slice(at, at + length).repeat(put) : put;
        return text.slice(0, at) + stretch + text.slice(at + length);
      }, sample),
    );

test.each(Object.entries(FORMATS))(
  "a garbled %s is read or refused, and never throws",
  async (_name, [sample, accepts]) => {
    expect(await accepts(sample)).toBe(true);
    let refused = 0;
    const property = fc.asyncProperty(
      garbled(sample),
      async (text) => void (refused += Number(!(await accepts(text)))),
    );
    await fc.assert(property, { seed: 2027, numRuns: 250 });
    expect(refused).toBeGreaterThan(10);
  },
);
