import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { ROUTES } from "@/lib/doors/api/routes";
import { readEnvironment } from "@/lib/doors/server/environment";
import manifest from "../package.json";

const CHART = join(import.meta.dirname, "../deploy/helm/procura");
const VALUES = /```yaml\n(.*?)```/s.exec(
  readFileSync(join(import.meta.dirname, "operating/kubernetes.md"), "utf8"),
)[1];

const helm = (command, ...more) =>
  execFileSync("helm", [command, CHART, "--values", "-", ...more], {
    input: VALUES,
    encoding: "utf8",
    stdio: "pipe",
  });

describe.skipIf(spawnSync("helm", ["version"]).error && !process.env.CI)("the Helm chart", () => {
  test("passes helm lint with the manual's values, and refuses values that could not work", () => {
    expect(helm("lint", "--strict")).toContain("0 chart(s) failed");
    for (const wrong of ["url=http://procura.example", "image.repository=", "secretVariables={OTHER}"])
      expect(() => helm("template", "--set", wrong)).toThrow(/url|image\.repository|secretVariables/);
  });

  test("gives the server settings that it accepts, probes that it answers, and time to stop", () => {
    const more = ["metrics=true", "bankClaim=bank"].flatMap((value) => ["--set", value]);
    const rendered = helm("template", ...more, "--set-json", "env.PROCURA_DENIALS_PER_HOUR=1000000");
    const byKind = Object.fromEntries(
      parseAllDocuments(rendered).map((one) => [one.get("kind"), one.toJS()]),
    );
    const pod = byKind.StatefulSet.spec.template.spec;
    const [{ image, env, ports, volumeMounts, livenessProbe, readinessProbe }] = pod.containers;

    const variables = Object.fromEntries(env.map(({ name, value }) => [name, value]));
    const { serving, denialsPerHour } = readEnvironment(variables);
    expect(denialsPerHour).toBe(1_000_000);
    expect(ports).toContainEqual({ name: "metrics", containerPort: serving.metricsPort });
    expect(`https://${byKind.Ingress.spec.rules[0].host}`).toBe(serving.url);
    expect(variables.DATABASE_URL_FILE).toBe("/run/secrets/procura/DATABASE_URL");
    expect(image).toBe(`registry.bank.example/procura:${manifest.version}`);
    const names = (items) => new Set(items.map(({ name }) => name));
    expect(names([...volumeMounts, ...pod.initContainers[0].volumeMounts])).toEqual(
      names(pod.volumes).add("data"),
    );

    const open = ROUTES.filter(({ auth }) => auth === "none").map(({ path }) => path);
    expect(open).toEqual(expect.arrayContaining([livenessProbe.httpGet.path, readinessProbe.httpGet.path]));
    expect(pod.terminationGracePeriodSeconds).toBeGreaterThan(5 + 10 + 50);
  });
});
