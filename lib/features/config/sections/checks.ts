import { z } from "zod";
import { checkServiceSchema } from "../../../kernel/payees/check-service";
import { defineSection, isSame, type Realm } from "../section";

const checksOf = ({ state }: Realm) => ({
  service: state.checkService,
  screenedElsewhere: state.screenedElsewhere,
});

export const checks = defineSection({
  schema: z.strictObject({
    service: checkServiceSchema.optional(),
    screenedElsewhere: z.boolean().default(false),
  }),
  compare(wanted, realm) {
    if (isSame(checksOf(realm), wanted)) return;
    const { service, screenedElsewhere } = wanted;
    realm.add({ kind: "checks.set", service, screenedElsewhere: screenedElsewhere || undefined }, []);
  },
  write: checksOf,
});
