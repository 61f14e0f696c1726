// The game's clock. performance.now() stops while a phone sleeps, and the game would then wake
// believing that its link and its seat were as it left them. So the sleep is read off the calendar's
// clock, and added.

/** The two clocks drift a little, and the calendar's is corrected now and then. */
const SHORTEST_SLEEP_MS = 2000;

let gapMs = Date.now() - performance.now();
let sleptMs = 0;

/** @param {number} [timeMs] on the clock of performance.now() */
export function gameTimeMs(timeMs = performance.now()) {
    const gapBeforeMs = gapMs;
    gapMs = Date.now() - performance.now();
    if (gapMs - gapBeforeMs > SHORTEST_SLEEP_MS) {
        sleptMs += gapMs - gapBeforeMs;
    }
    return timeMs + sleptMs;
}
