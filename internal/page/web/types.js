// The page's own types. Those that it shares with its handlers are in shapes.js.

/** @import {SentAddress, Sheet, Teaching} from "./shapes.js" */

/** @typedef {"learn" | "analyse" | "map" | "practise" | "review" | "setup"} TabName */

/**
 * The part of the address that the handlers do not read.
 * @typedef {object} OwnAddress
 * @property {TabName} tab
 * @property {string} lesson The ID of the lesson that the text is from, or nothing.
 * @property {number} review The ID of a review.
 * @property {number} game The game of that review, from 0, or -1.
 * @property {string[]} drafts The texts before the last edits.
 * @property {{practise?: Parked, review?: Parked}} parked The games of those tabs, while another has the board.
 * @property {boolean} flipped
 * @property {boolean} zoomed
 */

/** @typedef {Pick<SentAddress, "text" | "entry" | "moves" | "ply" | "fifty"> & {review: number, game: number, lesson: string}} Parked */

/**
 * Where the user is. Everything on show follows from it.
 * @typedef {Omit<SentAddress, "tab" | "goal" | "seconds" | "spent"> & OwnAddress} Address
 */

/**
 * The words beside the board. The tone is that of the lead.
 * @typedef {{headline: string, lead?: string, tone?: "mistake" | "passed", remarks: string[]}} Words
 */

/**
 * What a tab does with the board.
 * @typedef {object} Hands
 * @property {(place: string) => void} tap
 * @property {(place: string) => boolean} canLift Whether the man there may be dragged.
 * @property {(place: string) => void} [lift]
 * @property {(from: string, to: string | null) => void} drop
 * @property {() => void} [cancel] Gives up a move that is half made.
 */

/**
 * @typedef {object} Tab
 * @property {() => Words} draw Draws the board and the tab's own part of the page.
 * @property {Hands} hands
 * @property {() => boolean} mayBuild Whether the tab has a use for the position's table.
 * @property {() => boolean} mayProve Whether it has one for a proof, and no work of its own that a proof would hold up.
 * @property {() => string[] | undefined} [line] The moves that the step buttons follow, if they are not the address's.
 * @property {() => Partial<Address> | null} [takeBack] Where that leads, if it is not one ply back.
 */

/**
 * A file of games, with what is found in it so far.
 * @typedef {object} Review
 * @property {number} id When it was started.
 * @property {Blob} content
 * @property {string} name
 * @property {{fifty: string, variations: string}} options
 * @property {Sheet[]} sheets
 * @property {number} format That of the sheets.
 * @property {Teaching} [teaching]
 * @property {number} seconds How long the work on it has taken.
 * @property {boolean} isFinished
 * @property {boolean} wantsTime
 * @property {string} warning
 */

export {};
