import { settingsSchema, type Settings } from "../../../kernel/settings/settings";
import { defineSection, isSame } from "../section";

const { payeeGroup } = settingsSchema.shape;

/** A setting that is left out stays as it is. */
export const settings = defineSection({
  schema: settingsSchema.extend({ payeeGroup: payeeGroup.nullable() }).partial(),
  compare(wanted, realm) {
    const merged = { ...realm.state.settings, ...wanted };
    const settings = { ...merged, payeeGroup: merged.payeeGroup ?? undefined } as Settings;
    if (!isSame(realm.state.settings, settings)) realm.add({ kind: "settings.set", settings }, []);
  },
  write: ({ state }) => ({ ...state.settings, payeeGroup: state.settings.payeeGroup ?? null }),
});
