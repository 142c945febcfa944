import type { Table } from "./header";

const HEADINGS = {
  payeeId:
    "payeeid supplierid vendorid | suppliernumber supplierno suppliercode vendornumber vendorno vendorcode creditorid creditornumber creditorno kreditorennummer kreditorennr kreditornr lieferantennummer lieferantennr",
  payee:
    "payeename suppliername vendorname vendordisplayname supplierdisplayname creditorname contactname lieferantenname kreditorenname kreditorname | payee supplier vendor creditor lieferant kreditor fournisseur leverancier proveedor fornitore | name contact beneficiary partner | company companyname",
  number:
    "supplierinvoicenumber supplierinvoiceno vendorinvoicenumber vendorinvoiceno externaldocumentno externebelegnummer | invoicenumber invoiceno invoicenum invoicenr invno billnumber billno rechnungsnummer rechnungsnr renr numerodefacture nodefacture ndefacture nfacture factuurnummer | invoice bill invoicereference invoiceref billreference rechnung facture factura fattura | num refno referenceno referencenumber documentnumber documentno docno docnumber belegnummer belegnr belegfeld1 | reference ref referenz | number invoiceid | no",
  due: "duedate dueon datedue netduedate duedatereceiveby paymentduedate invoiceduedate falligkeit faelligkeit falligkeitsdatum faelligkeitsdatum falligam faelligam nettofalligkeit echeance datedecheance vervaldatum vencimiento fechadevencimiento scadenza | due fallig faellig paymentdue payby dueby",
  date: "invoicedate billdate rechnungsdatum | documentdate belegdatum | transactiondate | date datum",
  open: "foreignopenbalance | openbalance openamount amountopen amountdue dueamount balancedue invoiceamountdue outstanding outstandingamount amountoutstanding outstandingbalance remaining remainingamount amountremaining remainingbalance unpaidamount amountunpaid unpaidbalance amountowed amountowing offenerbetrag restbetrag opbetrag offen resteapayer restantdu soldedu montantdu openstaand openstaandbedrag importependiente | totaldue open unpaid topay | balance saldo solde due",
  billTotal: "invoicetotal billtotal documenttotal totalinvoiceamount rechnungssumme",
  total:
    "foreignamount | total totalamount amounttotal gross grossamount grosstotal amountincltax amountinclvat amountincludingvat totalinclvat totalincltax brutto bruttobetrag gesamtbetrag montantttc totalttc | invoiceamount billamount originalamount rechnungsbetrag",
  amount: "amount betrag montant bedrag importe importo",
  line: "lineamount linetotal itemamount itemtotal positionsbetrag",
  net: "net netamount amountexclvat amountexcltax netto nettobetrag montantht totalht | subtotal",
  tax: "taxamount vatamount steuerbetrag mwstbetrag | tax vat gst mwst ust tva btw | taxtotal totaltax",
  paid: "amountpaid paidamount invoiceamountpaid paidtodate bezahlterbetrag montantpaye | paid payments bezahlt gezahlt paye betaald",
  paidOn: "paiddate datepaid paidon fullypaidondate clearingdate bezahltam ausgleichsdatum",
  currency: "currency currencycode ccy curr wahrung waehrung wkz devise valuta moneda",
  account: "accountid payingaccount payfrom | account | from",
  type: "transactiontype documenttype doctype belegart | invoicetype | type typ",
  side: "sollhaben sollhabenkennzeichen sh debitcredit drcr dc",
  status: "paymentstatus paidstatus zahlungsstatus | status invoicestatus billstatus statut",
  detail:
    "linedescription itemdescription | description memodescription beschreibung | item productservice artikel | line lineno linenumber position pos | memo details text buchungstext",
};

export type Column = keyof typeof HEADINGS;

export const MONEY_COLUMNS = ["open", "billTotal", "total", "amount", "line", "net", "tax", "paid"] as const;
export type MoneyColumn = (typeof MONEY_COLUMNS)[number];

export const INVOICE_TABLE: Table<Column> = {
  holds: "invoices",
  maxRows: 50_000,
  headings: HEADINGS,
  // A report may name each payee in a row above its bills.
  needs: {
    'the number, such as "Invoice"': ["number"],
    'the amount, such as "Amount" or "Open balance"': ["open", "billTotal", "total", "amount", "line", "net"],
    'the due date, such as "Due"': ["due"],
  },
};

/** An unknown heading like this may say that less is owed than the amount. */
export const HINT_OF_PAYMENT =
  /open|balance|outstanding|remain|residual|paid|owed|owing|topay|settled|cleared|applied|credit(?!or)|debit|paymentamount|offen|^rest|saldo|solde|zahlt|zahlbetrag|zuzahlen|ausgeglichen/;

// What the cells of the type and status columns say, as `plainWords` leaves them.
export const CREDIT_NOTE = /credit(?!or)|gutschrift|avoir|abono|debit(note|memo)|^(cn|cm|pc|kg|gs)$/;
export const PAYMENT = /payment|pmt|che(ck|que)|zahlung|paiement|reglement|^(pp|pa|kz|zp)$/;
export const OTHER_DOCUMENT =
  /journal|order|quote|estimate|proforma|expense|deposit|refund|transfer|sales|accrec|bestellung/;
export const DEBIT = /^(s|soll|d|dr|debit)$/;
export const SETTLED = /^((fully)?paid(infull)?|settled|closed|cleared|bezahlt|ausgeglichen|payee?|betaald)$/;
export const NOT_PAYABLE =
  /void|cancel|delet|draft|reject|disput|hold|block|revers|(awaiting|pending|needs)approval|(un|not)approved|submitted|storn|entwurf|gesperrt|annul/;
export const UNPAID =
  /^(open|unpaid|notpaid|due|notdue|notyetdue|overdue|pastdue|current|outstanding|approved|authori[sz]ed|posted|awaitingpayment|offen|unbezahlt|(ue?ber)?fae?llig|freigegeben|impayee?)/;
export const YES = /^(yes|y|true|x|ja|oui|paid)$/i;
export const NO = /^(no|n|false|nein|non|unpaid)$/i;

const TOTAL =
  "(?:(?:grand|sub|report|invoice|bill|vendor|supplier)[- ]?)?totals?|(?:zwischen|gesamt|end)?summe|gesamt|sum|totaal|sous-total";
export const IS_TOTAL = new RegExp(`^(?:${TOTAL}):?$`, "i");
export const HAS_TOTAL = new RegExp(`^(?:${TOTAL})\\b|\\b(?:${TOTAL}):?$`, "i");
