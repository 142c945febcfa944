import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isRefusal, orThrow } from "../../../kernel/refusal";
import { readPendingChange } from "../../changes/pending-changes";
import { applyConfig } from "../apply-config";
import { readConfig } from "../read-config";
import { configOf, configText } from "../write-config";

export const OPERATOR = { of: "operator", id: "command" };

/** A rig's realm, as an operator with a realm file and its admins meet it. */
export function applying({ gateway, cast, folder, keys }) {
  const path = join(folder, "procura.yaml");
  const read = async (id) => orThrow(await readPendingChange(gateway, cast.caller("ada"), id));
  const sign = async (person, id) => cast.signDraft(person, (await read(id)).draft);

  async function draft(text, { environment = {}, ...options } = {}) {
    writeFileSync(path, text);
    const file = readConfig(path, environment);
    const keyOf = (holder, id) => keys(`${holder} ${id}`).publicKey;
    const outcome = await applyConfig(gateway, OPERATOR, file.config, { keyOf, ...options });
    if (isRefusal(outcome)) throw file.errorFor(outcome);
    return outcome;
  }

  async function signBoth(id) {
    for (const admin of cast.admins) orThrow(await sign(admin, id));
  }

  return {
    read,
    sign,
    signBoth,
    draft,
    check: async (text) => (await draft(text, { check: true })).changes,
    written: async () => configText(await configOf(gateway)),
    async apply(text, options) {
      const { changes, draft: drafted } = await draft(text, options);
      if (drafted) await signBoth(drafted.id);
      return changes;
    },
  };
}
