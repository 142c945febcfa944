import { Decoration, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { describeAmount } from "@/lib/features/policy/browser";

const AMOUNT =
  /(?:currency == "([A-Z]{3})" && )?context\.(amount|base|inEuros|payee\.median|[\w.]+\.minor) *[<>=!]+ *([1-9]\d{0,15})\b(?! *\*)/g;

/** Cedar has only whole numbers, so each amount is followed by what it is as money. The hint is no part of the text. */
export function moneyHints(base: string | undefined) {
  const units: Record<string, string | undefined> = { base, inEuros: "EUR" };
  const amounts = new MatchDecorator({
    regexp: AMOUNT,
    decorate(add, _from, to, [, named, attribute, digits]) {
      const hint = describeAmount(BigInt(digits!), units[attribute!] ?? named);
      const mark = Decoration.mark({
        class:
          "after:ml-1.5 after:rounded after:bg-sunken after:px-1 after:text-muted after:content-[attr(data-money)]",
        attributes: { "data-money": hint },
      });
      add(to - digits!.length, to, mark);
    },
  });
  return ViewPlugin.define(
    (view) => ({
      marks: amounts.createDeco(view),
      update(update: ViewUpdate) {
        this.marks = amounts.updateDeco(update, this.marks);
      },
    }),
    { decorations: ({ marks }) => marks },
  );
}
