// Gives the game its frames: the browser's own, or a timer's while the tab is hidden or covered.
import {gameTimeMs} from "./clock.js";
import {canvas, graphicsAreLost} from "./drawing.js";
import {element} from "./element.js";
import {succeeds} from "./files.js";
import {callGame} from "./game.js";
import {noteFrame} from "./trace.js";

/** With no frame for this long, the timer moves the game on. */
const FRAME_OVERDUE_MS = 120;
/** A browser that has not given the graphics back by now will not, and a reload returns to the match. */
const GRAPHICS_PATIENCE_MS = 3000;

let shownMs = 0;

export const redraw = () => callGame("page_redraw");
export const tick = () => callGame("page_tick", gameTimeMs());

/** @param {number} timeMs when the display showed its last frame */
function frame(timeMs) {
    requestAnimationFrame(frame);
    const began = performance.now();
    callGame("page_frame", gameTimeMs(timeMs));
    shownMs = performance.now();
    noteFrame(shownMs - began);
}

function tickIfOverdue() {
    if (performance.now() - shownMs > FRAME_OVERDUE_MS) {
        tick();
    }
}

/** @param {() => void} changed is called when the graphics are lost or come back */
function watchGraphics(changed) {
    let timer = 0;
    canvas.addEventListener("contextlost", () => {
        changed();
        clearInterval(timer);
        timer = setInterval(() => {
            if (graphicsAreLost() && !document.hidden) {
                location.reload();
            }
        }, GRAPHICS_PATIENCE_MS);
    });
    canvas.addEventListener("contextrestored", () => {
        clearInterval(timer);
        redraw();
        changed();
    });
}

/** @param {() => void} graphicsChanged */
export function runFrames(graphicsChanged) {
    addEventListener("resize", redraw);
    // A phone turns, or slides its address bar, after the window's own event.
    new ResizeObserver(() => dispatchEvent(new UIEvent("resize"))).observe(canvas);
    watchGraphics(graphicsChanged);
    frame(performance.now());
    // A worker's timer keeps its rate in a hidden tab. The page's own is for where workers are denied.
    succeeds(() => {
        new Worker(String(element("program", HTMLLinkElement).dataset.ticker)).onmessage = tickIfOverdue;
    });
    setInterval(tickIfOverdue, FRAME_OVERDUE_MS);
}
