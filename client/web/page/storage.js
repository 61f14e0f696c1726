// Keeps the game's files across visits. The game itself sees plain files, in memory, and can always
// save them there: if the browser keeps nothing, they still last until the page closes.
//
// A small file, such as the settings or the records, is kept twice. localStorage takes it at once, even
// as the page closes, and tells the other tabs, but reaches the disk many seconds later. IndexedDB
// reaches the disk at once, but may not finish as the page closes. Each copy has a stamp, and the later
// one counts. A file that release 2.0.0 left in localStorage has no stamp, which counts as 0.
import {database} from "./database.js";
import {HOME, readFile, succeeds, toBytes, toText, writeFile} from "./files.js";
import {isReplay, loadReplays, REPLAYS_CHANGED, storeReplay} from "./replays.js";
import {isTabFile, restoreTabFiles, storeTabFile} from "./tab.js";

/** Before a path, this is the key of its stamp in localStorage. */
const STAMP = "pong-saved:";
/** IndexedDB can fail by never answering, and that must not keep the game from starting. */
const DATABASE_TIMEOUT_MS = 3000;

/** @typedef {{path: string, bytes: Uint8Array | null, stamp: number}} Copy null bytes once removed */

const withSmallFiles = database("pong-files", "files");

/**
 * The stamp of each small file as the game now has it.
 * @type {Map<string, number>}
 */
const stamps = new Map();

let askedToPersist = false;

const ignore = () => undefined;

function copiesInLocalStorage() {
    /** @type {Copy[]} */
    const copies = [];
    succeeds(() => {
        const paths = new Set(Object.keys(localStorage).map(key => key.replace(STAMP, "")));
        for (const path of [...paths].filter(each => each.startsWith(HOME))) {
            const text = localStorage.getItem(path);
            const stamp = Number(localStorage.getItem(STAMP + path)) || 0;
            copies.push({path, bytes: text === null ? null : toBytes(text), stamp});
        }
    });
    return copies;
}

/** @returns {Promise<Copy[]>} */
const copiesInDatabase = () => withSmallFiles("readonly", store => store.getAll()).catch(() => []);

/** @param {Copy} copy */
function putInLocalStorage({path, bytes, stamp}) {
    return succeeds(() => {
        if (bytes) {
            localStorage.setItem(path, toText(bytes));
        } else {
            localStorage.removeItem(path);
        }
        localStorage.setItem(STAMP + path, String(stamp));
    });
}

/** @param {Copy} copy */
const putInDatabase = copy => withSmallFiles("readwrite", store => store.put(copy));

/**
 * Gives the game each copy that is at least as late as its own, so of two equal ones the last counts.
 * @param {ProgramFiles} files
 * @param {Copy[]} copies
 */
function takeLatest(files, copies) {
    for (const {path, bytes, stamp} of copies) {
        if (stamp >= (stamps.get(path) || 0)) {
            stamps.set(path, stamp);
            writeFile(files, path, bytes);
        }
    }
}

/**
 * Starts to read what the game needs before it opens.
 * @returns {Promise<Copy[] | undefined>} undefined if the database does not answer
 */
export function readDatabase() {
    return Promise.race([copiesInDatabase(),
                         new Promise(resolve => setTimeout(resolve, DATABASE_TIMEOUT_MS))]);
}

/**
 * @param {ProgramFiles} files
 * @param {Copy[] | undefined} inDatabase
 */
export function restoreFiles(files, inDatabase) {
    const local = copiesInLocalStorage();
    takeLatest(files, [...inDatabase || [], ...local]);
    for (const copy of local) {
        if (inDatabase?.every(other => other.path !== copy.path || other.stamp < copy.stamp)) {
            putInDatabase(copy).catch(ignore);
        }
    }
    restoreTabFiles(files);
    loadReplays(files).catch(ignore);

    addEventListener("storage", event => {
        takeLatest(files, copiesInLocalStorage());
        if (event.key === REPLAYS_CHANGED) {
            loadReplays(files).catch(ignore);
        }
    });
    // A frozen tab misses what the others wrote.
    addEventListener("focus", () => {
        takeLatest(files, copiesInLocalStorage());
        copiesInDatabase().then(copies => takeLatest(files, [...copies, ...copiesInLocalStorage()]));
        loadReplays(files).catch(ignore);
    });
}

/** Firefox puts this to the player, so it waits until there is a match worth keeping. */
function askToPersist() {
    if (!askedToPersist) {
        askedToPersist = true;
        navigator.storage?.persist?.().catch(ignore);
    }
}

/**
 * Makes the storage match a file that was written or removed. Rejects if the browser kept it nowhere.
 * @param {ProgramFiles} files
 * @param {string} path
 */
export async function storeFile(files, path) {
    const bytes = readFile(files, path);
    if (isTabFile(path)) {
        storeTabFile(path, bytes);
    } else if (isReplay(path)) {
        askToPersist();
        await storeReplay(path, bytes);
    } else if (path.startsWith(HOME) && (bytes || stamps.has(path))) {
        const copy = {path, bytes, stamp: Math.max(Date.now(), (stamps.get(path) || 0) + 1)};
        stamps.set(path, copy.stamp);
        const kept = putInLocalStorage(copy);
        await putInDatabase(copy).catch(error => {
            if (!kept) {
                throw error;
            }
        });
    }
}
