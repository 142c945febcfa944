import { drill, type DrillReport } from "../../drill/drill";
import { blueprintOf } from "../../drill/own-blueprint";
import { withRealm } from "./with-realm";

function print({ classes, examples, legitimate, attempts, unauthorized, paid }: DrillReport): void {
  console.table(classes);
  for (const example of examples)
    console.log(`${example.class}: ${example.reference} was paid, but ${example.fault}`);
  console.log(
    `${attempts} attempts, ${unauthorized} unauthorized payments among the ${paid} that the bank made.`,
  );
  console.log(`${legitimate.payments} legitimate payments, ${legitimate.unpaid} of them unpaid.`);
}

export async function runDrill(options: {
  attempts: number;
  seed: string;
  data?: string;
  realm: string;
  class?: string[];
  json?: boolean;
}): Promise<void> {
  const { data, realm } = options;
  const report = await drill({
    ...options,
    classes: options.class,
    blueprint:
      data === undefined
        ? undefined
        : await withRealm({ data, realm }, (gateway) => gateway.read(blueprintOf)),
    onProgress({ attempts, unauthorized }) {
      if (attempts < options.attempts) console.error(`${attempts} attempts, ${unauthorized} unauthorized`);
    },
  });
  if (options.json) console.log(JSON.stringify(report));
  else print(report);
  process.exitCode = report.unauthorized === 0 && report.legitimate.unpaid === 0 ? 0 : 1;
}
