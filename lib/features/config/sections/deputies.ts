import { z } from "zod";
import { idSchema } from "../../../kernel/catalogue/names";
import { momentSchema, writeMoment } from "../moment";
import { defineSection, isSame, named, unlisted, type Realm } from "../section";

const runningIn = ({ state, time }: Realm) =>
  [...state.deputies.values()].filter(({ until }) => until > time);

/** By the absent person. A cover that is over is no difference, in the file or in the realm. */
export const deputies = defineSection({
  schema: named(idSchema, z.strictObject({ deputy: idSchema, from: momentSchema, until: momentSchema })),
  compare(given, realm) {
    const wanted = Object.fromEntries(Object.entries(given).filter(([, { until }]) => until > realm.time));
    const absentees = runningIn(realm).map(({ absent }) => absent);
    for (const absent of unlisted(absentees, wanted)) realm.add({ kind: "cover.end", absent }, []);
    for (const [absent, cover] of Object.entries(wanted)) {
      if (!isSame(realm.state.deputies.get(absent), { absent, ...cover }))
        realm.add({ kind: "cover.set", absent, ...cover }, [absent]);
    }
  },
  write: (realm) =>
    Object.fromEntries(
      runningIn(realm).map(({ absent, deputy, from, until }) => [
        absent,
        { deputy, from: writeMoment(from), until: writeMoment(until) },
      ]),
    ),
});
