import { isRefusal } from "../kernel/refusal";
import { TOO_MANY_DENIALS } from "./denial-limit";
import type { Dependencies, Gateway, Sequencer } from "./gateway";

/** Counts what the limit on denials keeps out of the log, and tells people of it. */
export function watchFloods(
  { alerts }: Dependencies,
  realm: string,
  sequencer: Sequencer,
): Pick<Gateway, "submit" | "unloggedDenials"> {
  const unloggedDenials = new Map<string, number>();
  return {
    unloggedDenials,
    async submit(submission) {
      const answer = await sequencer.submit(submission);
      if (!isRefusal(answer) || answer.code !== TOO_MANY_DENIALS) return answer;
      const { root } = sequencer.peek().agents.get((submission.command as { agent: string }).agent)!;
      unloggedDenials.set(root, (unloggedDenials.get(root) ?? 0) + 1);
      alerts.raise({
        realm,
        key: root,
        type: "agent.flooding",
        title: `The agent ${root} is denied too often`,
        lines: [
          "It has reached the number of denials that are logged in an hour. What would be denied now gets 429 and is not logged.",
          "Read its latest denials. If its key may be in other hands, suspend it and replace the key.",
        ],
        data: { agent: root },
      });
      return answer;
    },
  };
}
