import type { Table } from "./header";

const HEADINGS = {
  id: "id payeeid supplierid vendorid suppliernumber vendornumber",
  name: "name payee payeename beneficiary beneficiaryname supplier suppliername vendor vendorname creditor creditorname company companyname accountholder accountholdername accountname empfanger kontoinhaber nom naam nameadressattypunternehmen",
  iban: "iban ibannumber ibanno payeeiban beneficiaryiban supplieriban vendoriban creditoriban accountiban ibannr ibannr1",
  bic: "bic biccode swift swiftcode swiftbic bicswift bicswiftcode swiftcode1",
  routingNumber: "routingnumber routingno routing aba abanumber abaroutingnumber",
  sortCode: "sortcode",
  accountNumber: "accountnumber accountno account bankaccount bankaccountnumber",
  street: "street streetname strasse address addressline1 streetaddress",
  building: "building buildingnumber housenumber",
  postCode: "postcode postalcode zip zipcode plz postleitzahl",
  town: "town city townname ort",
  region: "region state province county",
  country: "country countrycode land",
  email: "email emailaddress mail remittanceemail",
  groups: "group groups payeegroup payeegroups",
};

export type Column = keyof typeof HEADINGS;

export const PAYEE_TABLE: Table<Column> = {
  holds: "payees",
  maxRows: 5000,
  headings: HEADINGS,
  needs: { '"Name"': ["name"], '"IBAN" or "Account number"': ["iban", "accountNumber"] },
};
