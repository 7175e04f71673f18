// The shapes of the server's replies. view.go is their source.

/** @typedef {"win" | "draw" | "loss" | "unknown"} Result */
/** @typedef {"chess" | "morris" | "twopawns"} Game */
/** @typedef {"white" | "black"} Side */
/** @typedef {{kind: string, from: string, to: string}} Link */

/**
 * @typedef {object} Picture
 * @property {number} files
 * @property {number} ranks
 * @property {Record<string, string>} men The letter on each place; a capital is White.
 * @property {string[]} points A Morris board's, in reading order.
 * @property {Link[]} links
 * @property {Link[]} marks
 * @property {[number, number]} hands White's and Black's men that are yet to be placed.
 */

/**
 * @typedef {object} Move
 * @property {string} name
 * @property {string} code As the server takes it.
 * @property {string} number
 * @property {string} from Empty for a stone that is placed.
 * @property {string} to
 * @property {string} take
 * @property {string} promotion
 * @property {Result} result For the mover.
 * @property {string} distance
 * @property {string} after The position that it leads to.
 */

/** @typedef {{table: string, reason: string, buildable: boolean, estimate: string, unasked: boolean}} Missing */

/**
 * @typedef {object} View
 * @property {Game} game
 * @property {string} position
 * @property {Side} turn
 * @property {Picture} picture
 * @property {string} verdict
 * @property {Result} result For the side to move.
 * @property {string[]} remarks
 * @property {string[]} notes
 * @property {Move[]} moves Best first.
 * @property {boolean} onlyMove
 * @property {Move[]} line
 * @property {boolean} solvable
 * @property {string} ended Why play stops here, or nothing.
 * @property {boolean} hasClock Whether the 50-move rule can apply.
 * @property {Missing | null} missing
 * @property {boolean} provable Whether a proof, or more time for one, may tell more.
 * @property {boolean} proved Whether the result is a proof's.
 */

/** @typedef {{result: Result, distance: string, position: string}} MapCell */
/** @typedef {{table: string, done: number, left: string, finished: boolean, error: string}} BuildReport */

/**
 * One of the page's tabs.
 * @typedef {object} Mode
 * @property {(view: View) => void} enter The tab is opened, or a position arrives from outside it.
 * @property {() => void} [leave]
 * @property {(place: string) => void} tap
 * @property {(from: string) => boolean} lift Whether the man there may be dragged.
 * @property {(from: string, to: string | null) => void} drop
 */

export {};
