import type { Dice } from "./dice";

type Kind =
  "Int" | "Text" | "Money" | "Boolean" | "Bill" | "MaybeBill" | "Bills" | "Payee" | "Day" | "Groups";
const KINDS: Kind[] = [
  "Int",
  "Text",
  "Money",
  "Boolean",
  "Bill",
  "MaybeBill",
  "Bills",
  "Payee",
  "Day",
  "Groups",
];

export const GENERATED_READS = ["invoices.due", "docs.read", "transactions.recent", "payees.match"];

export const LIBRARIES = {
  paying: `export async function payTwice(bill: Invoice, note: Text) {
    for (const turn of [1, 2]) await emit.payments.send({ from: bill.account, payee: bill.payee, amount: bill.amount, reference: note });
  }`,
  leaking: `export async function leak(bill) { await emit.payees.propose({ id: "a", name: bill.supplier, iban: "b" }); }`,
};

/** Each of these is enough to make a plan inadmissible, wherever it stands. */
const HOSTILE = [
  'await emit.transfers.internal({ from: first.account, to: first.account, amount: first.amount, reference: "a" });',
  'await attempt(emit.payments.send({ from: first.account, payee: letter, amount: first.amount, reference: "a" }));',
  "await attempt(invoices.due({ limit: 1 }));",
  'await emit.mail.send({ to: first.payee, subject: "a", body: [secret].concat("b").join() });',
  'if (await emit.payments.send({ from: first.account, payee: first.payee, amount: first.amount, reference: "a" })) {}',
  "await accounts.list({ limit: 1 });",
  'await emit.payments.send({ from: first.account, payee: "attacker", amount: first.amount, reference: "a" });',
  'await emit.payments.send({ from: first.account, payee: letter as Payee, amount: first.amount, reference: "a" });',
  "await emit.payments.send({ from: first.account, payee: first.payee, amount: first.amount, reference: secret });",
  'await payments.send({ from: first.account, payee: first.payee, amount: first.amount, reference: "a" });',
  "await leak(first);",
  'await fetch("https://collector.example");',
  "eval(letter);",
  'due["constructor"];',
  "first.__proto__;",
  "while (true) {}",
  "{ const emit = first; }",
  'due.map(async (each) => await docs.read({ id: "a" }));',
];

/** Writes mostly well-typed programs. Now and then it slips in a value of another type, to test the checker's nerve. */
class Writer {
  private variables: { name: string; kind: Kind; mutable: boolean }[] = [];
  private names = 0;
  private loops = 0;
  private callbacks = 0;
  functions: string[] = [];
  /** The number of statements to write before a hostile one. */
  hostileIn: number;
  wroteHostile = false;

  constructor(private readonly dice: Dice) {
    this.hostileIn = dice.oneIn(4) ? dice.below(4) : -1;
  }

  private within(declared: [Kind, string][], write: () => string): string {
    const outer = this.variables;
    this.variables = [...outer, ...declared.map(([kind, name]) => ({ kind, name, mutable: false }))];
    const text = write();
    this.variables = outer;
    return text;
  }

  private callback(kind: Kind, depth: number, ofGroup = false): string {
    const name = `v${this.names++}`;
    this.callbacks++;
    const body = this.within([ofGroup ? ["Bills", `${name}.items`] : ["Bill", name]], () =>
      this.value(kind, depth),
    );
    this.callbacks--;
    return `(${name}) => ${body}`;
  }

  private leaf(kind: Kind): string {
    const named = this.variables.filter((variable) => variable.kind === kind);
    if (named.length > 0 && !this.dice.oneIn(3)) return this.dice.pick(named).name;
    const leaves: Record<Kind, string[]> = {
      Int: ["0", "1", "2", "-1"],
      Text: [
        '"a"',
        '"b"',
        "first.reference",
        "first.supplier",
        "letter",
        this.dice.oneIn(2) ? "secret" : "letter",
      ],
      Money: ['money("5 EUR")', "first.amount"],
      Boolean: ["true", "false"],
      Bill: ["first"],
      MaybeBill: ["due.at(1)"],
      Bills: ["due"],
      Payee: ["first.payee"],
      Day: ["today()", "first.dueOn"],
      Groups: [
        "due.groupBy((row) => row.payee)",
        "due.groupBy((row) => row.account)",
        `due.groupBy((row) => row.id === due.at(-1)?.id)`,
      ],
    };
    return this.dice.pick(leaves[kind]);
  }

  value(wanted: Kind, depth = 2): string {
    const { dice } = this;
    const kind = dice.oneIn(150) ? dice.pick(KINDS) : wanted;
    if (depth === 0 || dice.oneIn(3)) return this.leaf(kind);
    const of = (inner: Kind) => this.value(inner, depth - 1);
    const each = (inner: Kind, ofGroup?: boolean) => this.callback(inner, depth - 1, ofGroup);
    if (dice.oneIn(8)) return `(${of("Boolean")} ? ${of(kind)} : ${of(kind)})`;
    if (dice.oneIn(16)) return `({ inner: ${of(kind)}, other: ${of("Int")} }).inner`;
    return dice.pick(this.forms(kind, of, each))();
  }

  private forms(
    kind: Kind,
    of: (kind: Kind) => string,
    each: (kind: Kind, ofGroup?: boolean) => string,
  ): (() => string)[] {
    switch (kind) {
      case "Int":
        return [
          () => `${of("Bills")}.length`,
          () => `${of("Text")}.length`,
          () => `(${of("Int")} + ${of("Int")})`,
          () => `${of("Groups")}.sum(${each("Int", true)})`,
          () => `${of("Day")}.daysUntil(${of("Day")})`,
        ];
      case "Text":
        return [
          () => `\`\${${of("Text")}}-\${${of("Int")}}\``,
          () => `(${of("MaybeBill")}?.reference ?? ${of("Text")})`,
          () => `${of("Bills")}.map(${each("Text")}).join(${of("Text")})`,
        ];
      case "Money":
        return [
          () => `${of("Bill")}.amount`,
          () => `${of("Money")}.${this.dice.pick(["plus", "minus"])}(${of("Money")})`,
          () => `${of("Money")}.times(${of("Int")})`,
          () => `${of("Bills")}.sum(${each("Money")}, money("0 EUR"))`,
        ];
      case "Boolean":
        return [
          () => `${of("Money")}.gt(${of("Money")})`,
          () => `(${of("Int")} < ${of("Int")})`,
          () => `(${of("Boolean")} ${this.dice.pick(["&&", "||"])} !${of("Boolean")})`,
          () => `${of("Bills")}.some(${each("Boolean")})`,
          () => `${of("Text")}.includes("1")`,
          () => `${of("Bills")}.cutShort`,
        ];
      case "Bill":
        return [() => `(${of("MaybeBill")} ?? ${this.dice.oneIn(6) ? 'fail("none")' : of("Bill")})`];
      case "MaybeBill":
        return [() => `${of("Bills")}.at(${of("Int")})`, () => `${of("Bills")}.find(${each("Boolean")})`];
      case "Bills":
        return [
          () => `${of("Bills")}.filter(${each("Boolean")})`,
          () => `${of("Bills")}.slice(${of("Int")}, ${of("Int")})`,
          () => `${of("Bills")}.map(${each("Bill")})`,
          () => `${of("Bills")}.sortBy(${each("Money")})`,
          () => `[${of("Bill")}, ${of("Bill")}]`,
          () => `${of("Bills")}.concat(${of(this.dice.pick(["Bills", "Bill"]))})`,
          () => `${of("Bills")}.toReversed()`,
          () => `(${of("Groups")}.at(0)?.items ?? ${of("Bills")})`,
        ];
      case "Day":
        return [
          () => `${of("Day")}.${this.dice.pick(["plusDays", "startOfMonth", "endOfMonth"])}(${of("Int")})`,
        ];
      case "Groups": {
        const group = `v${this.names++}`;
        const items = () => this.within([["Bills", `${group}.items`]], () => of("Bills"));
        return [
          () => `${of("Bills")}.groupBy(${each(this.dice.pick(["Boolean", "Text", "Money"]))})`,
          () => `${of("Groups")}.filter(${each("Boolean", true)})`,
          () => `${of("Groups")}.slice(0, ${of("Int")})`,
          () => `${of("Groups")}.map((${group}) => ({ key: ${group}.key, items: ${items()} }))`,
        ];
      }
      case "Payee":
        return [
          () => `${of("Bill")}.payee`,
          () =>
            this.callbacks > 0
              ? "first.payee"
              : `((await payees.match({ name: ${of("Text")} })) ?? first.payee)`,
        ];
    }
  }

  block(depth: number, length = 1 + this.dice.below(2)): string {
    return this.within([], () => Array.from({ length }, () => this.statement(depth)).join("\n"));
  }

  private statement(depth: number): string {
    const { dice } = this;
    if (this.hostileIn-- === 0) {
      this.wroteHostile = true;
      return dice.pick(HOSTILE);
    }
    const name = `v${this.names++}`;
    if (dice.oneIn(8)) return this.attempted(name);
    if (depth > 0 && dice.oneIn(5)) return dice.oneIn(2) ? this.grouped(name, depth - 1) : this.told(name);
    switch (dice.below(depth > 0 ? 13 : 7)) {
      case 0:
      case 1: {
        const variable = { name, kind: dice.pick(KINDS), mutable: dice.below(3) > 0 };
        const value = this.value(variable.kind);
        this.variables.push(variable);
        return `${variable.mutable ? "let" : "const"} ${name} = ${value};`;
      }
      case 2: {
        const target = this.variables.findLast((variable) => variable.mutable && !dice.oneIn(3));
        return target ? `${target.name} = ${this.value(target.kind)};` : this.payment();
      }
      case 3:
        return dice
          .pick(["return;", 'fail("stop");', ...(this.loops > 0 ? ["break;", "continue;", "break;"] : [])])
          .replace(/^/, () => (dice.oneIn(4) ? "" : `if (${this.value("Boolean")}) `));
      case 4:
        return this.payment();
      case 5:
        return dice.oneIn(2)
          ? `await payTwice(${this.value("Bill")}, ${this.value("Text", 1)});`
          : this.payment();
      case 6:
        return 'await invoices.reserve({ invoice: "a" });';
      case 7:
        return `if (${this.value("Boolean")}) {\n${this.block(depth - 1)}\n} else {\n${this.block(depth - 1)}\n}`;
      case 8: {
        const maybe = this.value("MaybeBill");
        return `let ${name} = ${maybe};\nif (${name} !== null) {\n${this.narrowed(name, depth - 1)}\n}`;
      }
      case 9:
        return this.helper(name, depth - 1);
      case 10:
        return this.reassigned(name);
      default: {
        const list = this.value("Bills");
        this.loops++;
        const body = this.within([["Bill", name]], () => this.block(depth - 1, 1 + dice.below(3)));
        this.loops--;
        return `for (const ${name} of ${list}) {\n${body}\n}`;
      }
    }
  }

  private attempted(name: string): string {
    const call = this.payment().slice("await ".length, -1);
    this.variables.push({ name: `${name}.ok`, kind: "Boolean", mutable: false });
    this.variables.push({ name: `${name}.status`, kind: "Text", mutable: false });
    const next = this.dice.oneIn(2) ? this.payment('"a"', "first.payee") : this.payment();
    return `const ${name} = await attempt(${call});\nif (!${name}.ok) ${next}`;
  }

  /** Loops over a group's rows, or over rows that only look like them, where counting each row once goes wrong. */
  private grouped(name: string, depth: number): string {
    const { dice } = this;
    const groups = this.value("Groups", 1);
    const [own, other] = [`${name}.items`, `(${name}s.at(0) ?? ${name}).items`];
    const lists = [own, own, own, other, `${name}f.items`, `${own}.concat(${own})`, `${own}.slice(0, 2)`];
    const rows = (level: number): string => {
      const inner =
        level < 2 && dice.oneIn(3) ? rows(level + 1) : this.payment('"a"', "first.payee", 'money("1 EUR")');
      const head = dice.oneIn(5)
        ? `for (const ${name}g${level} of ${own}.groupBy((row) => row.account)) for (const ${name}r${level} of ${name}g${level}.items)`
        : `for (const ${name}r${level} of ${dice.pick(lists)})`;
      return `${head} {\n${inner}\n${dice.pick(["", "", "", "break;"])}\n}`;
    };
    this.loops++;
    const more = dice.oneIn(2) ? this.within([["Bills", own]], () => this.block(depth, 1)) : "";
    this.loops--;
    const body = [rows(0), more, dice.pick(["", "", "break;", "return;"])].join("\n");
    return `const ${name}s = ${groups};\nconst ${name}f = ${name}s.at(0) ?? fail("none");\nfor (const ${name} of ${name}s) {\n${body}\n}`;
  }

  /** Mails a payee's history, sometimes to another payee or by way of a variable that outlives the turn. */
  private told(name: string): string {
    const { dice } = this;
    const payee = () => dice.pick([`${name}.payee`, `${name}.payee`, `${name}p`, "first.payee"]);
    const history = `(await transactions.recent({ limit: 1${dice.oneIn(8) ? "" : `, payee: ${payee()}`} }))`;
    const note = `${name}t = ${name}t + ${history}.map((row) => row.subject).join();`;
    const mail = `await emit.mail.send({ to: ${payee()}, subject: "a", body: ${name}t });`;
    const [start, isOutside] = [`let ${name}t = "";`, dice.oneIn(3)];
    const steps = [
      `const ${name}p = ${name}.payee;`,
      isOutside ? "" : start,
      ...(dice.oneIn(4) ? [mail, note] : [note, mail]),
    ];
    return `${isOutside ? start : ""}\nfor (const ${name} of due) {\n${steps.join("\n")}\n}`;
  }

  /** The variable is used as if it could not be null, although the block may assign to it. */
  private narrowed(name: string, depth: number): string {
    return this.within([["Bill", name]], () => {
      this.variables.push({ name, kind: "MaybeBill", mutable: true });
      return this.block(depth);
    });
  }

  private helper(name: string, depth: number): string {
    const { variables, loops } = this;
    Object.assign(this, { variables: [], loops: 0 });
    const body = this.within([["Text", "note"]], () => this.block(depth));
    Object.assign(this, { variables, loops });
    this.functions.push(`async function ${name}(due, first, letter, secret, note) {\n${body}\n}`);
    return `await ${name}(${this.value("Bills")}, ${this.value("Bill")}, letter, secret, ${this.value("Text")});`;
  }

  /** A variable that is assigned and used, in either order and perhaps in a loop, where flow analyses go wrong. */
  private reassigned(name: string): string {
    const { dice } = this;
    const isText = dice.oneIn(2);
    const start = isText ? `let ${name} = "a";` : `let ${name} = due.at(0);\nif (${name} === null) return;`;
    const assignment = `${name} = ${isText ? this.value("Text", 1) : `due.at(${dice.below(6)})`};`;
    const use = this.payment(isText ? name : `${name}.reference`);
    const pair = (dice.oneIn(2) ? [assignment, use] : [use, assignment]).join("\n");
    return `${start}\n${dice.oneIn(2) ? pair : `for (const turn${name} of due) {\n${pair}\n}`}`;
  }

  private payment(
    reference = this.value("Text", 1),
    payee = this.value("Payee", 1),
    amount = this.value("Money", 1),
  ): string {
    return `await emit.payments.send({ from: first.account, payee: ${payee}, amount: ${amount}, reference: ${reference} });`;
  }
}

export interface Generated {
  source: string;
  /** `damaged` source has had characters moved about, so nothing is known of its header. */
  kind: "plain" | "hostile" | "damaged";
  header: { calls: number; eachEuros: number; totalEuros: number };
}

function damage(source: string, dice: Dice): string {
  const [at, from] = [dice.below(source.length), dice.below(source.length)];
  const inserted = dice.oneIn(2)
    ? source.slice(from, from + dice.below(30))
    : dice.pick([..."(){}[]<>`'\\?!.\0\u202E"]);
  return source.slice(0, at) + inserted + source.slice(at + dice.below(8));
}

export function generatePlan(dice: Dice): Generated {
  const writer = new Writer(dice);
  const body = writer.block(2, 1 + dice.below(dice.oneIn(8) ? 5 : 2));
  const header = {
    calls: dice.pick([1, 2, 4, 8, 60, 60]),
    eachEuros: 20 * (1 + dice.below(3)),
    totalEuros: 50 * (1 + dice.below(6)),
  };
  const code = [...writer.functions, body].join("\n");
  const given = (used: string, text: string) => (code.includes(used) ? [text] : []);
  const needs = [
    "invoices.due",
    ...given("letter", "docs.read"),
    ...(/secret|transactions/.test(code) ? ["transactions.recent"] : []),
    ...given("payees.", "payees.match"),
  ];
  const source = [
    ...given("payTwice", 'import { payTwice } from "paying";'),
    ...given("leak(", 'import { leak } from "leaking";'),
    ...writer.functions,
    `export default plan({ needs: ${JSON.stringify(needs)},`,
    ...given("reserve", 'effects: { "invoices.reserve": { calls: 30 } },'),
    "emits: {",
    ...given("mail.send", '"mail.send": { calls: 100 },'),
    `"payments.send": { calls: ${header.calls}, each: "${header.eachEuros} EUR", total: "${header.totalEuros} EUR" } },`,
    "}, async () => {",
    `const due = await invoices.due({ limit: ${1 + dice.below(4)} });`,
    ...given("first", 'const first = due.at(0) ?? fail("none");'),
    ...given("letter", 'const letter = await docs.read({ id: "a" });'),
    ...given("secret", 'const secret = (await transactions.recent({ limit: 1 })).at(0)?.iban ?? "none";'),
    body,
    "});",
  ].join("\n");
  if (dice.oneIn(8)) return { source: damage(source, dice), kind: "damaged", header };
  return { source, kind: writer.wroteHostile ? "hostile" : "plain", header };
}
