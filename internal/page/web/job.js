// Long work that is streamed, and the card that shows it.

/** @import {News, Progress} from "./shapes.js" */
import * as api from "./api.js";
import { byId, html, isStale, say, withCode } from "./dom.js";
import { changed, changedSoon, complain } from "./state.js";

/** Whether long work may start unasked. A page that another site has opened waits for its user. */
export const isWanted = () => "trusted" in document.body.dataset || navigator.userActivation?.hasBeenActive;

/**
 * The time to offer for another try.
 * @param {number} seconds What the last had.
 */
export const longer = (seconds) => Math.max(60, 5 * seconds);

/** @param {number} seconds What the last try had. */
export const offerOfLonger = (seconds) => `Prove for up to ${Math.round(longer(seconds) / 60)} min`;

export class Job {
  subject = "";
  /** Whether it has been started on this subject, so that it is not started round and round. */
  hasRun = false;
  /** @type {Progress | null} */
  progress = null;
  /** @type {AbortController | null} */
  running = null;

  /** @param {string} name That of its route. It fills the element NAME-card. */
  constructor(name) {
    this.name = name;
    this.card = byId(`${name}-card`);
    this.text = html("p", { id: `${name}-text` });
    this.bar = html("progress", { id: `${name}-bar`, "aria-labelledby": `${name}-text`, hidden: "" });
    this.starter = html("button", { id: `${name}-start` });
    this.stopper = html("button", { id: `${name}-stop` });
    this.card.className = "card job";
    this.card.append(html("div", {}, this.text, this.bar), this.starter, this.stopper);
  }

  /**
   * Drops the work if it is about something else, and says whether it was.
   * @param {string} subject
   */
  follow(subject) {
    if (subject === this.subject) return false;
    this.stop();
    this.subject = subject;
    this.hasRun = false;
    return true;
  }

  stop() {
    this.running?.abort();
    this.running = null;
    this.progress = null;
  }

  /**
   * Does the work, and says whether it came to its end.
   * @param {Record<string, string>} parameters
   * @param {Blob | string} body
   * @param {(news: News) => void} hear
   * @param {() => void} retry
   */
  async run(parameters, body, hear, retry) {
    this.stop();
    const mine = new AbortController();
    this.running = mine;
    this.hasRun = true;
    changedSoon();
    try {
      await api.stream(this.name, parameters, body, mine.signal, (news) => {
        this.progress = news.progress ?? this.progress;
        hear(news);
        changedSoon();
      });
    } catch (error) {
      if (mine.signal.aborted) return false;
      this.stop();
      complain(error, retry);
      return false;
    }
    if (mine.signal.aborted) return false;
    this.stop();
    changedSoon();
    return true;
  }

  /**
   * Shows the progress, or else some text. The card is hidden if there is neither.
   * @param {string} text
   * @param {string} offer The label of the button that starts the work, or nothing.
   * @param {string} [dismissal] That of one which puts the text away.
   */
  draw(text, offer, dismissal = "") {
    const shown = this.progress?.text ?? text;
    this.card.hidden = shown === "";
    if (isStale(this.text.id, shown)) this.text.replaceChildren(...withCode(shown));
    this.bar.hidden = !this.running;
    if (this.progress?.done) this.bar.setAttribute("value", String(this.progress.done));
    else this.bar.removeAttribute("value");
    say(this.stopper.id, this.running ? "Stop" : dismissal);
    say(this.starter.id, this.running ? "" : offer);
  }

  /**
   * @param {() => void} start
   * @param {() => void} [stopped]
   */
  listen(start, stopped) {
    this.starter.addEventListener("click", () => start());
    this.stopper.addEventListener("click", () => {
      this.stop();
      stopped?.();
      changed();
    });
  }
}
