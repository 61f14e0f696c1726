// Has a screen reader say what has changed: points, turns, countdowns and results. Each is said once,
// and none during a rally, when a player by ear is listening to the ball.
import {element} from "./element.js";

/** A reader has taken a sentence long before this. */
const KEPT_MS = 10000;

const polite = element("news", HTMLElement);
const urgent = element("urgent-news", HTMLElement);

/**
 * By key, so that a node that changes twice in a rally is said once.
 * @type {Map<number, import("./roles.js").GameNode>}
 */
const waiting = new Map();
/** The score leaves the screen whenever a card covers it, and is no news when it comes back. */
let scoreSaid = "";

/**
 * @param {string} text
 * @param {HTMLElement} [region]
 */
export function announce(text, region = polite) {
    const line = region.appendChild(document.createElement("div"));
    line.textContent = text;
    setTimeout(() => line.remove(), KEPT_MS);
}

function sayWaiting() {
    for (const node of waiting.values()) {
        const text = [node.text, node.value].filter(Boolean).join(". ");
        if (text && !(node.id === "score" && text === scoreSaid)) {
            announce(text, node.role === "alert" ? urgent : polite);
        }
        if (node.id === "score") {
            scoreSaid = text;
        }
    }
    waiting.clear();
}

/** @param {import("./roles.js").GameNode} node */
export function noteNews(node) {
    // A countdown that waits for a rally's end is said as it then stands.
    if (node.isNews || waiting.has(node.key)) {
        waiting.set(node.key, node);
    }
}

/**
 * Call after each frame's nodes.
 * @param {boolean} held
 */
export function holdNews(held) {
    if (!held) {
        sayWaiting();
    }
}
