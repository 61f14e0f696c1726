// The service worker, which lets the page open with no signal. The build fills in the two constants.
//
// The page itself always comes from the network if that answers, so a new version needs nothing from
// this worker to take over. The stored copy is only for when it does not.

const VERSION = "@VERSION@";
/** Without these the game cannot start. Others, such as a language, are kept once they are used. */
const NEEDED = "@NEEDED@".split(";");

/** How long a weak signal may keep the player from the stored copy. */
const PATIENCE_MS = 1500;
/** A reload may be the stored copy asking for its successor, which it must get. */
const RELOAD_PATIENCE_MS = 10000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = worker.registration.scope;
/** Another folder of the same site may hold another game, whose caches are not this worker's. */
const CACHE_PREFIX = `pong ${HOME} `;
const CACHE = CACHE_PREFIX + VERSION;

/**
 * The start of the SHA-256 in a name such as pong.HASH.wasm, for a file of this folder.
 * @param {string} url
 */
function hashInName(url) {
    return url.startsWith(HOME) ? /^[\w-]+\.([0-9a-f]{12})\.\w+$/.exec(url.slice(HOME.length))?.[1] : "";
}

/**
 * Whether a reply is the file that its name promises, and not an error or a host's own page.
 * @param {string} url
 * @param {Response} response
 */
async function isWhole(url, response) {
    const digest = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
    const hex = Array.from(new Uint8Array(digest), byte => byte.toString(16).padStart(2, "0")).join("");
    return response.ok && hex.slice(0, 12) === hashInName(url);
}

/** @param {Response} response */
async function isThisPage(response) {
    return response.ok && !response.redirected &&
           (await response.clone().text()).includes(`data-version="${VERSION}"`);
}

/** @param {string} url */
async function keepFile(url) {
    const cache = await caches.open(CACHE);
    if (await cache.match(url, {ignoreVary: true})) {
        return;
    }
    // The browser's own cache usually has it, but may have kept something else under its name.
    for (const mode of /** @type {const} */ (["default", "reload"])) {
        const response = await fetch(url, {cache: mode});
        if (await isWhole(url, response)) {
            return cache.put(url, response);
        }
    }
    throw new Error(`${url} is not being served`);
}

/** If any of this fails, the worker is not installed, and the last complete version stays. */
async function install() {
    const page = await fetch(HOME, {cache: "no-cache"});
    if (!await isThisPage(page)) {
        throw new Error("another page is being served");
    }
    await Promise.all(NEEDED.map(name => keepFile(HOME + name)));
    await (await caches.open(CACHE)).put(HOME, page);
    await worker.skipWaiting();
}

async function activate() {
    const older = (await caches.keys()).filter(name => name.startsWith(CACHE_PREFIX) && name !== CACHE);
    await Promise.all(older.map(name => caches.delete(name)));
    await worker.clients.claim();
}

/** @param {string} url */
const stored = url => caches.match(url, {cacheName: CACHE, ignoreVary: true}).catch(() => undefined);

/** @param {Request} request */
async function openPage(request) {
    const fetching = fetch(request);
    const patienceMs = request.cache === "default" ? PATIENCE_MS : RELOAD_PATIENCE_MS;
    /** @type {Promise<undefined>} */
    const late = new Promise(resolve => setTimeout(resolve, patienceMs));
    const response = await Promise.race([fetching, late]).catch(() => undefined);
    if (response && response.status < 500) {
        return response;
    }
    return await stored(HOME) || fetching;
}

/** @param {FetchEvent} event */
async function openFile(event) {
    const url = event.request.url;
    const found = await stored(url);
    if (found) {
        return found;
    }
    const response = await fetch(event.request);
    const copy = response.clone();
    event.waitUntil(isWhole(url, copy).then(async whole => {
        if (whole) {
            await (await caches.open(CACHE)).put(url, copy);
        }
    }));
    return response;
}

worker.addEventListener("install", event => event.waitUntil(install()));
worker.addEventListener("activate", event => event.waitUntil(activate()));

worker.addEventListener("message", event => {
    const urls = /** @type {string[]} */ (event.data).filter(hashInName);
    event.waitUntil(Promise.allSettled(urls.map(keepFile)));
});

worker.addEventListener("fetch", event => {
    const address = event.request.url.replace(/[?#].*/, "");
    if (event.request.mode === "navigate" && [HOME, `${HOME}index.html`].includes(address)) {
        event.respondWith(openPage(event.request));
    } else if (hashInName(event.request.url)) {
        event.respondWith(openFile(event));
    }
});
