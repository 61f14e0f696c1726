// The address bar, and the browser's Back.
//
// Away from the main menu the page stands on a second entry in the tab's history, the guard. Back then
// only steps to the first entry, which the game takes as Esc, and the page returns to the guard.
//
// It returns by going forward. Chrome and Safari skip an entry that was added with no key or tap since
// the last Back, so adding the guard anew would let a second Back leave the site.

const FIRST = "pong", GUARD = "pong-guard";
/** A step through the history that has not ended by now was refused. */
const STEP_TIMEOUT_MS = 1000;

let fragment = location.hash;
let catching = false;
let hadGesture = false;
let guardIsAhead = false;
let stepBeganMs = -Infinity;

/** @param {string} state */
function rewriteEntry(state) {
    history.replaceState(state, "", location.pathname + location.search + fragment);
}

const isStepping = () => performance.now() - stepBeganMs < STEP_TIMEOUT_MS;

/** @param {number} entries */
function step(entries) {
    stepBeganMs = performance.now();
    history.go(entries);
}

/**
 * Call on every frame.
 * @param {boolean} wanted whether Back is to go to the game, and not leave the site
 */
export function catchBack(wanted) {
    catching = wanted;
    if (isStepping() || wanted === (history.state === GUARD)) {
        return;
    }
    if (!wanted) {
        step(-1);
    } else if (hadGesture) {
        history.pushState(GUARD, "");
    } else if (guardIsAhead) {
        guardIsAhead = false;
        step(1);
    }
}

export function noteGesture() {
    hadGesture = true;
}

export const asksForBigScreen = () => new URLSearchParams(location.search).has("screen");

/** @param {boolean} on whether a reload is to be the room's big screen again */
export function showBigScreen(on) {
    const options = location.search.slice(1).split("&")
        .filter(option => option && !/^screen(=|$)/.test(option));
    const search = [...options, ...on ? ["screen"] : []].join("&");
    history.replaceState(history.state, "", location.pathname + (search && `?${search}`) + fragment);
}

/** @param {string} url a room's, or empty for none */
export function showUrl(url) {
    fragment = url.replace(/^[^#]*/, "");
    rewriteEntry(history.state);
}

/** @param {{goBack(): void, openUrl(): void}} game */
export function listenToHistory(game) {
    rewriteEntry(history.state === GUARD ? GUARD : FIRST);
    addEventListener("popstate", () => {
        const byPlayer = !isStepping();
        stepBeganMs = -Infinity;
        hadGesture = false;
        guardIsAhead = history.state === FIRST;
        if (history.state === null) {
            // The player has put another link in the address bar.
            fragment = location.hash;
            rewriteEntry(FIRST);
            game.openUrl();
            return;
        }
        rewriteEntry(history.state);
        if (byPlayer && catching) {
            game.goBack();
        }
    });
}
