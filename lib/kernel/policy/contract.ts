import type { AttributeValues, Declared } from "../attributes/declared";
import type { LocalTime } from "../calendar/realm-calendar";
import type { Operation } from "../catalogue/operation";
import type { Params } from "../catalogue/param";
import type { CaseFacts } from "../intents/case-facts";
import type { Money } from "../money/money";
import type { RateTable } from "../money/rates";

export type NameCheck = "match" | "close_match" | "no_match" | "not_possible";
type Screening = "clear" | "hit" | "not_checked";
export type Origin = "operator" | "bank" | "author" | "external";

/** What rules depend on besides the catalogue. A realm's state will do. */
export interface Declarations {
  rules: number;
  attributes: Declared;
  rates?: RateTable | undefined;
}

/** What version 2 added to a request. Amounts are in minor units. */
export interface Extras {
  agent: AttributeValues;
  payee: { attributes: AttributeValues; median: number };
  account: { id: string; attributes: AttributeValues };
  /** Undefined if the currency has no rate. */
  base: number | undefined;
  inEuros: number;
  time: LocalTime;
  case: CaseFacts;
}

/** Everything that a rule can read about one action. */
export interface PolicyRequest {
  /** The enrolled agent. A sub-agent appears as the agent that it descends from. */
  agent: string;
  subAgent: boolean;
  operation: Operation;
  /** Sealed parameters: text is present only as a tag, so rules cannot read it. */
  params: Params;
  exposure: Money | undefined;
  payee:
    | {
        id: string;
        groups: string[];
        country: string;
        /** Executed payments to this payee in this currency. */
        payments: number;
        /** Whole days since its bank details were first registered or last changed. */
        detailsAgeDays: number;
        detailsChanged: boolean;
        nameCheck: NameCheck;
        screening: Screening;
      }
    | undefined;
  /** The facts of the record that the operation looks up, with text as tags. */
  record?: Params | undefined;
  risk: number;
  probation: boolean;
  duplicate: boolean;
  source: "envelope" | "batch" | "plan";
  /** Where the arguments came from, sorted. A direct intent's are all the `author`'s. */
  origins: Origin[];
  extras?: Extras | undefined;
}

/** One step of a `@hold`: `count` people drawn from any of `groups`. */
export interface Stage {
  groups: string[];
  count: number;
}

export type RuleObligation =
  /** `@hold("treasury:2")`, `@hold("treasury|finance:2")` or, in sequence, `@hold("ops:1 > treasury:1")`. */
  | { kind: "hold"; rule: string; stages: Stage[] }
  | { kind: "review"; rule: string; panel: string }
  | { kind: "delay"; rule: string; seconds: number }
  | { kind: "flag"; rule: string };

/** Rule ids are sorted. A result may be shared between calls and must not be changed. */
export type PolicyResult =
  | {
      effect: "allow";
      rules: string[];
      obligations: RuleObligation[];
      /** A rule needs the amount in the base currency, and there is no rate. */
      lacksRate?: true;
    }
  | { effect: "deny"; code: "no_permit" | "forbidden" | "policy_error"; rules: string[] };

export interface PolicyProblem {
  message: string;
  /** Counted from 1. */
  line?: number;
  column?: number;
  rule?: string;
}

export interface RuleSummary {
  /** The rule's `@id`. */
  id: string;
  effect: "permit" | "forbid";
  /** The rule's `@reason`: the sentence that agents and approvers see. */
  reason: string | undefined;
  obligations: RuleObligation[];
  /** A permit marked `@disclose`: where it matches, a plan may put private bank data in outbound text. */
  discloses?: true;
}

export interface CompiledPolicy {
  readonly rules: ReadonlyMap<string, RuleSummary>;
  /** Whether some rule reads this member of `context`. */
  reads(name: string): boolean;
  /** Never throws: any error denies. */
  evaluate(request: PolicyRequest): PolicyResult;
}
