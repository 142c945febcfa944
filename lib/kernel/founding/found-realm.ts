import { z } from "zod";
import { addOperation } from "../catalogue/define-operation";
import { digestSchema } from "../catalogue/names";
import { defineCommand } from "../command";
import type { Contents } from "../crypto/attachment";
import { canonical } from "../crypto/canonical";
import { readJson } from "../crypto/json";
import { thumbprint } from "../crypto/thumbprint";
import { checkWitnesses, NO_WITNESSING } from "../evidence/witnessing";
import { newPerson } from "../people/changes";
import { isRefusal, parseWith, refuse, type Refusal } from "../refusal";
import { isKeyOfRules, personSignatureSchema } from "../signing/signature";
import { checkSignature } from "../signing/signers";
import { leafHash } from "../tlog/merkle";
import { charterSchema, type Charter } from "./charter";

export function readCharter(objects: Contents | undefined, digest: string): Charter | Refusal {
  const json = readJson(objects?.[digest] ?? "");
  return isRefusal(json) ? json : parseWith(charterSchema, json.value, "invalid_charter");
}

const invalid = (message: string) => refuse("invalid", "invalid_charter", message);

export const foundRealm = defineCommand({
  schema: z.strictObject({
    kind: z.literal("realm.found"),
    charter: digestSchema,
    /** In the order of the charter's founders. */
    signatures: z.tuple([personSignatureSchema, personSignatureSchema]),
  }),
  type: "realm.founded",
  begins(command, objects) {
    const charter = readCharter(objects, command.charter);
    return isRefusal(charter) ? 1 : (charter.rules ?? 1);
  },
  attachments(command, objects) {
    const { tagKey, founders } = readCharter(objects, command.charter) as Charter;
    return [tagKey, ...founders.map(({ profile }) => profile)];
  },
  decide(state, command, context) {
    if (state.identity) return refuse("conflict", "already_founded", "The realm has already been founded");
    const charter = readCharter(context.objects, command.charter);
    if (isRefusal(charter)) return charter;
    const { founders, settings, logKey, tokenKey, recoveryKey } = charter;
    const keys = [logKey, tokenKey, recoveryKey, ...founders.map(({ key }) => key.key)];
    if (new Set(keys.map(canonical)).size < keys.length)
      return invalid("Each key in the charter must be different");
    if (founders[0].id === founders[1].id) return invalid("A realm is founded by two different people");
    const badWitness = charter.witnessing && checkWitnesses(context.crypto, charter.witnessing);
    if (badWitness) return badWitness;

    const claim = { realm: null, kind: command.kind, subject: command.charter, replaces: 0 };
    for (const [position, { id, key }] of founders.entries()) {
      const signature = command.signatures[position]!;
      if (signature.person !== id) return invalid("Both founders must sign");
      if (key.kind === "browser" && !settings.browserKeys) return invalid("This realm accepts only passkeys");
      if (!isKeyOfRules(key, charter.rules ?? 1)) return invalid("An RSA key needs version 2 of the rules");
      const fault = checkSignature(key, claim, signature, settings, context);
      if (fault) return fault;
    }
    const [problem] = context.policy.validate(charter.policy, charter.operations, {
      ...state,
      rules: charter.rules ?? 1,
    });
    return problem ? invalid(`The policy is not valid: ${problem.message}`) : { origin: charter.origin };
  },
  apply(state, entry, { crypto, objects }) {
    const charter = readCharter(objects, entry.command.charter) as Charter;
    const genesis = crypto.toBase64(leafHash(crypto, canonical(entry)), "base64");
    state.identity = {
      origin: charter.origin,
      name: charter.name,
      genesis,
      recoveryKey: charter.recoveryKey,
      foundingLogKey: charter.logKey,
    };
    state.logKeys = [charter.logKey];
    state.tokenKeys = [{ key: charter.tokenKey, kid: thumbprint(crypto, charter.tokenKey) }];
    state.settings = charter.settings;
    state.evidence.witnessing = charter.witnessing ?? NO_WITNESSING;
    state.policy = { ...state.policy, text: charter.policy };
    for (const founder of charter.founders)
      state.people.set(founder.id, newPerson(crypto, founder, entry.time));
    for (const group of charter.groups) state.groups.set(group.id, group);
    for (const connector of charter.connectors) state.connectors.set(connector.id, connector);
    for (const operation of charter.operations) addOperation(state, operation);
  },
});
