import { InvalidArgumentError, Option, type Command } from "commander";
import { dataOption, jsonOption, portOption, realmOption } from "./options";

const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

function instant(text: string): number {
  const time = /^\d{4}-\d\d-\d\d(T.+(Z|[+-]\d\d:\d\d))?$/.test(text) ? Date.parse(text) : NaN;
  if (Number.isNaN(time))
    throw new InvalidArgumentError("Give a date such as 2027-01-31, or a time such as 2027-01-31T17:00:00Z.");
  return time;
}

function seconds(text: string): number {
  if (Number(text) >= 0.1 && Number(text) <= 86_400) return Number(text);
  throw new InvalidArgumentError("Give a number of seconds from 0.1 to 86400.");
}

const trustOption = () => new Option("--trust <file>", "the keys that you pinned").makeOptionMandatory();
const resumeOption = () =>
  new Option("--resume <file>", "carry on from the result saved here, and save the new one");
const askOption = () => new Option("--ask-witnesses", "ask each pinned witness for its last checkpoint");

export function addEvidenceCommands(program: Command): void {
  program
    .command("export")
    .description("write the log, or a part of it, to a file")
    .addOption(dataOption())
    .requiredOption("--out <file>", "the file to write")
    .addOption(realmOption())
    .option("--form <form>", "bundle, csv, feed or pack", "bundle")
    .option("--from <date>", "the start of a period, in UTC")
    .option("--to <date>", "the last day of a period")
    .option("--intent <id>", "only this intent's entries; the start of its id will do")
    .option("--after <n>", "leave out the first N entries of a bundle or feed")
    .option("--agent <name>", "only this agent's intents, in a pack or a CSV")
    .option("--redact", "leave out names, account numbers and free text")
    .option("--open <id...>", "intents whose attachments a redacted bundle keeps")
    .option("--seed <text>", "what draws the sample of a pack or a redacted bundle")
    .option("--sample <n>", "how many intents it draws (default: 25)")
    .addOption(jsonOption())
    .action(async (options) => (await import("./export")).exportLog(options));

  program
    .command("verify")
    .description("check a bundle or a receipt against pinned keys; only `valid` exits 0")
    .argument("<file>", "the bundle, or - for standard input")
    .addOption(trustOption())
    .option("--latest <file>", "a checkpoint obtained elsewhere; may repeat", repeated)
    .addOption(askOption())
    .option("--as-of <time>", "the bundle must have been cosigned at or after this time", instant)
    .addOption(resumeOption())
    .addOption(
      new Option("--second-opinion", "also ask Cedar afresh and an independent model; slower").conflicts(
        "resume",
      ),
    )
    .addOption(jsonOption())
    .action(async (file, options) => (await import("./verify")).verify(file, options));

  program
    .command("monitor")
    .description("follow a live log with the token in PROCURA_READER_TOKEN, and exit 1 at the first finding")
    .argument("<url>", "the log's address, ending in /log/REALM")
    .addOption(trustOption())
    .addOption(askOption())
    .addOption(resumeOption())
    .option("--every <seconds>", "the pause between polls", seconds, 5)
    .option("--patience <seconds>", "how long the log or its witnesses may be out of reach", seconds, 300)
    .addOption(jsonOption())
    .action(async (url, options) => (await import("./monitor")).monitor(url, options));

  program
    .command("key")
    .description("make a signing key in an HSM, and print its public half")
    .argument("<name>", "log or token before init; any other name for a key to rotate to")
    .addOption(dataOption())
    .requiredOption("--module <file>", "the HSM's PKCS#11 library")
    .requiredOption("--token <label>", "the label of the token")
    .option("--label <label>", "the label of the key (default: procura-NAME)")
    .option("--pin-variable <name>", "the environment variable that holds the PIN", "PROCURA_HSM_PIN")
    .addOption(jsonOption())
    .action(async (name, options) => (await import("./key")).key(name, options));

  program
    .command("witness")
    .description("cosign logs' checkpoints as a C2SP witness")
    .addOption(portOption(7380))
    .option("--host <address>", "the address to listen on, instead of loopback")
    .addOption(dataOption(".procura/witness"))
    .requiredOption("--log <vkey>", "the key of a log to follow; may repeat", repeated)
    .option("--name <name>", "the witness's name, fixed at its first start")
    .addOption(jsonOption())
    .action(async (options) => (await import("./witness")).witness(options));
}
