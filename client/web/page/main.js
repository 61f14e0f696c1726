// Starts the game, and gives it the browser's events.
import createProgram from "program";

import {browserFunctions} from "./browser.js";
import {gameTimeMs} from "./clock.js";
import {isFullScreen, retryWakeLock} from "./device.js";
import {canvas, isSeen} from "./drawing.js";
import {element} from "./element.js";
import {keepFieldFocused, takeTyping} from "./field.js";
import {writeFile} from "./files.js";
import {loadFont} from "./fonts.js";
import {redraw, runFrames, tick} from "./frames.js";
import {callGame, setGame} from "./game.js";
import {onGesture} from "./gestures.js";
import {listenToHistory, noteGesture} from "./history.js";
import {currentUrl, home, isStatic, site} from "./home.js";
import {loadLanguage} from "./language.js";
import {downloadProgram, hideLoading, showFailureToStart} from "./loading.js";
import {openAhead} from "./sockets.js";
import {startSound, wakeSound} from "./sound.js";
import {readDatabase, restoreFiles} from "./storage.js";
import {storeSeats, withdrawSeats} from "./tab.js";
import {exposeTrace, tracePath} from "./trace.js";
import {checkForUpdate, watchForUpdates} from "./updates.js";

/** More than any replay. Only this much of a file is read, and the game then refuses it. */
const FILE_LIMIT_BYTES = 64 << 20;

/** @type {Program} */
let program;

/** @param {FileList | null | undefined} files */
async function openFiles(files) {
    if (files && files.length > 0) {
        const path = `/tmp/${files[0].name}`;
        const contents = await files[0].slice(0, FILE_LIMIT_BYTES).arrayBuffer();
        writeFile(program.FS, path, new Uint8Array(contents));
        callGame("page_open_file", path);
    }
}

/** Call after SDL has added its listeners, so that it has each event first. */
function listenToPlayer() {
    onGesture(counts => {
        if (counts) {
            noteGesture();
        }
        startSound(counts);
        callGame("page_read_input");
        retryWakeLock();
    });
    addEventListener("mousedown", keepFieldFocused);
    addEventListener("keydown", event => {
        const shortcut = event.ctrlKey || event.metaKey || /^F\d+$/.test(event.key);
        if (event.key.length === 1 || ["Backspace", "Dead", "Process"].includes(event.key)) {
            takeTyping();
        }
        if (shortcut) {
            event.stopPropagation(); // SDL would cancel the browser's own, such as reloading
        }
    }, {capture: true});
    // SDL reports a cancelled touch as a finger that was lifted, which would be a tap.
    addEventListener("touchcancel", () => callGame("page_cancel_touch"), {capture: true});
    canvas.addEventListener("contextmenu", event => event.preventDefault());
    addEventListener("dragover", event => event.preventDefault());
    addEventListener("drop", event => {
        event.preventDefault();
        openFiles(event.dataTransfer?.files);
    });
    const picker = element("picker", HTMLInputElement);
    picker.addEventListener("change", () => openFiles(picker.files));
}

/** A phone may freeze a hidden tab at once, so the game hears now that the player is away. */
function followSight() {
    dispatchEvent(new FocusEvent(isSeen() ? "focus" : "blur"));
    tick();
}

function listenToTab() {
    /** @param {boolean} closing */
    function save(closing) {
        callGame("page_save");
        storeSeats(program.FS, closing);
    }
    function followVisibility() {
        followSight();
        if (document.hidden) {
            save(false);
        } else {
            withdrawSeats();
            wakeSound();
            redraw(); // Safari may have emptied a hidden tab's canvases
        }
    }
    addEventListener("pagehide", () => save(true));
    document.addEventListener("visibilitychange", followVisibility);
    followVisibility();
    setInterval(() => document.hidden && storeSeats(program.FS, false), 1000);
    for (const type of ["fullscreenchange", "fullscreenerror"]) {
        document.addEventListener(type, () => callGame("page_follow_full_screen", isFullScreen()));
    }
}

/**
 * @param {WebAssembly.Module} compiled
 * @returns {Promise<Program>}
 */
async function instantiate(compiled) {
    const browser = {now: gameTimeMs};
    /** @type {Program} */
    const made = await new Promise((resolve, reject) => createProgram({
        canvas,
        browser,
        /** @type {(imports: WebAssembly.Imports, done: (instance: unknown) => void) => object} */
        instantiateWasm(imports, done) {
            WebAssembly.instantiate(compiled, imports).then(done).catch(reject);
            return {};
        },
    }).then(resolve, reject));
    Object.assign(browser, browserFunctions(made));
    return made;
}

async function start() {
    if (location.hash && !isStatic) {
        openAhead();
    }
    const [compiled, stored] = await Promise.all([downloadProgram(), readDatabase(), loadFont(redraw),
                                                  loadLanguage()]);
    program = await instantiate(compiled);
    restoreFiles(program.FS, stored);
    listenToHistory({
        goBack: () => callGame("page_go_back"),
        openUrl: () => callGame("page_open_url", currentUrl()),
    });

    const direct = element("direct-address", HTMLMetaElement).content;
    const page = program.ccall("page_open", "number", ["string", "string", "string", "string", "string"],
                               [site, home, currentUrl(), direct, tracePath]);
    if (!page) {
        throw new Error("the game did not open");
    }
    setGame(program, page);
    exposeTrace(program);
    hideLoading(); // a hidden element cannot take the focus, so this comes before the first frame
    listenToPlayer();
    listenToTab();
    runFrames(followSight);
    watchForUpdates();
}

window.pongHasBegun = true;
start().catch(error => {
    showFailureToStart(error);
    checkForUpdate();
});
