// Keeps the page in step with its server, and in a secure context keeps a copy for use offline.
import {element} from "./element.js";

/** A page that has only just been reloaded waits this long, so that it cannot reload in a tight loop. */
const RELOAD_GAP_MS = 10000;
const CHECK_GAP_MS = 60000;

/** @param {HTMLElement} link the program's, which names every file of its version */
const versionOf = link => `${link.getAttribute("href")} ${link.dataset.version}`;

const version = versionOf(element("program", HTMLLinkElement));
const [navigation] = /** @type {PerformanceNavigationTiming[]} */
    (performance.getEntriesByType("navigation"));

let isStale = false;
let mayReload = true;
let checkedMs = 0;

function reloadIfDue() {
    const waitMs = navigation?.type === "reload" ? RELOAD_GAP_MS - performance.now() : 0;
    if (isStale && mayReload && waitMs <= 0) {
        isStale = false;
        location.reload();
    }
}

/** An error, or a host's page that says the server is waking, names no program and changes nothing. */
export async function checkForUpdate() {
    checkedMs = performance.now();
    const text = await fetch(location.pathname, {cache: "no-cache"}).then(response => response.text())
        .catch(() => "");
    const served = new DOMParser().parseFromString(text, "text/html").getElementById("program");
    if (served) {
        isStale = versionOf(served) !== version;
    }
    reloadIfDue();
}

/**
 * Call on every frame.
 * @param {boolean} allowed whether the player would lose nothing by a reload
 */
export function allowReload(allowed) {
    mayReload = allowed;
    reloadIfDue();
}

function checkNowAndThen() {
    if (!document.hidden && performance.now() - checkedMs > CHECK_GAP_MS) {
        checkForUpdate();
    }
}

/** The worker started after this page had fetched its language and fonts, so it is told of them. */
function shareDownloads() {
    const urls = performance.getEntriesByType("resource").map(entry => entry.name);
    navigator.serviceWorker.controller?.postMessage(urls);
}

async function keepOffline() {
    let hadWorker = Boolean(navigator.serviceWorker.controller);
    navigator.serviceWorker.addEventListener("controllerchange", () => {
        shareDownloads();
        if (hadWorker) {
            checkForUpdate();
        }
        hadWorker = true;
    });
    shareDownloads();
    await navigator.serviceWorker.register("offline.js");
}

/** Call once the game runs, so that none of this competes with its download. */
export function watchForUpdates() {
    document.addEventListener("visibilitychange", checkNowAndThen);
    addEventListener("online", checkForUpdate);
    setInterval(checkNowAndThen, 10 * CHECK_GAP_MS);
    keepOffline().catch(() => undefined); // plain http, or the browser's settings, allow no worker
}
