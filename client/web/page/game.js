// The running game. Every call into it goes through here.

/** @type {Program} */
let program;
/** The game's handle on itself; 0 until it has started, and after it has stopped. */
let page = 0;

/**
 * @param {Program} started
 * @param {number} handle
 */
export function setGame(started, handle) {
    program = started;
    page = handle;
}

export const isRunning = () => page !== 0;

/**
 * Calls a function of client/web/page.h, if the game runs. After a crash its memory cannot be trusted.
 * @param {string} name
 * @param {(string | number | boolean)[]} values the arguments after the first
 */
export function callGame(name, ...values) {
    const types = values.map(value => typeof value);
    try {
        return page ? program.ccall(name, "number", ["number", ...types], [page, ...values]) : 0;
    } catch (error) {
        page = 0;
        window.pongShowProblem("stopped");
        throw error;
    }
}
