// The tab that reviews a file of games: the work, the list and the downloads. sheet.js shows one game.

/** @import {Sheet, Tab, Words} from "./types.js" */
/** @import {Review} from "./shelf.js" */
import { button, byId, counted, find, html } from "./dom.js";
import { Job } from "./job.js";
import { Picker } from "./picker.js";
import { drawSheet, openSheet } from "./sheet.js";
import { keep, kept } from "./shelf.js";
import { awaited, changed, complain, go, state } from "./state.js";

const job = new Job("review");
const picker = new Picker(() => state.view.moves, true);
const fileInput = find("file", HTMLInputElement), onlyFindings = find("only-findings", HTMLInputElement);
const pageLength = 50;

/** @type {Review | undefined} */
let current;
let listed = pageLength;
let isUnkept = false;

void awaited(kept().then((review) => {
  current ??= review;
  changed();
}, () => (isUnkept = true)));

/** @param {Review} review */
const save = (review) => keep(review).catch(() => (isUnkept = true));

/**
 * Judges the games, or does so again. What an earlier run has found stands until this one has found as much.
 * @param {Review} review
 */
async function judge(review) {
  const savePause = 5000;
  let saved = Date.now(), isOpened = review.sheets.length > 0;
  const openOnlyGame = () => {
    const [sheet, other] = review.sheets;
    if (!isOpened && sheet && !other && !sheet.fault && state.address.tab === "review") openSheet(sheet, review.fifty);
    isOpened = true;
  };
  const parameters = { name: review.name, fifty: String(review.fifty), seconds: find("time", HTMLSelectElement).value, encoding: find("encoding", HTMLInputElement).value.trim() };
  review.isFinished = false;
  review.isFinished = await job.run(parameters, review.content, ({ game, progress }) => {
    if (game && game.judged >= (review.sheets[game.index]?.judged ?? 0)) {
      review.sheets[game.index] = game;
    }
    if (progress) openOnlyGame();
    if (Date.now() - saved < savePause) return;
    saved = Date.now();
    void save(review);
  }, () => judge(review));
  if (review !== current) return;
  openOnlyGame();
  changed();
  await awaited(save(review));
}

/** @type {(file: Blob, name: string) => Promise<void>} */
export async function startReview(file, name) {
  const mostMiB = 64;
  try {
    if (file.size > mostMiB << 20) throw new Error(`the page takes a file of up to ${mostMiB} MiB, and \`verdict review\` any size`);
    // A copy can be judged again after the file has changed.
    const content = new Blob([await file.arrayBuffer()]);
    if (!(await go({ tab: "review", game: -1 }))) return;
    current = { content, name, fifty: state.address.fifty, sheets: [], isFinished: false };
  } catch (error) {
    return complain(error, () => {});
  }
  listed = pageLength;
  void save(current);
  void judge(current);
}

/** @type {(part: "pgn" | "exercises", suffix: string) => void} */
function download(part, suffix) {
  const url = URL.createObjectURL(new Blob(current?.sheets.map((sheet) => sheet[part]), { type: "application/x-chess-pgn" }));
  html("a", { href: url, download: `${current?.name.split(".")[0] || "games"}-${suffix}.pgn` }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

job.listen(() => current && (current.fifty === state.address.fifty ? judge(current) : startReview(current.content, current.name)));
fileInput.addEventListener("change", async () => {
  const file = fileInput.files?.[0];
  if (file) await awaited(startReview(file, file.name));
  fileInput.value = "";
});
byId("pick").addEventListener("click", () => fileInput.click());
byId("download-pgn").addEventListener("click", () => download("pgn", "reviewed"));
byId("download-exercises").addEventListener("click", () => download("exercises", "exercises"));
byId("all-games").addEventListener("click", () => go({ game: -1 }));
onlyFindings.addEventListener("change", changed);
byId("more-games").addEventListener("click", () => {
  listed += 4 * pageLength;
  changed();
});

/** @param {Sheet} sheet */
const findings = (sheet) => [...sheet.mistakes.map((mistake) => mistake.what), sheet.contradiction].filter(Boolean);

/** @type {(sheet: Sheet, fifty: boolean) => HTMLElement} */
function row(sheet, fifty) {
  const lines = sheet.fault ? [sheet.fault] : findings(sheet);
  const element = button(() => openSheet(current?.sheets[sheet.index] ?? sheet, fifty), { "data-game": sheet.index + 1, ...(sheet.fault && { disabled: "" }) },
    html("b", {}, sheet.title),
    html("small", {}, [sheet.score, !sheet.fault && `${counted(sheet.judged, "move")} judged`].filter(Boolean).join(", ")),
    ...lines.map((line) => html("span", {}, line)));
  return html("li", {}, element);
}

/** @type {WeakMap<Sheet, HTMLElement>} */
const rows = new WeakMap();

/**
 * Puts in only the rows that are new, so that news does not take one from under a click.
 * @type {(sheets: Sheet[], fifty: boolean) => void}
 */
function drawRows(sheets, fifty) {
  const list = byId("games"), wanted = sheets.map((sheet) => {
    if (!rows.has(sheet)) rows.set(sheet, row(sheet, fifty));
    return /** @type {HTMLElement} */ (rows.get(sheet));
  });
  const stays = new Set(/** @type {Element[]} */ (wanted));
  for (const old of [...list.children].filter((element) => !stays.has(element))) old.remove();
  wanted.forEach((element, i) => list.children[i] === element || list.insertBefore(element, list.children[i] ?? null));
}

/** @param {Review} review */
function drawList({ sheets, fifty }) {
  const found = sheets.filter((sheet) => findings(sheet).length > 0), bad = sheets.filter((sheet) => sheet.fault);
  const rest = onlyFindings.checked ? [] : sheets.filter((sheet) => !sheet.fault && findings(sheet).length === 0);
  const all = [...found, ...(onlyFindings.checked ? [] : bad), ...rest];
  drawRows(all.slice(0, listed), fifty);
  byId("more-games").hidden = all.length <= listed;
  const judged = sheets.filter((sheet) => sheet.judged > 0).length;
  return `${counted(sheets.length, "game")}: ${judged} judged, ${found.length} with findings${bad.length > 0 ? `, ${bad.length} unreadable` : ""}.`;
}

/** @param {Sheet | undefined} shown */
function whatIsLeft(shown) {
  if (job.running) return "Reading the games …";
  if (shown || !current || (current.sheets.length === 0 && state.trouble)) return "";
  if (current.fifty !== state.address.fifty) return `These games were judged ${current.fifty ? "with" : "without"} the 50-move rule.`;
  if (!current.isFinished) return "The review did not come to its end. What it found is here.";
  return current.sheets.some((sheet) => sheet.judged < sheet.moves.codes.length) ? "More time may judge more moves." : "";
}

/** @returns {Words} */
function draw() {
  const { address, view } = state, chosen = current?.sheets[address.game];
  // Another window may have reviewed another file since.
  const sheet = chosen?.start === address.text ? chosen : undefined;
  const hasGames = Boolean(current?.sheets.length);
  job.draw(whatIsLeft(sheet), "Judge again");
  picker.draw(view.picture);
  document.body.classList.toggle("listing", !sheet);
  byId("sheet").hidden = !sheet;
  byId("review-start-box").hidden = Boolean(sheet);
  byId("downloads").hidden = !hasGames;
  find("download-exercises", HTMLButtonElement).disabled = !current?.sheets.some((each) => each.exercises);
  byId("list").hidden = !hasGames || Boolean(sheet);
  if (current && sheet) return { ...drawSheet(sheet, current.fifty), ...(picker.prompt() && { lead: picker.prompt() }) };
  if (!current || !hasGames) return { headline: "Review games", lead: "Drop, pick or paste a PGN file or a Morris record, of one game or thousands.", remarks: [] };
  return { headline: drawList(current), lead: current.name, remarks: isUnkept ? ["This browser cannot keep the review, so download it before you leave."] : [] };
}

/** @type {Tab} */
export const review = { draw, hands: picker };
