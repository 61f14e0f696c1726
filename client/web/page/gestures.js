// A browser lets a page start sound, copy, keep the screen awake or open the keyboard only while it
// handles a key, click or tap. iOS does not count the end of a drag.

/** A finger that moves further than this, in CSS pixels, is dragging. */
const TAP_SLOP = 10;

/** @type {Map<number, Touch>} */
const starts = new Map();

addEventListener("touchstart", event => {
    for (const touch of event.changedTouches) {
        starts.set(touch.identifier, touch);
    }
}, {capture: true, passive: true});

/** @param {Touch} touch */
function stayed(touch) {
    const start = starts.get(touch.identifier) || touch;
    return Math.hypot(touch.clientX - start.clientX, touch.clientY - start.clientY) <= TAP_SLOP;
}

/**
 * Call after SDL has added its listeners, so that the game has each event first.
 * @param {(counts: boolean) => void} act is told whether every browser counts this as a gesture
 */
export function onGesture(act) {
    addEventListener("keydown", event => act(event.key !== "Escape"));
    addEventListener("mousedown", () => act(true));
    // A screen reader may send only this.
    addEventListener("click", event => event.detail === 0 && act(true));
    addEventListener("touchend", event => act([...event.changedTouches].every(stayed)));
}
