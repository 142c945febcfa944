import { rmSync } from "node:fs";
import { generateJwk, softwareSigner } from "../../lib/adapters/keys/software-key";
import { addAgent, addPerson } from "../../lib/demo/set-up";
import { profileIn } from "../../lib/formats/entries/profile-schemas";
import { orThrow } from "../../lib/kernel/refusal";
import { ROLES } from "../../lib/kernel/state";
import { agentIn, outsideAgent } from "./agent";
import { foundRealm, sampleBankToStart, scriptedAdmins } from "./realms";
import { serve } from "./server";
import { visitor } from "./visitor";

const PEOPLE = {
  ...Object.fromEntries(ROLES.map((role) => [role, [role]])),
  everybody: [...ROLES],
  nobody: [],
  suspended: [...ROLES],
};

/** Strings that only the sample bank's own people should ever be shown. */
async function secretsOf({ store: { db }, peek }) {
  const profiles = (await db.profile.findMany({ where: { realm: "main" } })).map(({ content }) =>
    profileIn(content),
  );
  const intents = await db.intent.findMany({ select: { id: true } });
  return [
    ...profiles.flatMap(({ name, account }) => [name, account?.iban ?? name]),
    ...intents.map(({ id }) => id),
    ...peek().grants.keys(),
  ];
}

/**
 * One `procura start` with two realms: the sample bank, and an empty one whose people and agent have the
 * same ids as its own. A person of each kind is signed in.
 */
export async function serveTwoRealms() {
  const { data, keys } = await sampleBankToStart();
  const home = await scriptedAdmins(data, "main", { keys });
  const secrets = await secretsOf(home.gateway);
  const other = await foundRealm(data, "other");
  const key = generateJwk();
  await addAgent(other, { id: "payables", name: "Namesake", key: softwareSigner(key).publicKey });
  await addPerson(other, "everybody", { name: "A stranger" }, [...ROLES], ["approvers"]);
  const groups = [...home.gateway.peek().groups.keys()];
  for (const [id, roles] of Object.entries(PEOPLE))
    await addPerson(home, id, { name: `Only ${id}` }, roles, roles.includes("approver") ? groups : []);

  const server = await serve(["start", "--port", "0", "--data", data]);
  const { url } = server;
  async function signedIn(cast, person) {
    const session = visitor(url);
    const refusal = await session.signIn(cast, person);
    if (refusal) throw new Error(refusal);
    return session;
  }
  const as = { anonymous: visitor(url), stranger: await signedIn(other, "everybody") };
  for (const person of Object.keys(PEOPLE)) as[person] = await signedIn(home, person);
  orThrow(await home.change({ kind: "person.suspend", id: "suspended" }));
  orThrow(
    await home.change(
      { kind: "group.set", id: "pending", name: "Pending", signingLimits: "any" },
      [],
      ["ada"],
    ),
  );

  const own = outsideAgent({ ...agentIn(data, "payables"), url });
  // An observed agent that has acted gives the page of its drafted grant something to show.
  orThrow(await home.change({ kind: "agent.observe", id: "expenses" }));
  await outsideAgent({ ...agentIn(data, "expenses"), url }).pay("12.00 EUR");
  return {
    ...server,
    home,
    other,
    as,
    agents: {
      own,
      sibling: outsideAgent({ ...agentIn(data, "petty-cash"), url }),
      namesake: outsideAgent({ ...own, key, aud: other.gateway.peek().identity.origin }),
      trespasser: outsideAgent({ ...own, key }),
    },
    /** What a response gives away, apart from echoing what it was asked. */
    leaksIn: ({ text }, asked = "") =>
      secrets.filter((secret) => text.includes(secret) && !asked.includes(secret)),
    async stop() {
      await Promise.all([server.stop(), home.close(), other.close()]);
      rmSync(data, { recursive: true });
    },
  };
}
