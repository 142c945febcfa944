export { fateOf, RECALLABLE, type Fate } from "../intents/fate";
export { FIGURE_NAMES, figureText, shareText } from "./wording";
