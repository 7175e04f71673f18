// The games of a review as a list, under what they say to teach.

/** @import {Example, Sheet} from "./shapes.js" */
/** @import {Review, Words} from "./types.js" */
import { button, byId, counted, find, html, isStale, refill } from "./dom.js";
import { openSheet } from "./sheet.js";
import { changed, go, state } from "./state.js";

const onlyFindings = find("only-findings", HTMLInputElement);
const pageLength = 50;
let listed = pageLength;

onlyFindings.addEventListener("change", changed);
byId("more-games").addEventListener("click", () => {
  listed += 4 * pageLength;
  changed();
});
byId("all-games").addEventListener("click", async () => {
  const { game } = state.address;
  await go({ game: -1 });
  byId("games").querySelector(`[data-game="${game + 1}"]`)?.scrollIntoView({ block: "nearest" });
});

/** @param {Sheet} sheet */
const findingsOf = (sheet) => [...sheet.findings.filter(({ kind }) => kind !== "dual" && (kind !== "doubt" || !sheet.isChecked)).map(({ what }) => what), sheet.contradiction].filter(Boolean);

/** @type {(review: Review, sheet: Sheet) => HTMLElement} */
function row(review, sheet) {
  const lines = sheet.fault ? [sheet.fault] : findingsOf(sheet);
  const element = button(() => openSheet(review, sheet.index), { "data-game": sheet.index + 1, ...(sheet.fault && { disabled: "" }) },
    html("b", {}, sheet.title),
    html("small", {}, [sheet.score, !sheet.fault && `${counted(sheet.judged, "move")} judged`].filter(Boolean).join(", ")),
    ...(sheet.verdict ? [html("span", { class: "plain-words" }, sheet.verdict.text)] : []),
    ...lines.map((line) => html("span", {}, line)));
  return html("li", {}, element);
}

/** @type {WeakMap<Sheet, HTMLElement>} */
const rows = new WeakMap();

/**
 * Puts in only the rows that are new, so that news does not take one from under a click.
 * @type {(review: Review, sheets: Sheet[]) => void}
 */
function drawRows(review, sheets) {
  const list = byId("games"), wanted = sheets.map((sheet) => {
    if (!rows.has(sheet)) rows.set(sheet, row(review, sheet));
    return /** @type {HTMLElement} */ (rows.get(sheet));
  });
  const stays = new Set(/** @type {Element[]} */ (wanted));
  for (const old of [...list.children].filter((element) => !stays.has(element))) old.remove();
  wanted.forEach((element, i) => list.children[i] === element || list.insertBefore(element, list.children[i] ?? null));
}

/** @param {Review} review */
function drawTeaching(review) {
  const { basis = "", topics = [] } = review.teaching ?? {};
  /** @param {Example} example */
  const exampleButton = ({ game, plies, title, text }) => button(() => openSheet(review, game, plies), { class: "plain" }, text, html("small", {}, title));
  refill("teaching", [review.id, basis, topics], () => (topics.length === 0 ? [] : [
    html("h3", {}, "What to teach"),
    ...topics.map(({ name, cost, examples }) => html("div", { class: "card" }, html("p", {}, html("b", {}, name), " ", html("small", {}, cost)), ...examples.map(exampleButton))),
    html("small", {}, basis),
  ]));
}

/** @type {(review: Review) => Words} */
export function drawGames(review) {
  const { sheets, name } = review;
  if (isStale("games", review.id)) listed = pageLength;
  const found = sheets.filter((sheet) => findingsOf(sheet).length > 0), bad = sheets.filter((sheet) => sheet.fault);
  const all = onlyFindings.checked ? found : [...found, ...bad, ...sheets.filter((sheet) => !sheet.fault && findingsOf(sheet).length === 0)];
  drawTeaching(review);
  drawRows(review, all.slice(0, listed));
  byId("more-games").hidden = all.length <= listed;
  const judged = sheets.filter((sheet) => sheet.judged > 0).length, unchecked = sheets.filter((sheet) => sheet.variations && !sheet.isChecked).length;
  return {
    headline: `${counted(sheets.length, "game")}: ${judged} judged, ${found.length} with findings${bad.length > 0 ? `, ${bad.length} unreadable` : ""}.`,
    lead: name,
    remarks: unchecked > 0 && review.isFinished ? [`The variations of ${counted(unchecked, "game")} were not checked: see Options.`] : [],
  };
}
