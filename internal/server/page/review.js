// The tab that reviews a file of games: the work, the list and the downloads. sheet.js shows one game.

/** @import {Sheet} from "./shapes.js" */
/** @import {Tab, Words} from "./types.js" */
/** @import {Review} from "./shelf.js" */
import { button, byId, counted, find, html } from "./dom.js";
import { Job } from "./job.js";
import { Picker } from "./picker.js";
import { drawSheet, isInGame, openSheet } from "./sheet.js";
import { keep, kept } from "./shelf.js";
import { awaited, changed, complain, go, state } from "./state.js";

const job = new Job("review");
const picker = new Picker(() => state.view.moves, true);
const fileInput = find("file", HTMLInputElement), onlyFindings = find("only-findings", HTMLInputElement);
const underFifty = find("review-fifty", HTMLInputElement);
const pageLength = 50;

/** @type {Review | undefined} */
let current;
let listed = pageLength;
let isUnkept = false;

void awaited(kept().then((review) => {
  current ??= review;
  underFifty.checked = current?.fifty ?? underFifty.checked;
  changed();
}, () => (isUnkept = true)));

/** @param {Review} review */
const save = (review) => keep(review).catch(() => (isUnkept = true));

/**
 * Makes a review the one on show, in place of the last.
 * @param {Review} review
 */
function adopt(review) {
  current = review;
  listed = pageLength;
  void go({ tab: "review", game: -1 });
}

/** @param {Review} review */
function openOnlyGame({ sheets: [sheet, other] }) {
  if (sheet && !other) openSheet(sheet);
}

/**
 * Judges the games, or does so again. What an earlier run has found stands until this one has found as much,
 * and another review stands until this one has a game that can be read.
 * @param {Review} review
 * @param {string} [typed] The text to leave in the box if it has none.
 */
async function judge(review, typed) {
  const savePause = 5000;
  let saved = 0, isNew = review !== current, spent = 0;
  const parameters = { name: review.name, fifty: String(review.fifty), seconds: find("time", HTMLSelectElement).value, encoding: find("encoding", HTMLInputElement).value.trim() };
  review.isFinished = false;
  review.warning = "";
  review.isFinished = await job.run(parameters, review.content, ({ game, progress, warning }) => {
    review.warning = warning ?? review.warning;
    if (game && game.judged >= (review.sheets[game.index]?.judged ?? 0)) review.sheets[game.index] = game;
    if (game && !game.fault && review !== current) adopt(review);
    if (review !== current) return;
    if (progress && isNew) openOnlyGame(review);
    isNew &&= !progress;
    spent = progress?.done ?? spent;
    if (Date.now() - saved < savePause) return;
    saved = Date.now();
    void save(review);
  }, () => judge(review, typed));
  const fault = review.sheets[0]?.fault;
  if (review !== current && fault && review.isFinished) complain(fault, () => {}, typed);
  if (review !== current) return;
  review.wantsTime = spent > 0.5;
  if (isNew) openOnlyGame(review);
  await awaited(save(review));
}

/** @type {(file: Blob, name: string, typed?: string) => Promise<void>} */
export async function startReview(file, name, typed) {
  const mostMiB = 64;
  try {
    if (file.size > mostMiB << 20) throw new Error(`the page takes a file of up to ${mostMiB} MiB, and \`verdict review\` any size`);
    // A copy can be judged again after the file has changed.
    const content = new Blob([await file.arrayBuffer()]);
    void judge({ content, name, fifty: underFifty.checked, sheets: [], isFinished: false, wantsTime: false, warning: "" }, typed);
  } catch (error) {
    complain(error, () => {});
  }
}

/** @type {(part: "pgn" | "exercises", suffix: string) => void} */
function download(part, suffix) {
  const url = URL.createObjectURL(new Blob(current?.sheets.map((sheet) => sheet[part]), { type: "application/x-chess-pgn" }));
  html("a", { href: url, download: `${current?.name.split(".")[0] || "games"}-${suffix}.pgn` }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

job.listen(() => current && (current.fifty === underFifty.checked ? judge(current) : startReview(current.content, current.name)));
fileInput.addEventListener("change", async () => {
  const file = fileInput.files?.[0];
  if (file) await awaited(startReview(file, file.name));
  fileInput.value = "";
});
byId("pick").addEventListener("click", () => fileInput.click());
byId("download-pgn").addEventListener("click", () => download("pgn", "reviewed"));
byId("download-exercises").addEventListener("click", () => download("exercises", "exercises"));
byId("all-games").addEventListener("click", async () => {
  const { game } = state.address;
  await go({ game: -1 });
  byId("games").querySelector(`[data-game="${game + 1}"]`)?.scrollIntoView({ block: "center" });
});
onlyFindings.addEventListener("change", changed);
underFifty.addEventListener("change", changed);
byId("more-games").addEventListener("click", () => {
  listed += 4 * pageLength;
  changed();
});

/** @param {Sheet} sheet */
const findings = (sheet) => [...[...sheet.mistakes, ...sheet.suspects ?? []].map((move) => move.what), sheet.contradiction].filter(Boolean);

/** @param {Sheet} sheet */
function row(sheet) {
  const lines = sheet.fault ? [sheet.fault] : findings(sheet);
  const element = button(() => openSheet(current?.sheets[sheet.index] ?? sheet), { "data-game": sheet.index + 1, ...(sheet.fault && { disabled: "" }) },
    html("b", {}, sheet.title),
    html("small", {}, [sheet.score, !sheet.fault && `${counted(sheet.judged, "move")} judged`].filter(Boolean).join(", ")),
    ...lines.map((line) => html("span", {}, line)));
  return html("li", {}, element);
}

/** @type {WeakMap<Sheet, HTMLElement>} */
const rows = new WeakMap();

/**
 * Puts in only the rows that are new, so that news does not take one from under a click.
 * @param {Sheet[]} sheets
 */
function drawRows(sheets) {
  const list = byId("games"), wanted = sheets.map((sheet) => {
    if (!rows.has(sheet)) rows.set(sheet, row(sheet));
    return /** @type {HTMLElement} */ (rows.get(sheet));
  });
  const stays = new Set(/** @type {Element[]} */ (wanted));
  for (const old of [...list.children].filter((element) => !stays.has(element))) old.remove();
  wanted.forEach((element, i) => list.children[i] === element || list.insertBefore(element, list.children[i] ?? null));
}

/** @param {Review} review */
function drawList({ sheets }) {
  const found = sheets.filter((sheet) => findings(sheet).length > 0), bad = sheets.filter((sheet) => sheet.fault);
  const rest = onlyFindings.checked ? [] : sheets.filter((sheet) => !sheet.fault && findings(sheet).length === 0);
  const all = [...found, ...(onlyFindings.checked ? [] : bad), ...rest];
  drawRows(all.slice(0, listed));
  byId("more-games").hidden = all.length <= listed;
  const judged = sheets.filter((sheet) => sheet.judged > 0).length;
  return `${counted(sheets.length, "game")}: ${judged} judged, ${found.length} with findings${bad.length > 0 ? `, ${bad.length} unreadable` : ""}.`;
}

/** @param {Sheet | undefined} shown */
function whatIsLeft(shown) {
  if (job.running) return "Reading the games …";
  if (shown || !current) return "";
  if (current.fifty !== underFifty.checked) return `These games were judged ${current.fifty ? "with" : "without"} the 50-move rule.`;
  if (!current.isFinished) return "The review did not come to its end. What it found is here.";
  return current.wantsTime ? "More time may judge more moves." : "";
}

function chosenSheet() {
  const chosen = current?.sheets[state.address.game];
  // Another window may have reviewed another file since.
  return chosen?.start === state.address.text ? chosen : undefined;
}

/** Wherever the board is in the game, the steps follow the game. */
function line() {
  const sheet = chosenSheet();
  return sheet && isInGame(sheet) ? sheet.moves.codes : undefined;
}

/** @returns {Words} */
function draw() {
  const { view } = state, sheet = chosenSheet(), hasGames = Boolean(current);
  job.draw(whatIsLeft(sheet), "Judge again");
  picker.draw(view.picture);
  document.body.classList.toggle("listing", !sheet);
  byId("sheet").hidden = !sheet;
  byId("review-start-box").hidden = Boolean(sheet);
  byId("review-fifty-box").hidden = Boolean(sheet);
  byId("downloads").hidden = !hasGames;
  find("download-exercises", HTMLButtonElement).disabled = !current?.sheets.some((each) => each.exercises);
  byId("list").hidden = !hasGames || Boolean(sheet);
  if (current && sheet) return { ...drawSheet(sheet, current), ...(picker.prompt() && { lead: picker.prompt() }) };
  if (!current) return { headline: "Review games", lead: "Drop, pick or paste a PGN file or a Morris record, of one game or thousands.", remarks: [] };
  const remarks = [current.warning, isUnkept ? "This browser cannot keep the review, so download it before you leave." : ""].filter(Boolean);
  return { headline: drawList(current), lead: current.name, remarks };
}

/** @type {Tab} */
export const review = { draw, hands: picker, line };
