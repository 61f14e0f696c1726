// What each of the game's nodes is in ARIA's terms. client/screens/ui/node.h describes the nodes.

/**
 * @typedef {object} GameNode
 * @property {number} key
 * @property {number} parent its place in the list, or -1
 * @property {string} role one of ROLES
 * @property {string} takes one of TAKES
 * @property {string} id
 * @property {string} text
 * @property {string} value
 * @property {string} help
 * @property {boolean} on
 * @property {number} number
 * @property {boolean} isNews
 * @property {number[]} place left, top, width and height, in CSS pixels
 */

/** In the order of Role and Takes. */
export const ROLES = ["screen", "dialog", "group", "heading", "text", "image", "table", "row", "columnheader",
                      "cell", "button", "switch", "slider", "choice", "field", "status", "alert", "timer",
                      "caption"];
export const TAKES = ["nothing", "clicks", "focus"];

const CONTAINERS = ["screen", "dialog", "group", "table", "row"];
const SENTENCES = ["text", "status", "alert", "timer"];

/** @param {GameNode} node */
export const takesPresses = node => node.takes !== "nothing";

/** @param {GameNode} node */
export const hasContents = node => CONTAINERS.includes(node.role) || SENTENCES.includes(node.role);

/** @param {GameNode} node */
export function isLeftOut(node) {
    const isBlank = node.text === "" && ["image", "heading"].includes(node.role);
    return node.role === "caption" || isBlank;
}

/** @param {string[]} parts */
const joined = (...parts) => parts.filter(Boolean).join(": ");

/**
 * The text inside the node's element.
 * @param {GameNode} node
 */
export function wordsOf(node) {
    if (CONTAINERS.includes(node.role) || ["image", "slider"].includes(node.role)) {
        return "";
    }
    return ["button", "switch"].includes(node.role) ? node.text : joined(node.text, node.value);
}

/**
 * @param {GameNode} node
 * @param {GameNode[]} nodes the whole list
 * @returns {Record<string, string | number | boolean>}
 */
function ownAria(node, nodes) {
    const label = {"aria-label": node.text};
    switch (node.role) {
    case "screen":
        // Only a match has neither a title nor a control to focus. A reader must pass its keys on there.
        if (node.text === "" && !nodes.some(each => each.takes === "focus" || each.role === "dialog")) {
            return {role: "application", "aria-label": "Pong", tabindex: -1};
        }
        return {role: "", "aria-label": "", tabindex: -1};
    case "dialog": {
        const first = nodes.find(each => nodes[each.parent] === node && each.text !== "");
        return {role: "dialog", "aria-label": node.text || first?.text || "Pong", tabindex: -1};
    }
    case "group":
        return {role: node.text ? "group" : "", ...label};
    case "heading":
        return {role: "heading", "aria-level": node.parent === 0 && node.id.match(/^(title|logo)$/) ? 1 : 2};
    case "image":
        return {role: "img", ...label};
    case "table":
        return {role: "table", ...label, "aria-rowcount": node.number + 1};
    case "row":
        // A long table has only the rows near the view, and scrolls to one that a reader moves to.
        return {role: "row", "aria-rowindex": node.number + 1, tabindex: -1};
    case "columnheader":
    case "cell":
        return {role: node.role};
    case "button":
        return {role: "button", description: joined(node.value, node.help)};
    case "choice":
        return {role: "button"};
    case "switch":
        return {role: "switch", "aria-checked": node.on};
    case "slider":
        return {role: "slider", ...label, "aria-valuenow": node.number, "aria-valuetext": node.value};
    default:
        return {}; // news.js speaks a status, so its own element is no live region
    }
}

/**
 * The attributes of the node's element, where an empty one is absent, and its `description`.
 * @param {GameNode} node
 * @param {GameNode[]} nodes the whole list
 * @returns {Record<string, string | number | boolean>}
 */
export function ariaOf(node, nodes) {
    const aria = {description: node.help, ...ownAria(node, nodes)};
    return takesPresses(node) ? {...aria, tabindex: 0, class: `takes-${node.takes}`} : aria;
}
