// The tab that reviews a file of games: the work, and keeping it. games.js lists the games, and sheet.js shows one.

/** @import {Review, Tab, Words} from "./types.js" */
import { byId, find, html } from "./dom.js";
import { drawGames } from "./games.js";
import { Job } from "./job.js";
import { Picker } from "./picker.js";
import { drawSheet, lineInSheet, openSheet } from "./sheet.js";
import { onShelf } from "./shelf.js";
import { awaited, changed, complain, go, state } from "./state.js";

/** This must rise whenever a sheet's shape changes. A review that an older page has kept then has only its file. */
const format = 2;

const job = new Job("review");
const picker = new Picker(() => state.view.moves, true);
const fileInput = find("file", HTMLInputElement), underFifty = find("review-fifty", HTMLInputElement), variations = find("variations", HTMLSelectElement);

/** @type {Review | undefined} */
let current;
/** @type {{review: Review, typed?: string} | null} One that waits for leave to take the current one's place. */
let rival = null;
let isUnkept = false;

const chosenOptions = () => ({ fifty: String(underFifty.checked), variations: variations.value });
const hasOtherOptions = () => JSON.stringify(current?.options) !== JSON.stringify(chosenOptions());

/** @type {(content: Blob, name: string) => Review} */
const unjudged = (content, name) => ({ id: Date.now(), content, name, options: chosenOptions(), sheets: [], format, seconds: 0, isFinished: false, wantsTime: false, warning: "" });

void awaited(onShelf("verdict", "reviews", (store) => store.get("last"), "readonly").then((/** @type {Review | undefined} */ kept) => {
  if (!kept || current) return;
  current = kept.format === format ? kept : unjudged(kept.content, kept.name);
  underFifty.checked = current.options.fifty === "true";
  variations.value = current.options.variations;
  changed();
}, () => (isUnkept = true)));

/** @param {Review} review */
const save = (review) => onShelf("verdict", "reviews", (store) => store.put(review, "last")).catch(() => (isUnkept = true));

/**
 * Makes a review the one on show, in place of the last.
 * @param {Review} review
 */
function adopt(review) {
  current = review;
  void go({ tab: "review", game: -1, parked: {} });
}

/** @param {Review} review */
function openOnlyGame(review) {
  if (review.sheets.length === 1) openSheet(review, 0);
}

/**
 * Judges the games, or does so again. What an earlier run has found stands until this one has found as much,
 * and another review stands until this one has a game that can be read.
 * @param {Review} review
 * @param {string} [typed] The text to leave in the box if it has none.
 */
async function judge(review, typed) {
  const savePause = 5000, started = Date.now(), earlier = review.seconds;
  let saved = 0, isNew = review !== current, spent = 0;
  const parameters = { ...review.options, name: review.name, seconds: find("time", HTMLSelectElement).value, encoding: find("encoding", HTMLInputElement).value.trim() };
  review.isFinished = false;
  review.warning = "";
  review.isFinished = await job.run(parameters, review.content, ({ game, progress, teaching, warning }) => {
    review.seconds = earlier + (Date.now() - started) / 1000;
    review.warning = warning ?? review.warning;
    review.teaching = teaching ?? review.teaching;
    if (game && (game.isChecked || game.judged >= (review.sheets[game.index]?.judged ?? 0))) review.sheets[game.index] = game;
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

/**
 * Reviews a file. If that would throw away work which took a while, it asks first.
 * @type {(file: Blob, name: string, typed?: string) => Promise<void>}
 */
export async function startReview(file, name, typed) {
  const mostMiB = 64, cheapSeconds = 20;
  try {
    if (file.size > mostMiB << 20) throw new Error(`the page takes a file of up to ${mostMiB} MiB, and \`verdict review\` any size`);
    // A copy can be judged again after the file has changed.
    const review = unjudged(new Blob([await file.arrayBuffer()]), name);
    rival = (current?.seconds ?? 0) > cheapSeconds ? { review, typed } : null;
    if (rival) await go({ tab: "review", game: -1 });
    else void judge(review, typed);
  } catch (error) {
    complain(error, () => {});
  }
}

/** @param {boolean} replaces */
function settleRival(replaces) {
  if (rival && replaces) void judge(rival.review, rival.typed);
  rival = null;
  changed();
}

/** @type {(part: "pgn" | "exercises", suffix: string) => void} */
function download(part, suffix) {
  const url = URL.createObjectURL(new Blob(current?.sheets.map((sheet) => sheet[part]), { type: "application/x-chess-pgn" }));
  html("a", { href: url, download: `${current?.name.split(".")[0] || "games"}-${suffix}.pgn` }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

job.listen(() => current && (hasOtherOptions() ? startReview(current.content, current.name) : judge(current)));
fileInput.addEventListener("change", async () => {
  const file = fileInput.files?.[0];
  if (file) await awaited(startReview(file, file.name));
  fileInput.value = "";
});
byId("pick").addEventListener("click", () => fileInput.click());
byId("show-options").addEventListener("click", () => (byId("show-options").ariaExpanded = String(!byId("options").toggleAttribute("hidden"))));
byId("replace-yes").addEventListener("click", () => settleRival(true));
byId("replace-no").addEventListener("click", () => settleRival(false));
byId("download-pgn").addEventListener("click", () => download("pgn", "reviewed"));
byId("download-exercises").addEventListener("click", () => download("exercises", "exercises"));
for (const option of [underFifty, variations]) option.addEventListener("change", changed);

/** The browser's history may lead to a game of a review that has been replaced since. */
const chosenSheet = () => (current?.id === state.address.review ? current.sheets[state.address.game] : undefined);

export const isListing = () => state.address.tab === "review" && !chosenSheet();

function whatIsLeft() {
  if (job.running) return "Reading the games …";
  if (chosenSheet() || !current) return "";
  if (hasOtherOptions()) return "These games were judged with other options.";
  if (!current.isFinished) return "The review did not come to its end. What it found is here.";
  return current.wantsTime ? "More time may judge more moves." : "";
}

/** Wherever the board is in the game or its variations, the steps follow them. */
function line() {
  const sheet = chosenSheet();
  return sheet && lineInSheet(sheet);
}

/** @returns {Words} */
function draw() {
  const sheet = chosenSheet();
  job.draw(whatIsLeft(), "Judge again");
  picker.draw(state.view.picture);
  byId("replace").hidden = !rival;
  byId("replace-text").textContent = `The browser keeps one review, and this one has taken ${Math.max(1, Math.round((current?.seconds ?? 0) / 60))} min. Replace it with ${rival?.review.name || "the new text"}?`;
  byId("sheet").hidden = !sheet;
  byId("review-options").hidden = Boolean(sheet);
  byId("downloads").hidden = !current;
  find("download-exercises", HTMLButtonElement).disabled = !current?.sheets.some((each) => each.exercises);
  byId("list").hidden = !current || Boolean(sheet);
  if (current && sheet) return { ...drawSheet(sheet, current), ...(picker.prompt() && { lead: picker.prompt() }) };
  if (!current) return { headline: "Review games and studies", lead: "Drop, pick or paste a PGN file or a Morris record, of one game or thousands.", remarks: [] };
  const words = drawGames(current);
  return { ...words, remarks: [...words.remarks, current.warning, isUnkept ? "This browser cannot keep the review, so download it before you leave." : ""].filter(Boolean) };
}

/** The review has had its time for the record's own moves, but not for those that the user tries. */
const isExploring = () => Boolean(chosenSheet()) && !job.running && !line();

/** @type {Tab} */
export const review = { draw, hands: picker, line, mayBuild: () => false, mayProve: isExploring };
