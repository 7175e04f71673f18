// The page's own types. Those that it shares with the server are in shapes.js.

/** @import {SentAddress} from "./shapes.js" */

/** @typedef {"analyse" | "map" | "practise" | "review" | "setup"} TabName */

/**
 * The part of the address that the server does not read.
 * @typedef {object} OwnAddress
 * @property {TabName} tab
 * @property {number} game The game of the review, from 0, or -1.
 * @property {string[]} drafts The texts before the last edits.
 * @property {boolean} flipped
 * @property {boolean} zoomed
 */

/**
 * Where the user is. Everything on show follows from it.
 * @typedef {Omit<SentAddress, "tab" | "seconds"> & OwnAddress} Address
 */

/**
 * The words beside the board.
 * @typedef {{headline: string, lead?: string, isMistake?: boolean, remarks: string[]}} Words
 */

/**
 * What a tab does with the board.
 * @typedef {object} Hands
 * @property {(place: string) => void} tap
 * @property {(place: string) => boolean} canLift Whether the man there may be dragged.
 * @property {(place: string) => void} [lift]
 * @property {(from: string, to: string | null) => void} drop
 */

/**
 * @typedef {object} Tab
 * @property {() => Words} draw Draws the board and the tab's own part of the page.
 * @property {Hands} hands
 * @property {() => string[] | undefined} [line] The moves that the step buttons follow, if they are not the address's.
 * @property {() => Partial<Address> | null} [takeBack] Where that leads, if it is not one ply back.
 */

export {};
