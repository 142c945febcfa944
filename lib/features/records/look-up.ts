import { newSalt } from "../../adapters/keys/salt";
import type { Gateway } from "../../engine/gateway";
import { readFacts } from "../../formats/record-facts";
import type { Operation } from "../../kernel/catalogue/operation";
import type { Params } from "../../kernel/catalogue/param";
import { attach, type Attachment } from "../../kernel/crypto/attachment";
import { canonical } from "../../kernel/crypto/canonical";
import { sealFacts } from "../../kernel/catalogue/sealed-action";
import type { LookUpFacts } from "../../kernel/records/look-up";

export interface LookedUp {
  /** Undefined if the source has no such record. */
  lookUp: LookUpFacts | undefined;
  attachments: Attachment[];
}

const DOWN: LookedUp = { lookUp: { down: true }, attachments: [] };

/** Asks an operation's connector for the record that an action names. An answer that lacks a fact counts as none. */
export async function lookUpRecord(
  gateway: Gateway,
  { name, connector, record }: Operation,
  params: Params,
  unanswering = new Set<string>(),
): Promise<LookedUp> {
  if (!record) return { lookUp: undefined, attachments: [] };
  if (unanswering.has(connector)) return DOWN;
  try {
    const source = gateway.connector(connector);
    const found = await source.findRecord!(record, params[record.key]!).catch((error: unknown) => {
      unanswering.add(connector);
      throw error;
    });
    if (!found) return { lookUp: undefined, attachments: [] };
    const plain = readFacts(record, found.answer);
    const { crypto, tag } = await gateway.sealer();
    const attachment = attach(crypto, newSalt(), canonical(plain));
    return {
      lookUp: { details: attachment.digest, ...sealFacts(tag, record, plain) },
      attachments: [attachment],
    };
  } catch (error) {
    gateway.log.warn({ err: error, operation: name, connector }, "A record could not be looked up");
    return DOWN;
  }
}
