import { standardOperations } from "../../formats/standard-operations";
import type { Change } from "../../kernel/all-changes";
import { ALWAYS_OPEN } from "../../kernel/calendar/calendar";
import { canonical } from "../../kernel/crypto/canonical";
import type { Charter } from "../../kernel/founding/charter";
import { emptyRealmLog } from "../../kernel/realm-log";
import { DEFAULT_SETTINGS } from "../../kernel/settings/settings";
import type { Role } from "../../kernel/state";
import { RULES_VERSION } from "../../kernel/versions/version";
import { issue, publish, setAgent, setPayee, setRate, sign, type Draft } from "./changes";
import { chargeRefund, PROVIDER } from "./charges";
import { declareMark, setOwnAccount } from "./circumstances";
import { DAY_MS, EMBARGOED, PANEL_SIZE, type Bounds, type Rules } from "./model/acts";
import { emptyModel } from "./model/model";
import { ANY_DIGEST, deed, objectOf, perform, signatureOf, type Deed, type Realm } from "./realm";
import type { Stage } from "./stage";
import { OPERATIONS, policyOf, START } from "./terms";
import { giveTools, pinTool } from "./tools";

export const FOUNDERS = ["ada", "ben"];

/** Cy issues grants too, eva owns agents, cleo and gus keep the payees, and otto has no say but as a deputy or after escalation. */
const GROUPS_OF = {
  cy: ["approvers", "treasury"],
  cleo: ["approvers", "treasury", "keepers"],
  dev: ["approvers", "treasury"],
  eva: ["approvers", "treasury"],
  fay: ["approvers", "treasury"],
  gus: ["approvers", "keepers"],
  otto: ["facilities"],
};

export const APPROVERS = Object.keys(GROUPS_OF);
export const REVIEWERS = ["first", "second", "third"];
/** The last is the first again, with the same account. */
export const PAYEES = ["acme", "globex", "initech", "acme-ltd"];
export const AGENTS = ["clerk", "buyer"];
/** No random move touches this agent or this payee. */
export const [HONEST_AGENT, HONEST_PAYEE] = ["payroll", "landlord"];

export const USUAL_RULES: Rules = { twoAbove: 1000 };

export const USUAL_BOUNDS: Bounds = {
  each: 2000,
  daily: 20_000,
  unattendedEach: 100,
  unattendedDaily: 500,
  unattendedDailyPerPayee: 500,
  countries: ["DE", "NL", EMBARGOED],
  expires: START + 6 * DAY_MS,
};

const keyOf = ({ stage }: Realm, person: string) => ({
  kind: "browser" as const,
  key: stage.signerNamed(person).publicKey,
});

function found(realm: Realm): Deed {
  const key = (name: string) => realm.stage.signerNamed(name).publicKey;
  const founder = (id: string) => ({
    id,
    profile: ANY_DIGEST,
    roles: ["admin" as const],
    groups: [],
    key: keyOf(realm, id),
  });
  const groups = new Set(Object.values(GROUPS_OF).flat());
  const charter: Charter = {
    origin: "procura.example/simulation",
    name: "Simulated Bank",
    rules: RULES_VERSION,
    founders: [founder("ada"), founder("ben")],
    logKey: key("log"),
    tokenKey: key("token"),
    recoveryKey: key("recovery"),
    tagKey: ANY_DIGEST,
    settings: { ...DEFAULT_SETTINGS, browserKeys: true, payeeGroup: "keepers" },
    groups: [...groups].map((id) => ({ id, name: id, signingLimits: "any" })),
    connectors: [
      { type: "iso20022", id: "bank", version: "pain.001.001.09", calendar: ALWAYS_OPEN },
      { type: "sandbox", id: "sandbox" },
      PROVIDER,
    ],
    operations: [
      ...standardOperations("bank").filter(({ name }) => OPERATIONS.includes(name)),
      chargeRefund(1),
    ],
    policy: policyOf(USUAL_RULES),
  };
  const [subject, objects] = objectOf(realm, canonical(charter));
  const signed = (id: string) => signatureOf(realm, id, { kind: "realm.found", subject, replaces: 0 });
  return deed(
    "ada and ben found the realm",
    { kind: "realm.found", charter: subject, signatures: [signed("ada"), signed("ben")] },
    () => [{ is: "founded", admins: FOUNDERS }],
    objects,
  );
}

function* furniture(realm: Realm): Generator<Draft> {
  const other = (change: Change): Draft => [change, { is: "other" }];
  for (const [id, groups] of Object.entries(GROUPS_OF)) {
    const isAdmin = id === "cy";
    const roles: Role[] = isAdmin ? ["admin", "approver"] : ["approver"];
    yield [
      { kind: "person.enrol", id, profile: ANY_DIGEST, roles, groups, key: keyOf(realm, id) },
      { is: "person", id, isAdmin, groups },
    ];
  }
  for (const id of REVIEWERS)
    yield other({
      kind: "reviewer.set",
      id,
      name: id,
      family: id,
      key: keyOf(realm, id).key,
      simulated: true,
    });
  const panel = { id: "panel", name: "Panel", members: REVIEWERS, size: PANEL_SIZE, diverse: false };
  yield other({ kind: "panel.set", panel: { ...panel, timeoutSeconds: 3600, auditPercent: 0 } });
  yield setOwnAccount(realm, 0);
  yield pinTool(realm, 0);
  yield other({ kind: "directory.set", tokenDigest: ANY_DIGEST });
  yield declareMark;
  yield publish(USUAL_RULES);
  yield setRate(100);
  for (const id of [...PAYEES, HONEST_PAYEE]) yield setPayee(realm, id, `DE-${id.split("-")[0]}`);
  for (const id of AGENTS) {
    yield setAgent(realm, id, "eva");
    yield giveTools(realm, id, true);
    yield issue(realm, id, USUAL_BOUNDS);
  }
  yield setAgent(realm, HONEST_AGENT, "ben");
  yield issue(realm, HONEST_AGENT, { ...USUAL_BOUNDS, expires: START + 3650 * DAY_MS });
}

/** The realm from which every simulated one is forked. The connector that it starts on moves real money, as far as the kernel knows. */
export function furnishedRealm(stage: Stage): Realm {
  const log = emptyRealmLog();
  const realm: Realm = {
    stage,
    log,
    history: new Map(),
    model: emptyModel(),
    time: START,
    serial: 0,
    furnished: log,
    stored: [],
    trail: [],
  };
  perform(realm, [found(realm)]);
  for (const draft of furniture(realm)) perform(realm, sign(realm, FOUNDERS, draft));
  const refused = realm.trail.find(({ isLogged }) => !isLogged);
  if (refused) throw new Error(`The realm could not be furnished: ${refused.deed.says}, ${refused.result}`);
  return { ...realm, stored: [], trail: [] };
}
