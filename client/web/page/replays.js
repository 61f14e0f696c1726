// Replays are large, so they are kept in IndexedDB alone.
import {database} from "./database.js";
import {succeeds, writeFile} from "./files.js";

/** Writing this key of localStorage tells the other tabs to look again. */
export const REPLAYS_CHANGED = "pong-replays-changed";

const withReplays = database("pong", "replays");

/**
 * The replays that are both in the database and among the game's files.
 * @type {Set<string>}
 */
const loaded = new Set();

/** @param {string} path */
export const isReplay = path => path.includes("/replays/");

/**
 * Takes in what has been saved and deleted since the last call. It reads one replay at a time, newest
 * first, so that however many there are, they delay neither the start nor a frame.
 * @param {ProgramFiles} files
 */
export async function loadReplays(files) {
    const before = [...loaded];
    const paths = (await withReplays("readonly", store => store.getAllKeys())).map(String);
    for (const gone of before.filter(path => !paths.includes(path))) {
        loaded.delete(gone);
        writeFile(files, gone, null);
    }
    for (const path of paths.filter(each => !loaded.has(each)).reverse()) {
        const replay = await withReplays("readonly", store => store.get(path));
        if (replay) {
            loaded.add(path);
            writeFile(files, path, replay.bytes);
        }
    }
}

/**
 * @param {string} path
 * @param {Uint8Array | null} bytes null deletes it
 */
export async function storeReplay(path, bytes) {
    if (bytes) {
        await withReplays("readwrite", store => store.put({path, bytes}));
        loaded.add(path);
    } else if (loaded.delete(path)) {
        await withReplays("readwrite", store => store.delete(path));
    }
    succeeds(() => localStorage.setItem(REPLAYS_CHANGED, String(Math.random())));
}
