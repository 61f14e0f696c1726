// Downloads the catalogue of the game's language, and keeps the page's own sentences in that language.
// The game chooses it. Until the game runs, the server's choice or the last visit's is the best guess.
import {element} from "./element.js";

/** Holds the language of the last visit, if the player chose another than the server would. */
const CHOICE_KEY = `pong-language ${new URL(".", location.href).pathname}`;
/** What assets/languages/page_texts.py translates, and is still in use once the page is open. */
const SENTENCES = "#problem > *, #retry, #sound-hint > *";
const LABELS = [["#progress", "aria-label"], ["#share-title", "content"]];

const served = document.documentElement.lang;
/** Each language's file, by its tag. */
const files = new URLSearchParams(element("program", HTMLLinkElement).dataset.catalogues);

/** @type {Map<string, Uint8Array | "downloading" | "failed">} */
const catalogues = new Map();

/** @param {string} tag */
async function download(tag) {
    catalogues.set(tag, "downloading");
    try {
        const response = await fetch(String(files.get(tag)));
        const bytes = new Uint8Array(await response.arrayBuffer());
        // Every .mo file starts with this byte, and an error's page does not.
        catalogues.set(tag, response.ok && bytes[0] === 0xde ? bytes : "failed");
    } catch {
        catalogues.set(tag, "failed");
    }
}

/** @param {string} tag */
async function translatePage(tag) {
    if (tag === document.documentElement.lang) {
        return;
    }
    document.documentElement.lang = tag;
    const text = await fetch(`index.${tag}.html`).then(response => response.text()).catch(() => "");
    const page = new DOMParser().parseFromString(text, "text/html");
    const own = document.querySelectorAll(SENTENCES), translated = page.querySelectorAll(SENTENCES);
    if (page.documentElement.lang !== document.documentElement.lang || own.length !== translated.length) {
        return;
    }
    own.forEach((sentence, i) => sentence.replaceChildren(String(translated[i].textContent)));
    for (const [selector, name] of LABELS) {
        const label = page.querySelector(selector)?.getAttribute(name);
        document.querySelector(selector)?.setAttribute(name, String(label));
    }
}

function lastChoice() {
    try {
        return localStorage.getItem(CHOICE_KEY);
    } catch {
        return null;
    }
}

/** Call as the page opens. It never fails, since the game can always fall back to English. */
export async function loadLanguage() {
    const tag = lastChoice() || served;
    translatePage(tag);
    if (files.has(tag)) {
        await download(tag);
    }
}

/**
 * See browser.h.
 * @param {string} tag
 */
export function catalogueSize(tag) {
    const catalogue = catalogues.get(tag);
    if (catalogue === undefined) {
        download(tag);
    } else if (catalogue === "failed") {
        catalogues.delete(tag);
        return -1;
    }
    return catalogue instanceof Uint8Array ? catalogue.length : 0;
}

/** @param {string} tag */
export const catalogueBytes = tag => /** @type {Uint8Array} */ (catalogues.get(tag));

/** @param {string} tag */
export function showLanguage(tag) {
    translatePage(tag);
    try {
        if (tag === served) {
            localStorage.removeItem(CHOICE_KEY);
        } else {
            localStorage.setItem(CHOICE_KEY, tag);
        }
    } catch {
        // The next visit then guesses wrong, which only costs a download.
    }
}
