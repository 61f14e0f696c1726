// Keeps a real element for each node of the screen, where the game draws that node. The elements cannot
// be seen and let pointers through to the canvas: they are for screen readers, voice control and switches.
// An element lasts as long as its node, so a reader keeps its place while the screen changes around it.
import {element} from "./element.js";
import {field} from "./field.js";
import {followFocus, nodeOf} from "./focus.js";
import {announce, noteNews} from "./news.js";
import {ariaOf, hasContents, isLeftOut, takesPresses, wordsOf} from "./roles.js";

/** @typedef {import("./roles.js").GameNode} GameNode */

const root = element("screen", HTMLElement);
const spareHeading = element("spare-heading", HTMLElement);
const hiddenParts = element("descriptions", HTMLElement);

/** @typedef {{element: HTMLElement, words: Text, description?: HTMLElement, look: string}} Mirrored */

/** @type {Map<string, Mirrored>} */
let mirrored = new Map();
/** @type {GameNode[]} */
let nodes = [];
let descriptions = 0;

/** @param {GameNode} node the next of a new list, in which a parent comes before its children */
export function addNode(node) {
    nodes.push(node);
}

/**
 * @param {Mirrored} made
 * @param {string} text what is read after the element's name
 */
function describe(made, text) {
    if (text && !made.description) {
        made.description = hiddenParts.appendChild(document.createElement("span"));
        made.description.id = `description-${++descriptions}`;
        made.element.setAttribute("aria-describedby", made.description.id);
    }
    if (made.description) {
        made.description.textContent = text;
    }
}

/**
 * @param {Mirrored} made
 * @param {GameNode} node
 */
function dress(made, node) {
    const {description, ...attributes} = ariaOf(node, nodes);
    const words = wordsOf(node);
    const look = JSON.stringify([attributes, description, words, node.place]);
    if (look === made.look) {
        return;
    }
    made.look = look;
    for (const [name, value] of Object.entries(attributes)) {
        if (value === "") {
            made.element.removeAttribute(name);
        } else {
            made.element.setAttribute(name, String(value));
        }
    }
    describe(made, String(description || ""));
    if (made.words.data !== words) {
        made.words.data = words;
    }
    const [left, top, width, height] = node.place.map(pixels => `${pixels}px`);
    Object.assign(made.element.style, {left, top, width, height});
}

/**
 * Moving an element would take the focus from it, so only those that are out of place are moved.
 * @param {HTMLElement} parent
 * @param {Node[]} children
 */
function arrange(parent, children) {
    const wanted = new Set(children);
    for (const child of [...parent.childNodes].filter(each => !wanted.has(each))) {
        child.remove();
    }
    children.forEach((child, i) => {
        if (parent.childNodes[i] !== child) {
            parent.insertBefore(child, parent.childNodes[i] || null);
        }
    });
}

/**
 * The nearest ancestor that may hold other elements. A control inside another, such as a row's menu,
 * goes beside it; anything else in there is said by the control's own name, and is left out.
 * @param {GameNode} node
 * @returns {GameNode | undefined}
 */
function holderOf(node) {
    let parent = nodes[node.parent];
    while (parent && !hasContents(parent)) {
        if (!takesPresses(node)) {
            return undefined;
        }
        parent = nodes[parent.parent];
    }
    return parent;
}

/**
 * Brings the elements into line with the nodes that have been added since the last call.
 * @param {number} focusKey
 */
export function showNodes(focusKey) {
    const before = mirrored;
    mirrored = new Map();
    /** @type {Map<GameNode, {element: HTMLElement, children: Node[]}>} */
    const tree = new Map();
    for (const node of nodes) {
        const holder = holderOf(node);
        const siblings = holder && tree.get(holder)?.children;
        if (isLeftOut(node) || (node.parent >= 0 && !siblings)) {
            continue;
        }
        let name = `${node.key} ${node.role}`;
        while (mirrored.has(name)) {
            name += "+";
        }
        const made = before.get(name) ||
                     {element: node.role === "field" ? field : document.createElement("div"),
                      words: new Text(), look: ""};
        mirrored.set(name, made);
        before.delete(name);
        const old = nodeOf.get(made.element);
        nodeOf.set(made.element, node);
        siblings?.push(made.element);
        if (made.element !== field) {
            dress(made, node);
            tree.set(node, {element: made.element, children: [made.words]});
        }
        if (node.role === "choice" && old && old.value !== node.value) {
            announce(node.value); // few readers notice that a name has changed
        }
        noteNews(node);
    }
    before.forEach(gone => gone.description?.remove());
    tree.forEach(each => arrange(each.element, each.children));
    const screen = tree.get(nodes[0])?.element;
    arrange(root, screen ? [screen] : []);
    if (!field.isConnected) {
        hiddenParts.after(field);
    }
    spareHeading.hidden = root.querySelector("[aria-level='1']") !== null;
    followFocus([...mirrored.values()].map(each => each.element), focusKey);
    nodes = [];
}
