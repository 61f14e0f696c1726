// Keeps the browser's focus and the game's in step, and passes on what is done to mirror.js's elements.
import {element} from "./element.js";
import {field} from "./field.js";
import {callGame} from "./game.js";

/** @typedef {import("./roles.js").GameNode} GameNode */

const root = element("screen", HTMLElement);

/** @type {WeakMap<EventTarget, GameNode>} */
export const nodeOf = new WeakMap();

/**
 * The element that stands for the game's focus.
 * @type {HTMLElement | undefined}
 */
let current;
let byMouse = false;
/** Tab has taken the focus out of the page. To take it back would trap a keyboard user. */
let tabbedOut = false;

/**
 * The focus goes to the game's own control, or without one to the card or the screen. It is moved only
 * when that changes, so that a reader may wander.
 * @param {HTMLElement[]} elements in reading order
 * @param {number} focusKey
 */
export function followFocus(elements, focusKey) {
    const wanted = elements.find(each => nodeOf.get(each)?.key === focusKey) ||
                   elements.find(each => nodeOf.get(each)?.role === "dialog") || elements[0];
    // A mouse that strays over a button must not end what is being typed.
    const keepsTyping = byMouse && document.activeElement === field && !field.hidden;
    if (!tabbedOut && ((wanted !== current && !keepsTyping) || document.activeElement === document.body)) {
        wanted?.focus({preventScroll: true});
    }
    current = wanted;
}

/** @param {Event} event */
function controlOf(event) {
    const control = event.target instanceof Element && event.target.closest("[tabindex], input");
    return control ? nodeOf.get(control) : undefined;
}

/** @param {Event} event */
function passFocus(event) {
    const node = controlOf(event);
    if (node && node.role !== "screen" && node.role !== "dialog") {
        callGame("page_focus_node", node.key);
    }
}

root.addEventListener("focusin", passFocus);

root.addEventListener("click", event => {
    const node = controlOf(event);
    if (node && node.takes !== "nothing" && node.role !== "slider" && node.role !== "field") {
        callGame("page_press_node", node.key);
    }
});

root.addEventListener("keydown", event => {
    const node = controlOf(event);
    if (node?.takes === "clicks" && ["Enter", " "].includes(event.key) && node.role !== "slider") {
        // The game's own focus never rests on such a control, and would take the key to another.
        event.stopPropagation();
        event.preventDefault();
        callGame("page_press_node", node.key);
    } else if (node?.role === "slider" && event.target !== document.activeElement) {
        passFocus(event); // a phone's reader sends arrow keys to a slider without focusing it
    }
});

addEventListener("mousemove", () => byMouse = true, {capture: true});

// A switch to another window leaves the page's element active, and Tab does not.
addEventListener("blur", () => tabbedOut = document.activeElement === document.body);
addEventListener("focus", () => tabbedOut = false);

// The browser moves the focus for Tab, so that it can also leave the page. The game would wrap round.
addEventListener("keydown", event => {
    byMouse = false;
    if (event.key === "Tab") {
        event.stopPropagation();
        if (document.activeElement === document.body) {
            current?.focus({preventScroll: true});
        }
    }
}, {capture: true});
